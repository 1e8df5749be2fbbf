package shatter.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import shatter.input.InputFile;
import shatter.input.PointSet;
import shatter.input.Redaction;
import shatter.json.JsonObject;
import shatter.search.Rounds;
import shatter.spark.Cluster;
import shatter.spark.Interruption;
import shatter.spark.Progress;
import shatter.store.Folder;
import shatter.store.Store;

/** What the commands of one invocation share: the streams, the files named, and Spark. */
final class Session {
    /** Ends a command that has passed its checks, when another machine is to run it. */
    static final class Ready extends RuntimeException {
        private static final long serialVersionUID = 1;

        final transient Folder folder;

        Ready(Folder folder) {
            this.folder = folder;
        }
    }

    final PrintWriter out;
    final PrintWriter err;
    final Progress progress;
    final Interruption interruption;
    final Cluster cluster;
    /** From the name that was typed to where the file is. */
    final Map<String, String> inputs = new LinkedHashMap<>();

    List<String> arguments = List.of();
    /** Whether the command stops at {@link #begin}, for a driver elsewhere to run it. */
    boolean checkOnly;
    /** The folder that the command was told to write to, if it writes. */
    @Nullable
    String destination;
    /** Stands in for {@code --results} on a driver whose working folder is not the user's. */
    @Nullable
    String results;

    /** Stands in for the rounds on Spark, which is then not started. */
    @Nullable
    Rounds rounds;

    /** The points that the command read, if it did. */
    private @Nullable PointSet points;

    Session(PrintWriter out, PrintWriter err, boolean terminal) {
        this(out, err, new Progress(err, terminal), new Interruption());
    }

    private Session(PrintWriter out, PrintWriter err, Progress progress, Interruption interruption) {
        this.out = out;
        this.err = err;
        this.progress = progress;
        this.interruption = interruption;
        this.cluster = new Cluster(interruption, progress);
    }

    /** One whose results and notices go elsewhere, while its progress stays here. */
    Session redirected(PrintWriter output, PrintWriter notices) {
        return new Session(output, notices, progress, interruption);
    }

    InputFile input(String name) {
        return new InputFile(name, inputs.computeIfAbsent(name, key -> key));
    }

    Folder folder(String typed) {
        return new Folder(results == null ? typed : results);
    }

    /** Marks the end of a command's checks, and the start of its work on Spark. */
    void begin(Folder folder) {
        folder.holdsResults();
        if (checkOnly) {
            throw new Ready(folder);
        }
        if (rounds == null) {
            cluster.warmUp();
        }
    }

    /** @param partitions the tasks in a round, if the user chose */
    Rounds rounds(OptionalInt partitions) {
        return rounds == null ? new Rounds(cluster, partitions) : rounds;
    }

    /**
     * Spark, with the site's catalog, for reading the user's tables. In cluster deploy mode a command that stores results
     * is handed over here. One that stores none has no folder to be handed over through, and keeps its driver here.
     */
    SparkSession catalog() {
        cluster.expectTables();
        if (destination != null) {
            begin(folder(destination));
        } else if (checkOnly && !cluster.wasUsed()) {
            notice("this command stores nothing, so its driver runs here, in client mode");
        }
        return cluster.session();
    }

    /** As {@link #begin}, for a command that writes. */
    Store open(Folder folder, boolean force) {
        begin(folder);
        Store store = Store.open(folder, force, this::notice);
        interruption.arm();
        return store;
    }

    /** Ends the command if its output has nowhere to go, as when a pipe was closed. */
    void requireReader() {
        if (out.checkError()) {
            throw new UncheckedIOException(new IOException("cannot write to standard output"));
        }
    }

    void notice(String text) {
        progress.clear();
        err.println("shatter: " + text);
        err.flush();
    }

    /** Says how the points were read. It waits for a command's other checks, so that bad input gets one message. */
    void announce(PointSet set) {
        speakOf(set);
        set.notices().forEach(this::notice);
    }

    /** Says which of several sets of points the next answers are about. */
    void speakOf(PointSet set) {
        points = set;
    }

    Optional<PointSet> points() {
        return Optional.ofNullable(points);
    }

    /** Prints a line of {@code --json}, with how the points were read. */
    void printJson(JsonObject row) {
        if (points != null) {
            row.put("notices", points.notices())
                    .putIf(!points.factorsLeftOut().isEmpty(), "factors_left_out", points.factorsLeftOut());
        }
        out.println(row);
    }

    /** Ends an answer in words with the factors that it says nothing about. */
    void printFactorsLeftOut() {
        if (points != null) {
            points.leftOut().ifPresent(factors -> out.println("\nThis holds " + factors + "."));
            out.flush();
        }
    }

    /** The arguments as a shell would need them, without their secrets. */
    String command() {
        return Redaction.command(arguments);
    }
}
