package shatter.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;

/** Runs programs for the integration tests. */
final class Shell {
    static final String SUBMIT = Cli.ROOT.resolve("submit.sh").toString();

    /** In a JVM that mostly starts Spark, the optimizing compiler would double the CPU time, and the verifier add a fifth. */
    static final String BRIEF_JVM =
            "-XX:TieredStopAtLevel=1 -XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote";

    private static final int PATIENCE_MINUTES = 6;

    final Process process;
    private final Path out;
    private final Path err;

    Shell(Path directory, Object... command) throws IOException {
        out = Files.createTempFile("shatter-out", "");
        err = Files.createTempFile("shatter-err", "");
        ProcessBuilder builder =
                new ProcessBuilder(Arrays.stream(command).map(Object::toString).toList());
        builder.environment().put("SHATTER_SPARK", "maven");
        // An archive that is there is used. Making one takes as long as three launches, and would outlive the tests.
        builder.environment().put("SHATTER_ARCHIVE", "off");
        builder.environment().put("SPARK_SUBMIT_OPTS", BRIEF_JVM);
        process = builder.directory(directory.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile())
                .start();
    }

    static Cli.Result run(Path directory, Object... command) throws IOException, InterruptedException {
        return new Shell(directory, command).finish();
    }

    static boolean has(String program) {
        return Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
                .anyMatch(directory -> Files.isExecutable(Path.of(directory, program)));
    }

    /** Waits until something has happened, or the program has ended. */
    void await(Callable<Boolean> happened) throws Exception {
        for (int i = 0; i < 600 * PATIENCE_MINUTES && process.isAlive() && !happened.call(); i++) {
            Thread.sleep(100);
        }
        assertThat(happened.call()).as(errors()).isTrue();
    }

    String errors() throws IOException {
        return Files.readString(err);
    }

    Cli.Result finish() throws IOException, InterruptedException {
        if (!process.waitFor(PATIENCE_MINUTES, TimeUnit.MINUTES)) {
            process.destroyForcibly().waitFor();
        }
        Cli.Result result = new Cli.Result(process.exitValue(), Files.readString(out), errors());
        Files.delete(out);
        Files.delete(err);
        return result;
    }
}
