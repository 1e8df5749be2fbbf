package shatter.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import shatter.check.Outcome;
import shatter.construct.Catalog;
import shatter.json.Json;
import shatter.search.Rounds;
import shatter.store.Folder;
import shatter.store.InstanceResult;
import shatter.store.Results;

/**
 * Runs command lines in this JVM, on one results folder.
 *
 * @param spark whether tasks go to a local Spark, as they do from every page of the docs, or to {@link Threads}
 */
public record Cli(String results, boolean spark) {
    public static final Path ROOT = Path.of("..").toAbsolutePath().normalize();

    public record Result(int status, String out, String err) {
        public Result expect(int expected) {
            assertThat(status).as(err + out).isEqualTo(expected);
            return this;
        }

        public List<Json> rows() {
            return out.lines().map(Json::parse).toList();
        }

        public Json row() {
            assertThat(rows()).as(err).hasSize(1);
            return rows().get(0);
        }

        /** Of the only row: realized, impossible, undecided and rejected. */
        public String counts() {
            return Arrays.stream(Outcome.values())
                    .map(outcome -> row().get(outcome.toString()).bigCount().toString())
                    .collect(Collectors.joining(" "));
        }
    }

    static {
        System.setProperty("spark.master", "local[2]");
    }

    public Cli(String results) {
        this(results, false);
    }

    public Cli onSpark() {
        return new Cli(results, true);
    }

    public static Cli in(Path folder) {
        return new Cli(folder.resolve("results").toString());
    }

    /** The line is split at spaces, and any further words are taken as they are. */
    public Result run(String line, Object... more) {
        return run(Stream.concat(
                        Arrays.stream(line.split(" ")), Arrays.stream(more).map(Object::toString))
                .toList());
    }

    public Result run(List<String> words) {
        boolean threads = !spark && words.stream().noneMatch(word -> word.matches("--(partitions|table|query)(=.*)?"));
        return run(words, threads ? new Rounds(new Threads(), OptionalInt.empty()) : null);
    }

    /** @param rounds to use in place of Spark's, or null */
    Result run(List<String> words, Rounds rounds) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        Session session = new Session(new PrintWriter(out), new PrintWriter(err), false);
        session.results = results;
        session.rounds = rounds;
        try {
            return new Result(Main.execute(session, words), out.toString(), err.toString());
        } finally {
            session.interruption.finish();
        }
    }

    public List<InstanceResult> accounts() {
        return Results.read(new Folder(results)).instances();
    }

    /** The names of all constructions but those that tests register. */
    static List<String> builtInConstructions() {
        return Catalog.all().entrySet().stream()
                .filter(entry -> entry.getValue().getClass().getPackageName().startsWith("shatter.construct."))
                .map(Map.Entry::getKey)
                .toList();
    }
}
