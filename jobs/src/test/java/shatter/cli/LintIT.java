package shatter.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import org.junit.jupiter.api.Test;

/** The linters for what is not Java, where they are installed. .ci/run installs them. */
class LintIT {
    @Test
    void shellScriptsPassShellcheck() throws Exception {
        assumeTrue(Shell.has("shellcheck"));
        assertThat(Shell.run(Cli.ROOT, "bash", "-c", "shellcheck -x submit.sh scripts/*.sh .ci/run")
                        .expect(0)
                        .out())
                .isEmpty();
    }

    @Test
    void pythonPassesFlake8AndBlack() throws Exception {
        assumeTrue(Shell.has("flake8") && Shell.has("black"));
        assertThat(Shell.run(Cli.ROOT, "flake8", "--max-line-length=120", "--extend-ignore=E203", "bench", "docs")
                        .expect(0)
                        .out())
                .isEmpty();
        Shell.run(Cli.ROOT, "black", "--check", "--line-length=120", "bench", "docs")
                .expect(0);
    }
}
