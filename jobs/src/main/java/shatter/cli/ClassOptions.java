package shatter.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import shatter.InputException;
import shatter.input.InputFile;
import shatter.input.PointReader;
import shatter.input.PointSet;
import shatter.input.SparkPoints;

/** The user's points, and an architecture or a formula. */
class ClassOptions {

    @Option(
            names = "--points",
            paramLabel = "FILE",
            description = "CSV, TSV, Parquet, .npy, .npz, .xlsx, LIBSVM or ARFF; a folder as Spark writes one;"
                    + " or cube:5, grid:4x6, random:24x6.")
    List<InputFile> points = new ArrayList<>();

    @Option(names = "--table", paramLabel = "NAME", description = "Take the points from a table of Spark's catalog.")
    @Nullable
    String table;

    @Option(names = "--query", paramLabel = "SQL", description = "Take the points from a Spark SQL query.")
    @Nullable
    String query;

    @Option(
            names = "--architecture",
            paramLabel = "FILE",
            description = "For rnn: a model object, or the matrices alpha, beta and xi, in JSON.")
    @Nullable
    InputFile architecture;

    @Mixin
    FormulaOptions formula = new FormulaOptions();

    @Mixin
    ReadingOptions reading = new ReadingOptions();

    boolean hasPoints() {
        return !points.isEmpty() || table != null || query != null;
    }

    /** @param byPosition whether labels are typed in the order of the rows */
    PointSet read(Session session, PointReader reader, long seed, boolean byPosition) {
        if (!hasPoints()) {
            throw new InputException(
                    "--points is needed: a file, or cube:5, grid:4x6 or random:24x6. Or give --table or --query");
        }
        if (Stream.of(table, query).filter(Objects::nonNull).count() + Math.min(1, points.size()) > 1) {
            throw new InputException("give only one of --points, --table and --query");
        }
        if (points.size() > 1) {
            throw new InputException("this command takes --points once; capacity and margin compare several");
        }
        if (!points.isEmpty()) {
            return reader.file(points.get(0), seed);
        }
        SparkPoints catalog = reader.catalog(session::catalog, byPosition);
        return table != null ? catalog.table(table) : catalog.query(Objects.requireNonNull(query));
    }
}
