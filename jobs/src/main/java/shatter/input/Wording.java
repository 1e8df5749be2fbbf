package shatter.input;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import shatter.InputException;
import shatter.Lists;
import shatter.Text;
import shatter.input.sheet.Column;

/** Lists in messages, kept short. */
final class Wording {
    private static final int MAX_NAMED = 12;

    private Wording() {}

    static String some(List<String> items) {
        return items.size() <= MAX_NAMED
                ? String.join(", ", items)
                : String.join(", ", items.subList(0, MAX_NAMED)) + " and " + (items.size() - MAX_NAMED) + " more";
    }

    /** As "column 'x'" or "columns 'x', 'v[0]' to 'v[767]'", so that a long vector hides no other column. */
    static String columns(List<? extends Column> columns) {
        List<String> items = new ArrayList<>();
        for (int from = 0, to; from < columns.size(); from = to) {
            String name = columns.get(from).name().text();
            to = from + 1;
            String vector = name.endsWith("[0]") ? name.substring(0, name.length() - "[0]".length()) : null;
            while (vector != null
                    && to < columns.size()
                    && columns.get(to).name().text().equals(vector + "[" + (to - from) + "]")) {
                to++;
            }
            String last = to - from == 1
                    ? ""
                    : (to - from == 2 ? ", " : " to ") + columns.get(to - 1).name();
            items.add(columns.get(from).name() + last);
        }
        return (columns.size() == 1 ? "column " : "columns ") + some(items);
    }

    /** What must follow an answer, if there are any. */
    static Optional<String> leftOut(List<String> factors) {
        boolean one = factors.size() == 1;
        String words = "with the " + (one ? "factor " : "factors ") + quoted(factors)
                + " left out, which says nothing about a model that uses " + (one ? "it" : "them");
        return factors.isEmpty() ? Optional.empty() : Optional.of(words);
    }

    static String quoted(List<String> items) {
        return some(Lists.map(items, Text::quote));
    }

    /** Names the source in any complaint, unless its title is empty. */
    static <T> T titled(String title, Supplier<T> work) {
        try {
            return work.get();
        } catch (InputException e) {
            throw title.isEmpty() ? e : new InputException("%s: %s", title, e.getMessage());
        }
    }

    /** A column's name, as it could be typed after an option. */
    static String typed(Column column) {
        Column.Name name = column.name();
        return name.text().matches("[\\p{L}\\p{N}_.-]{1,60}") ? name.text() : name.toString();
    }
}
