package shatter.sql;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.UserDefinedType;
import org.jspecify.annotations.Nullable;
import shatter.InputException;
import shatter.input.DatasetParts;
import shatter.input.LabeledTable;
import shatter.input.PointOptions;
import shatter.input.Provenance;
import shatter.input.sheet.Hints;
import shatter.input.sheet.SparkRows;
import shatter.search.Rounds;
import shatter.search.separation.SeparationAnswer;
import shatter.search.separation.SeparationCertificate;
import shatter.search.separation.SeparationSearch;

/** {@code shatter_separation}, and what it shares with the same question about a whole Dataset. Nothing is guessed: types say what a column is. */
final class SeparationFunction {
    static final StructType FIELDS = StructType.fromDDL("""
            separation string, separated_rows bigint, rows bigint, direction string,
            coefficients array<struct<name: string, estimate: string, evidence: string, equals: string>>,
            separates_alone array<struct<name: string, complete: boolean, reason: string>>, reason string""");

    private SeparationFunction() {}

    /** The names of the features that are strings. */
    static List<String> factors(StructType row) {
        return row.fields()[0].dataType() instanceof StructType struct && !SparkRows.isPoint(struct)
                ? Arrays.stream(struct.fields())
                        .filter(field -> field.dataType() instanceof StringType)
                        .map(StructField::name)
                        .toList()
                : List.of();
    }

    /**
     * @param row the features and the label
     * @throws InputException if their types do not suit
     */
    static LabeledTable.Request request(StructType row, boolean exact) {
        DataType features = row.fields()[0].dataType();
        boolean suits = isPoint(features)
                || (features instanceof StructType struct
                        && Arrays.stream(struct.fields())
                                .allMatch(
                                        field -> isPoint(field.dataType()) || field.dataType() instanceof StringType));
        if (!suits) {
            throw new InputException(
                    "the features must be an array of numbers, an ML vector, one number, or a struct of those and of strings, not %s",
                    features.simpleString());
        }
        Call.requireLabel(row.fields()[1].dataType());
        List<String> factors =
                factors(row).stream().map(name -> "features." + name).toList();
        PointOptions options = new PointOptions(
                List.of("features"), List.of(), factors, null, "label", null, false, null, false, exact, Hints.NONE);
        return new LabeledTable.Request(Provenance.Kind.NONE, "", "", options, "1");
    }

    private static boolean isPoint(DataType type) {
        return SparkRows.isPoint(type instanceof UserDefinedType<?> custom ? custom.sqlType() : type);
    }

    static SeparationAnswer solve(LabeledTable table, int effort) {
        Set<Integer> labels = table.labels().stream().map(Call::label).collect(Collectors.toSet());
        if (labels.containsAll(List.of(0, -1))) {
            throw new InputException("the rows have both the labels 0 and -1; labels are 0 and 1, or -1 and 1");
        }
        return new SeparationSearch(table, table.survey(), table.design()).run(effort);
    }

    /** The answer for a whole Dataset, whose rows stay on the executors, and then its certificate. */
    static Dataset<Row> ofDataset(Dataset<?> data, String label, List<String> columns, boolean exact, int effort) {
        Column[] features = columns.stream()
                .map(name -> functions.col(name).as(name.replace("`", "")))
                .toArray(Column[]::new);
        Dataset<Row> rows = data.select(
                functions.struct(features).as("features"), functions.col(label).as("label"));
        // A program's jobs run as its own actions do: on its thread, and in its job group.
        Rounds inCaller = Rounds.local(1);
        SeparationAnswer answer = solve(DatasetParts.open(rows, request(rows.schema(), exact), inCaller), effort);
        List<String> options = new ArrayList<>(List.of("--labels=" + label.replace("`", ""), "--no-merge-levels"));
        Arrays.stream(((StructType) rows.schema().fields()[0].dataType()).fieldNames())
                .forEach(name -> options.add("--columns=" + name));
        factors(rows.schema()).forEach(name -> options.add("--factors=" + name));
        if (exact) {
            options.add(Call.EXACT);
        }
        var source = new SeparationCertificate.Source("dataset", "", options);
        List<@Nullable Object> values = values(answer);
        values.add(SeparationCertificate.text(source, answer).orElse(null));
        return data.sparkSession()
                .createDataFrame(List.of(RowFactory.create(values.toArray())), FIELDS.add("certificate", "string"));
    }

    /** The values of {@link #FIELDS}. */
    static List<@Nullable Object> values(SeparationAnswer answer) {
        return new ArrayList<>(Arrays.asList(
                answer.separation(),
                answer.separatedRows(),
                answer.rows(),
                answer.direction(),
                answer.coefficients().stream()
                        .map(each -> RowFactory.create(
                                each.name(), each.estimate().toString(), each.evidence(), each.equals()))
                        .toArray(Row[]::new),
                answer.culprits().stream()
                        .map(each -> RowFactory.create(each.name(), each.isComplete(), each.reason()))
                        .toArray(Row[]::new),
                answer.reason()));
    }
}
