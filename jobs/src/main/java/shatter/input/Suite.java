package shatter.input;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import shatter.InputException;
import shatter.Text;
import shatter.input.sheet.Cells;

/** A file of runs, one a line: a construction, its parameters, and perhaps {@code --sample N}, {@code --seed S} or {@code --expect-failure}. */
public final class Suite {
    public record Line(
            String name, List<String> words, OptionalLong sample, OptionalLong seed, boolean expectedToFail) {}

    /** The suites that are taken when no file is given. */
    public enum BuiltIn {
        RUN,
        PROVE
    }

    private Suite() {}

    /** Passes each line to a function, whose complaints get the line's number. With no file, reads the built-in suite. */
    public static <T> List<T> read(@Nullable InputFile given, BuiltIn builtIn, Function<Line, List<T>> use) {
        InputFile file = given == null ? InputFile.of("the built-in suite") : given;
        String whole =
                given != null ? given.text() : InputFile.builtIn(builtIn == BuiltIn.RUN ? "suite.txt" : "proofs.txt");
        List<String> lines = whole.lines().toList();
        List<T> all = new ArrayList<>();
        for (int i = 0; i < lines.size(); i++) {
            String text = Cells.clean(lines.get(i).replaceFirst("#.*", ""));
            if (!text.isEmpty()) {
                all.addAll(file.within(", line " + (i + 1), () -> use.apply(parse(text))));
            }
            if (all.size() > Sweep.MAX_MEMBERS) {
                throw new InputException("%s has more than %,d instances, which is the limit", file, Sweep.MAX_MEMBERS);
            }
        }
        if (all.isEmpty()) {
            throw new InputException("%s lists nothing to run", file);
        }
        return all;
    }

    private static Line parse(String text) {
        Deque<String> words =
                new ArrayDeque<>(List.of(text.replaceAll("(--[a-z]+)=", "$1 ").split("[\\s\u00a0]+")));
        String name = words.pop();
        List<String> parameters = new ArrayList<>();
        OptionalLong sample = OptionalLong.empty();
        OptionalLong seed = OptionalLong.empty();
        boolean expectedToFail = false;
        while (!words.isEmpty()) {
            String word = words.pop();
            switch (word) {
                case "--sample" -> sample = number(word, words.poll());
                case "--seed" -> seed = number(word, words.poll());
                case "--expect-failure" -> expectedToFail = true;
                default -> {
                    if (word.startsWith("-")) {
                        throw new InputException(
                                "unknown option %s. Known: --sample, --seed, --expect-failure.", Text.quote(word));
                    }
                    parameters.add(word);
                }
            }
        }
        return new Line(name, parameters, sample, seed, expectedToFail);
    }

    private static OptionalLong number(String option, @Nullable String text) {
        if (text == null || !text.matches("-?[0-9]{1,18}")) {
            throw new InputException("%s needs a whole number", option);
        }
        return OptionalLong.of(Long.parseLong(text));
    }
}
