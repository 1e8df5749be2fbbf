package shatter.input.sheet;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ObjLongConsumer;
import java.util.stream.Collectors;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import shatter.InputException;
import shatter.Lists;
import shatter.Text;
import shatter.input.sheet.ParquetField.Entries;
import shatter.space.LazyList;

/** The rows of Parquet files, numbered from 1 through all of them. Their size is known from the footers alone. */
public final class ParquetSheet implements Rows {
    /** Spark has these only where a site has added them. */
    private static final Map<CompressionCodecName, String> RARE_CODECS =
            Map.of(CompressionCodecName.BROTLI, "Brotli", CompressionCodecName.LZO, "LZO");

    private record Part(ParquetFile file, ParquetMetadata footer) {}

    /** By their first rows, so a file without any makes way for the next. */
    private final NavigableMap<Long, Part> parts = new TreeMap<>();

    private final List<ParquetField> fields = new ArrayList<>();
    /** Per field: the most values that one of its leaves holds, summed over the row groups. */
    private final Map<String, Long> values = new HashMap<>();

    private final Map<String, Column.Type> declared = new HashMap<>();
    private final SourceFile first;
    private boolean hasFloats;
    private long rows;

    /** @param files in order */
    public ParquetSheet(List<SourceFile> files) {
        first = files.get(0);
        for (SourceFile file : files) {
            ParquetFile part = new ParquetFile(file, rows);
            part.guarded(() -> survey(part, part.footer()));
        }
    }

    /** A header such as "PAR1,PAR2" is text, and Parquet's first page starts with a control character. */
    public static boolean holds(String head) {
        return head.startsWith("PAR1") && head.chars().anyMatch(c -> c < '\t');
    }

    @Override
    public long count() {
        return rows;
    }

    /** What the files say about columns by their names. Pandas also describes those that have become subfolders. */
    public Map<String, Column.Type> declared() {
        return declared;
    }

    /** All its rows, in pieces of about so many bytes. */
    public List<Run.Piece> pieces(long bytes) {
        return Lists.flatMap(
                List.copyOf(parts.values()), part -> part.file.pieces(part.footer.getBlocks(), fields, bytes));
    }

    private void survey(ParquetFile file, ParquetMetadata footer) {
        MessageType schema = footer.getFileMetaData().getSchema();
        Sheet.requireSize(0, schema.getFieldCount(), 0);

        List<ParquetField> own = ParquetField.in(schema, List.of());
        if (fields.isEmpty()) {
            fields.addAll(own);
            hasFloats = schema.getColumns().stream().anyMatch(ParquetSheet::isFloat);
        } else if (!fields.equals(own)) {
            requireSameColumns(file.file(), own);
        }
        parts.put(rows, new Part(file, footer));
        declared.putAll(Declarations.ofParquet(footer.getFileMetaData().getKeyValueMetaData()));
        for (BlockMetaData block : footer.getBlocks()) {
            rows += block.getRowCount();
            Map<String, Long> most = new HashMap<>();
            for (ColumnChunkMetaData chunk : block.getColumns()) {
                requireCodec(chunk.getCodec());
                most.merge(chunk.getPath().toArray()[0], chunk.getValueCount(), Math::max);
            }
            most.forEach((field, count) -> values.merge(field, count, Long::sum));
        }
    }

    private static boolean isFloat(ColumnDescriptor leaf) {
        return leaf.getPrimitiveType().getPrimitiveTypeName() == PrimitiveTypeName.DOUBLE
                || ParquetField.type(leaf.getPrimitiveType()).format() != null;
    }

    /** Pandas saves an unnamed index only in the parts where it is no plain range. */
    private void requireSameColumns(SourceFile file, List<ParquetField> own) {
        Map<String, List<Object>> expected = ParquetField.shapes(fields);
        Map<String, List<Object>> found = ParquetField.shapes(own);
        for (String column : Lists.map(Lists.concat(fields, own), ParquetField::name)) {
            if (!Objects.equals(expected.get(column), found.get(column)) && !column.matches("__index_level_[0-9]+__")) {
                boolean inBoth = expected.containsKey(column) && found.containsKey(column);
                throw new InputException(
                        "its files have different columns: %s %s %s and %s; --points can name one file",
                        Text.quote(column),
                        inBoth ? "holds different kinds of values in" : "is in only one of",
                        first,
                        file);
            }
        }
    }

    private void requireCodec(CompressionCodecName codec) {
        if (RARE_CODECS.containsKey(codec)
                && first.configuration().getClassByNameOrNull(codec.getHadoopCompressionCodecClassName()) == null) {
            throw new InputException(
                    "it is compressed with %s, a codec that this Spark does not have; save it with snappy, zstd or gzip",
                    RARE_CODECS.get(codec));
        }
    }

    @Override
    public Sheet take(int[] positions, long maxValues) {
        int count = positions.length;
        // Opening a file for each column is slow, so plain ones are read together if they are no more than a sheet.
        Set<ParquetField> plain = fields.stream()
                .filter(field ->
                        field.form() == ParquetField.Form.PLAIN && (long) count * fields.size() <= Sheet.MAX_CELLS)
                .collect(Collectors.toSet());
        Memo<Map<ParquetField, Entries>> together = new Memo<>(() -> load(plain, positions));
        Function<ParquetField, Entries> load = field ->
                requireNonNull((plain.contains(field) ? together.get() : load(Set.of(field), positions)).get(field));
        List<Column> columns = new ArrayList<>();
        for (ParquetField field : fields) {
            Column.Name name = Column.Name.at(columns.size(), field.name());
            double size = Math.floor((double) values.getOrDefault(field.name(), 0L) * count / rows);
            Column column = size > Math.max(count, maxValues)
                    ? field.unread(Column.Unreadable.oversized(name, maxValues), count)
                    : field.column(name, count, load);
            columns.add(declared.containsKey(name.text()) ? column.as(declared.get(name.text())) : column);
        }
        List<Sheet.Place> places = new LazyList<>(count, i -> place(positions[i]));
        return new Sheet(columns, places, Sheet.Style.TYPED, hasFloats ? List.of(Floats.NOTICE) : List.of());
    }

    private Sheet.Place place(long row) {
        Part part = requireNonNull(parts.floorEntry(row)).getValue();
        return Sheet.Place.row(row + 1, part.file.file().name());
    }

    /** Files and row groups with none of the rows are not touched, and the others are read a field at a time. */
    private Map<ParquetField, Entries> load(Set<ParquetField> wanted, int[] positions) {
        Map<ParquetField, Entries> loaded = new HashMap<>();
        wanted.forEach(field -> loaded.put(field, field.entries(positions.length)));
        parts.forEach((start, part) -> {
            if (before(positions, start) < before(positions, requireNonNullElse(parts.higherKey(start), rows))) {
                part.file.guarded(() -> part.file.read(part.footer, 0, rows, group -> load(group, positions, loaded)));
            }
        });
        return loaded;
    }

    private static void load(ParquetFile.RowGroup group, int[] positions, Map<ParquetField, Entries> loaded) {
        int[] own = Arrays.copyOfRange(positions, before(positions, group.first()), before(positions, group.end()));
        if (own.length > 0) {
            loaded.forEach((field, entries) -> {
                ObjLongConsumer<Entries> reader = group.reader(field);
                Arrays.stream(own).forEach(row -> reader.accept(entries, row));
            });
        }
    }

    /** How many of some ascending positions lie before a row. */
    private static int before(int[] positions, long row) {
        int found = Arrays.binarySearch(positions, (int) Math.min(Integer.MAX_VALUE, row));
        return found < 0 ? ~found : found;
    }
}
