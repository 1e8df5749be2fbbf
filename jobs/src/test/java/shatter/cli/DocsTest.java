package shatter.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs what each page shows in its console blocks, in order, and compares any output that is shown. Blocks marked sh need
 * a cluster, a compiler or an hour, and the integration tests have their like.
 */
class DocsTest {
    private static final Pattern STEP = Pattern.compile("(?m)^\\$ ((?:[^'\n]|'[^']*')*)\n((?:(?!\\$ ).*\n)*)");
    private static final Pattern WORD = Pattern.compile("'([^']*)'|\\S+");

    /** referee.py takes 20 seconds on this instance, so only dev/drill/slow.py runs it as it stands. */
    private static final String LARGE = "$ ./submit.sh prove linear-threshold-rnn nu=125 kappa=8";

    /** For 25 in place of 125: 8ν points, 15ν + 2 weights, and 5ν + 1 units of which 4ν + 1 are thresholds. */
    private static final Map<String, String> SMALLER =
            Map.of("125", "25", "1000", "200", "1877", "377", "626", "126", "501", "101");

    static Stream<Path> pages() throws IOException {
        try (Stream<Path> docs = Files.list(Cli.ROOT.resolve("docs"))) {
            return Stream.concat(
                    Stream.of(Cli.ROOT.resolve("README.md")),
                    docs.filter(page -> page.toString().endsWith(".md")))
                    .toList()
                    .stream();
        }
    }

    @ParameterizedTest
    @MethodSource("pages")
    void commandsRunAndLinksLeadSomewhere(Path page, @TempDir Path folder) throws Exception {
        String text = Files.readString(page);
        Pattern.compile("]\\((?!https?:)([^)#]+)")
                .matcher(text)
                .results()
                .forEach(link -> assertThat(page.resolveSibling(link.group(1))).exists());
        int large = Boolean.getBoolean("shatter.fullSize") ? -1 : text.indexOf(LARGE);
        String tried = large < 0 ? text : text.substring(0, large) + shrunk(text.substring(large));
        for (var block : Pattern.compile("(?s)```console\n(.*?)```")
                .matcher(tried)
                .results()
                .toList()) {
            for (var step : STEP.matcher(block.group(1)).results().toList()) {
                // Smaller numbers make narrower columns.
                UnaryOperator<String> compared = lines -> large < 0 ? lines : lines.replaceAll(" +", " ");
                String out = compared.apply(run(step.group(1), folder));
                Arrays.stream(step.group(2).split("(?m)^\\.\\.\\.\n"))
                        .forEach(shown -> assertThat(out).as(step.group(1)).contains(compared.apply(shown)));
            }
        }
    }

    private static String shrunk(String text) {
        return Pattern.compile("[0-9]+")
                .matcher(text)
                .replaceAll(number -> SMALLER.getOrDefault(number.group(), number.group()));
    }

    private static String run(String line, Path folder) throws Exception {
        List<String> words = WORD.matcher(line.replaceFirst(" +# exits 1$", ""))
                .results()
                .map(word -> word.group(1) != null ? word.group(1) : located(word.group(), folder))
                .toList();
        int end = words.contains(">") ? words.indexOf(">") : words.size();
        assumeTrue(words.get(0).equals("./submit.sh") || Shell.has(words.get(0)));
        Cli.Result result = words.get(0).equals("./submit.sh")
                ? Cli.in(folder).onSpark().run(words.subList(1, end))
                : Shell.run(folder, words.subList(0, end).toArray());
        result.expect(line.endsWith("# exits 1") ? 1 : 0);
        if (end < words.size()) {
            Files.writeString(Path.of(words.get(end + 1)), result.out());
        }
        return result.out();
    }

    private static String located(String word, Path folder) {
        return word.matches("(data|docs)/.*|referee\\.py")
                ? Cli.ROOT.resolve(word).toString()
                : word.matches("[\\w-]+\\.(jsonl?|csv|svg|tex)")
                        ? folder.resolve(word).toString()
                        : word;
    }

    @Test
    void everyPageIsInTheReadmeAndEveryOptionInTheDocs(@TempDir Path folder) throws IOException {
        assertThat(Files.readString(Cli.ROOT.resolve("README.md")))
                .contains(pages().skip(1)
                        .map(page -> "docs/" + page.getFileName())
                        .toList());
        String commands = Files.readString(Cli.ROOT.resolve("docs/commands.md"));
        for (String command : List.of(
                "run",
                "prove",
                "count",
                "vcdim",
                "capacity",
                "margin",
                "separation",
                "search",
                "atlas",
                "import",
                "sql",
                "export",
                "verify",
                "report",
                "explain",
                "bounds",
                "list")) {
            assertThat(commands)
                    .contains(Pattern.compile("--[a-z][a-z-]+")
                            .matcher(Cli.in(folder)
                                    .run(command + " --help")
                                    .expect(0)
                                    .out())
                            .results()
                            .map(option -> option.group())
                            .toList());
        }
    }
}
