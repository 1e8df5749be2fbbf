package shatter.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Supplier;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shatter.search.Rounds;
import shatter.search.Workers;
import shatter.spark.Interruption;
import shatter.store.Folder;
import shatter.store.Results;
import shatter.store.format.Format;

/**
 * The contract of every computation, without Spark: stopped again and again, and with every task run twice, it ends with the
 * result of an undisturbed run. No single attempt gets enough rounds to finish, so each must go on from the last.
 */
class ResumingTest {
    /** They run each task twice, the last task first, and are stopped in the round after their last. */
    private static final class Unreliable implements Workers {
        private int roundsLeft;

        Unreliable(int rounds) {
            roundsLeft = rounds;
        }

        @Override
        public int slots() {
            return 2;
        }

        @Override
        public <S, T, R> List<R> map(S value, List<T> tasks, Rounds.Work<S, T, R> work, Supplier<String> status) {
            assertThat(status.get()).isNotBlank();
            List<R> results = new ArrayList<>();
            for (int t = tasks.size() - 1; t >= 0; t--) {
                var unused = work.apply(value, tasks.get(t));
                results.add(0, work.apply(value, tasks.get(t)));
            }
            if (roundsLeft-- == 0) {
                throw new Interruption.Requested();
            }
            return results;
        }
    }

    @TempDir
    Path temporary;

    private static Cli.Result undisturbed(Cli cli, String line) {
        return cli.run(List.of(line.split(" ")), Rounds.local(1)).expect(0);
    }

    /** @param afterStop runs after each attempt that was stopped */
    private static Cli.Result disturbed(Cli cli, String line, int rounds, double seconds, Runnable afterStop) {
        for (int attempt = 0; attempt < 100; attempt++) {
            // A search with time to work may get anywhere in a round, so there the attempts grow until one is enough.
            int more = seconds > 0 ? attempt : 0;
            Cli.Result result = cli.run(
                    List.of(line.split(" ")),
                    new Rounds(new Unreliable(rounds + more), OptionalInt.of(2), () -> 0, seconds));
            if (result.status() == 0) {
                assertThat(attempt).as("the number of stops").isPositive();
                return result;
            }
            assertThat(result.err()).contains("interrupted");
            afterStop.run();
        }
        throw new AssertionError("it does not go on from where it was stopped");
    }

    private static List<String> figures(Cli.Result result, String keys) {
        return result.rows().stream()
                .flatMap(row -> List.of(keys.split(" ")).stream()
                        .map(key -> row.get(key).value().toString()))
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    count halfspace --points grid:4x4 --symmetry none | 1 | 0 | realized impossible verdict
                    count halfspace --points cube:4 --symmetry always | 2 | 0 | realized impossible verdict
                    count box --points grid:3x3 --sample 40 | 8 | 0 | realized impossible verdict
                    prove monomial n=20 | 6 | 0 | realized verdict
                    capacity box --points grid:4x4 --sizes 3,5 --sample 9 | 2 | 0 | points realized impossible
                    margin --points cube:4 --sample 600                   | 1 | 0 | margins quartiles_low quartiles_high
            vcdim intervals k=1 --points grid:6 --growth | 1 | 0 | dimension exact evidence growth
                    vcdim box --points grid:3x3 | 12 | 0 | dimension exact evidence
                    vcdim mlp hidden=2 activation=threshold --inputs 2 | 2 | 0 | dimension exact evidence survivors
                    import ../data/certificates/true/order-types-polytope.jsonl | 2 | 0 | realized verdict
                    import | 3 | 0 | realized impossible verdict
                    import --symmetry | 1 | 0 | realized impossible verdict
                    search box --inputs 2 | 3 | 0.1 | points exact
                    """)
    void stopsAndRepeatedTasksChangeNoResult(String command, int rounds, double seconds, String keys)
            throws IOException {
        String line =
                (command.matches("import( --symmetry)?") ? "import " + exported(command.contains("symmetry")) : command)
                        + " --json";
        Cli cli = Cli.in(temporary);
        assertThat(figures(disturbed(cli, line, rounds, seconds, () -> {}), keys))
                .isEqualTo(
                        figures(undisturbed(new Cli(temporary.resolve("plain").toString()), line), keys));
        undisturbed(cli, "verify");
    }

    private Path exported(boolean byOrbits) throws IOException {
        Cli source = new Cli(temporary.resolve("source").toString());
        undisturbed(source, "count halfspace --points " + (byOrbits ? "cube:4 --symmetry always" : "cube:2"));
        return Files.writeString(
                temporary.resolve("proof.jsonl"), undisturbed(source, "export").out());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    count halfspace --points grid:4x4 --symmetry none | 1
                    count halfspace --points cube:4 --symmetry always | 2
                    capacity box --points grid:4x4 --sizes 3,5 --sample 9 | 2
                    """)
    void aRerunResumesBesideTheFinishedResultAndThenTakesItsPlace(String line, int rounds) {
        Cli cli = Cli.in(temporary);
        Supplier<List<?>> stored = () -> {
            Results results = Results.read(new Folder(cli.results()));
            return List.of(results.summary(), results.rows(Format.CAPACITY));
        };
        undisturbed(cli, line);
        List<?> finished = stored.get();
        disturbed(
                cli,
                line + " --effort 2",
                rounds,
                0,
                () -> assertThat(stored.get()).isEqualTo(finished));
        assertThat(stored.get().toString()).contains("--effort 2");
        assertThat(Path.of(cli.results(), Format.RERUNS)).doesNotExist();
        undisturbed(cli, "verify");
    }
}
