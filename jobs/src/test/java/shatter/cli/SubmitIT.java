package shatter.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/**
 * The real submit.sh, on the packaged jar. A launch costs many times what a command does in a warm JVM, so only what needs a
 * process of its own is here. The first test makes the class archive, from which the others start.
 */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class SubmitIT {
    /** It was compiled against the release. */
    private static final String RELEASED_PLUGIN =
            "--jars=" + ReleaseTest.RELEASE.resolve("plugin.jar").toAbsolutePath();

    @TempDir
    Path temporary;

    @Test
    @Order(1)
    void pluginsRunFromAnyFolderAndLeaveOnlyTheirResultsAndAnArchive() throws Exception {
        Path folder = Files.createDirectory(temporary.resolve("my runs [1]"));
        Path suite =
                Files.writeString(temporary.resolve("my suite.txt"), "staircase n=5\naxes n=4 blocks=true,false\n");
        Cli.Result run = Shell.run(
                folder,
                "env",
                "SHATTER_ARCHIVE=wait",
                Shell.SUBMIT,
                RELEASED_PLUGIN,
                "run",
                "--json",
                "--suite",
                suite);
        assertThat(run.expect(0).rows())
                .extracting(row -> row.get("realized").count())
                .containsExactly(32, 16, 16);
        assertThat(run.err()).doesNotContain("INFO", "WARN ");
        assertThat(folder.toFile().list()).containsExactly("results");

        // A plug-in of the same name, with other code, does not get the results of the first.
        String changed = "--jars=" + Plugin.build(temporary, "? 1 : -1", "? 1 : 1");
        assertThat(Shell.run(folder, Shell.SUBMIT, changed, "run", "staircase", "n=5", "--json")
                        .expect(1)
                        .counts())
                .isEqualTo("1 0 0 31");

        // The JVM would say nothing of an archive that it cannot use, unless it is told to insist.
        Path log = temporary.resolve("jvm.log");
        Cli.Result query = Shell.run(
                folder,
                "env",
                "JAVA_TOOL_OPTIONS=-XX:MaxRAM=8g",
                Shell.SUBMIT,
                "--driver-java-options=-Xshare:on -Xlog:class+load,gc+init:file=" + log,
                "sql",
                "--format=csv",
                "select sum(realized) realized from summary where name = 'axes'");
        assertThat(query.expect(0).out()).isEqualTo("realized\n32\n");
        assertThat(folder.toFile().list()).containsExactly("results");
        assertThat(Files.readAllLines(log))
                .filteredOn(line -> line.contains("deploy.SparkSubmit source") || line.contains("Heap Max"))
                .satisfiesExactly(
                        heap -> assertThat(heap).containsPattern("Capacity: (39..M|4G)"),
                        loaded -> assertThat(loaded).contains("shared objects file"));
    }

    @Test
    void withoutSparkAPluginIsListedAndAMistakeIsBadUsage() throws Exception {
        assertThat(Shell.run(temporary, Shell.SUBMIT, RELEASED_PLUGIN, "list")
                        .expect(0)
                        .out())
                .containsPattern("staircase +n ");
        assertThat(Shell.run(temporary, Shell.SUBMIT, RELEASED_PLUGIN, "run", "axes", "n=2", "size=0", "--dry-run")
                        .expect(2)
                        .err())
                .contains("size must be positive, not 0");
        assertThat(Shell.run(temporary, Shell.SUBMIT, "--jars", "none.jar", "list")
                        .expect(2)
                        .err())
                .startsWith("shatter: ")
                .doesNotContain("Exception");
        assertThat(temporary).isEmptyDirectory();
    }

    @Test
    void aHugeRunShowsItsTimeLeftAndGoesOnAfterAStopAndAKill() throws Exception {
        Object[] command = {Shell.SUBMIT, "--master=local[1]", "run", "linear-threshold-rnn", "nu=5", "kappa=10"};
        Cli cli = Cli.in(temporary);
        Shell first = new Shell(temporary, command);
        first.await(() -> first.errors().contains("prove covers all"));
        assertThat(cli.run("run rbf n=1 k=1").expect(3).err()).contains("another run");
        first.process.destroy();
        assertThat(first.finish().err()).contains("run the same command again").doesNotContain("Exception");
        BigInteger stopped = cli.accounts().get(0).counts().realized();
        assertThat(stopped).isPositive();

        Shell second = new Shell(temporary, command);
        second.await(() -> cli.accounts().get(0).counts().realized().compareTo(stopped) > 0);
        second.process.destroyForcibly();
        assertThat(second.finish().err()).contains("resuming");
        cli.run("run rbf n=1 k=1").expect(0);
        assertThat(cli.run("verify --json").expect(0).rows())
                .extracting(row -> row.get("verdict").text())
                .containsExactly("unfinished", "shattered");
    }

    @Test
    void settingsReachACommandThatNeedsNoSparkOfItsOwn() throws Exception {
        String mount = "spark.hadoop.fs.viewfs.mounttable.site.link./data="
                + Cli.ROOT.resolve("data").toUri();
        assertThat(Shell.run(
                                temporary,
                                "env",
                                "BASH_COMPAT=32",
                                Shell.SUBMIT,
                                "--conf",
                                mount,
                                "count",
                                "halfspace",
                                "--points=viewfs://site/data/anscombe3.csv",
                                "--dry-run",
                                "--json")
                        .expect(0)
                        .row()
                        .get("points")
                        .count())
                .isEqualTo(11);
        assertThat(temporary).isEmptyDirectory();
    }

    private Shell explainWith(String code) throws IOException {
        Plugin.build(temporary, "NetBuilder net =", code + " NetBuilder net =");
        return new Shell(
                temporary,
                Shell.SUBMIT,
                "--driver-memory=64m",
                "--jars=stair*.jar",
                "explain",
                "staircase",
                "n=1",
                "--labeling=1");
    }

    @Test
    void aJvmThatWouldCollectGarbageForEverExitsWithThree() throws Exception {
        Shell run = explainWith("""
                Object[] hoard = null;
                while (n > 0) {
                    try { hoard = new Object[] {hoard}; } catch (OutOfMemoryError e) { hoard = (Object[]) hoard[0]; }
                }
                """);
        assertThat(run.finish().expect(3).err()).startsWith("shatter: out of memory");
    }

    @Test
    void aSignalEndsAJvmWhoseShutdownHangs() throws Exception {
        Shell run = explainWith("""
                Runnable hang = () -> { while (true) { java.util.concurrent.locks.LockSupport.park(); } };
                Runtime.getRuntime().addShutdownHook(new Thread(hang));
                System.err.println("hanging");
                hang.run();
                """);
        run.await(() -> run.errors().contains("hanging"));
        run.process.destroy();
        run.finish().expect(130);
    }
}
