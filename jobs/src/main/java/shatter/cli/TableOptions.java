package shatter.cli;

import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import shatter.InputException;
import shatter.input.InputFile;
import shatter.input.LabeledTable;
import shatter.input.PointOptions;
import shatter.input.PointReader;
import shatter.input.Provenance;
import shatter.input.TableFiles;
import shatter.search.Rounds;
import shatter.spark.Cluster;

/** The table of a regression. */
final class TableOptions {
    @Option(
            names = "--points",
            paramLabel = "FILE",
            description = "The rows of a regression: a file or a folder, of any format that count takes.")
    @Nullable
    InputFile points;

    @Option(names = "--table", paramLabel = "NAME", description = "Take the rows from a table of Spark's catalog.")
    @Nullable
    String table;

    @Option(names = "--query", paramLabel = "SQL", description = "Take the rows from a Spark SQL query.")
    @Nullable
    String query;

    @Mixin
    RegressionOptions rows = new RegressionOptions();

    boolean hasSource() {
        return points != null || table != null || query != null;
    }

    /** @param hasSpark whether the command was started with Spark even if it names only local files */
    LabeledTable read(Session session, boolean hasSpark) {
        if (Stream.of(points, table, query).filter(Objects::nonNull).count() != 1) {
            throw new InputException("give one of --points, --table and --query");
        }
        if (rows.labels == null) {
            throw new InputException(
                    "--labels is needed: the column of outcomes, as in --labels relapse or --labels status=dead");
        }
        List<String> rule = List.of(rows.labels.split("=", 2));
        String wanted = rule.size() > 1 ? rule.get(1) : null;
        PointOptions options = rows.reading.options(rule.get(0), new GroupOption());
        if (points == null) {
            return new PointReader(options, (size, width) -> {}, session::notice)
                    .catalog(session::catalog, false)
                    .labeled(
                            table != null ? Provenance.Kind.TABLE : Provenance.Kind.QUERY,
                            Objects.requireNonNullElse(table, query),
                            wanted,
                            session.rounds(OptionalInt.empty()));
        }
        // The executors of a cluster do not see this machine's files.
        Rounds rounds = points.isLocal() && !(hasSpark && Cluster.isLocal())
                ? Rounds.local(Runtime.getRuntime().availableProcessors())
                : session.rounds(OptionalInt.empty());
        return TableFiles.open(points, options, wanted, rounds, session::notice);
    }
}
