package shatter.cli;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import shatter.InputException;
import shatter.Text;
import shatter.construct.Arguments;

/** Makes the members of a sweep. Those that are not allowed are skipped with a notice, unless all are. */
final class Members<T> {
    private static final int MAX_NOTICES = 8;

    private final List<T> made = new ArrayList<>();
    private final List<String> skipped = new ArrayList<>();
    private @Nullable InputException first;

    static <T> List<T> allowed(
            Consumer<String> notices, String name, List<Arguments> given, Function<Arguments, T> make) {
        Members<T> members = new Members<>();
        given.forEach(member -> members.add(Text.title(name, member.values()), () -> make.apply(member)));
        return members.allowed(notices);
    }

    void add(String title, Supplier<T> make) {
        try {
            made.add(make.get());
        } catch (InputException e) {
            first = first == null ? e : first;
            skipped.add("skipped " + title + ": " + e.getMessage());
        }
    }

    List<T> allowed(Consumer<String> notices) {
        if (made.isEmpty()) {
            throw requireNonNull(first);
        }
        skipped.stream().limit(MAX_NOTICES).forEach(notices);
        if (skipped.size() > MAX_NOTICES) {
            notices.accept("skipped " + (skipped.size() - MAX_NOTICES) + " more");
        }
        return made;
    }
}
