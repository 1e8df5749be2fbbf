package shatter.input.sheet;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.Schema;
import org.jspecify.annotations.Nullable;

/** What writers note beside a schema: that a column of numbers is a row index, a factor or a date. */
final class Declarations {
    /** Python writes NaN into JSON. */
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .build();

    private Declarations() {}

    /** By the names of the fields. */
    static Map<String, Column.Type> ofParquet(Map<String, String> footer) {
        Map<String, Column.Type> types = new HashMap<>();
        dictionaries(footer.getOrDefault("ARROW:schema", "")).forEach(name -> types.put(name, Column.Type.FACTOR));
        for (JsonNode field :
                parse(footer.get("org.apache.spark.sql.parquet.row.metadata")).path("fields")) {
            if (isNominal(field.path("metadata").toString())) {
                types.put(field.path("name").asText(), Column.Type.FACTOR);
            }
        }
        for (var feature : parse(footer.get("huggingface")).at("/info/features").properties()) {
            if (feature.getValue().path("_type").asText().equals("ClassLabel")) {
                types.put(feature.getKey(), Column.Type.FACTOR);
            }
        }
        JsonNode pandas = parse(footer.get("pandas"));
        List<JsonNode> columns = new ArrayList<>();
        pandas.path("columns").forEach(columns::add);
        pandas.path("partition_columns").forEach(columns::add);
        for (JsonNode column : columns) {
            String name = column.path("field_name").asText(column.path("name").asText());
            if (column.path("pandas_type").asText().equals("categorical")) {
                types.put(name, Column.Type.FACTOR);
            } else if (column.path("numpy_type").asText().startsWith("period[")) {
                types.put(name, Column.Type.OTHER);
            }
        }
        for (JsonNode index : pandas.path("index_columns")) {
            // A range is described here, and has no field.
            if (index.isTextual()) {
                types.put(index.asText(), Column.Type.KEY);
            }
        }
        return types;
    }

    /** @param metadata of one of Spark's fields, where StringIndexer and Bucketizer mark the codes that they give */
    static boolean isNominal(String metadata) {
        return parse(metadata).at("/ml_attr/type").asText().equals("nominal");
    }

    /** Arrow keeps R's factors and Polars' categories as dictionaries. Its schema follows a length, and since 0.15 a -1. */
    private static List<String> dictionaries(String base64) {
        if (base64.isEmpty()) {
            return List.of();
        }
        ByteBuffer bytes = ByteBuffer.wrap(Base64.getDecoder().decode(base64));
        Schema schema = new Schema();
        Message.getRootAsMessage(bytes.position(bytes.getInt(0) == -1 ? 8 : 4)).header(schema);
        return IntStream.range(0, schema.fieldsLength())
                .mapToObj(schema::fields)
                .filter(field -> field.dictionary() != null)
                .map(Field::name)
                .toList();
    }

    private static JsonNode parse(@Nullable String json) {
        try {
            return JSON.readTree(json == null ? "" : json);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}
