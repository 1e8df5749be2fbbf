package shatter.input;

import java.io.Serializable;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import shatter.InputException;
import shatter.Lists;
import shatter.Text;
import shatter.input.sheet.Cells;
import shatter.input.sheet.Column;

/**
 * Which cells of a column mean label 1. True, 1, 1.0 and '1' are one value, and words must agree in case.
 *
 * @param typed null if the user named no values, and then 1 is meant
 */
record LabelRule(@Nullable String typed, List<String> values) implements Serializable {
    /** As Weka quotes a value, and as Python prints a string or bytes. */
    private static final Pattern QUOTED = Pattern.compile("(?s)b?(['\"])(.*)\\1");

    private static final int MAX_SUGGESTED = 200;
    private static final int MAX_POOLED = 10;
    private static final Pattern CLASS_NAME = Pattern.compile("(?i)none|nil|--?");

    /** The values stand between commas. A label that itself holds commas is matched whole. */
    static LabelRule of(@Nullable String typed, Collection<String> cells) {
        String text = typed == null ? "1" : typed;
        boolean isOne = !text.contains(",") || cells.contains(text);
        return new LabelRule(typed, isOne ? List.of(text) : Lists.map(List.of(text.split(",", -1)), String::strip));
    }

    /** The labels in a cell. */
    static List<String> spellings(String cell, Column.Type type) {
        return type == Column.Type.TAGS ? List.of(cell.split(",", -1)) : List.of(cell);
    }

    /** As for numbers, but None and - are names of classes, and a row may have no tags. */
    static boolean isMissing(String cell, Column.Type type) {
        return type != Column.Type.TAGS
                && Cells.isMissing(cell)
                && !CLASS_NAME.matcher(cell).matches();
    }

    /**
     * Each value must occur, and if none was named, anything but a column of two values is a question.
     *
     * @param notices hears of it if label 0 pools several values
     */
    void review(Collection<String> cells, Consumer<String> notices) {
        Set<Object> meanings = cells.stream().map(LabelRule::meaning).collect(Collectors.toSet());
        for (String value : values) {
            if (!meanings.contains(meaning(value))) {
                List<String> some = cells.stream().limit(MAX_SUGGESTED).toList();
                throw new InputException("no point has the label %s. %s", Text.quote(value), Text.suggest(value, some));
            }
        }
        Set<Object> seen = new HashSet<>(Lists.map(values, LabelRule::meaning));
        List<String> others = cells.stream()
                .filter(cell -> !cell.isEmpty() && seen.add(meaning(cell)))
                .sorted()
                .toList();
        String listed = others.stream().limit(MAX_POOLED).map(Text::quote).collect(Collectors.joining(", "))
                + (others.size() > MAX_POOLED ? " and more" : "");
        if (typed == null && (others.size() > 1 || others.stream().anyMatch(Cells::isMissing))) {
            throw new InputException(
                    "beside 1, the labels have %s. Say which values mean label 1, as in --labels COLUMN=1; all others then get label 0",
                    listed);
        }
        if (others.size() > 1) {
            notices.accept("label 0 pools the values " + listed);
        }
    }

    /** @param place where the cell is, for a message */
    boolean matches(String cell, Object place) {
        if (Lists.map(values, LabelRule::meaning).contains(meaning(cell))) {
            return true;
        }
        for (String value : values) {
            if (unquoted(cell).equalsIgnoreCase(unquoted(value))) {
                throw new InputException(
                        "%s has the label %s, which differs from %s only in case; spell them alike, or give both",
                        place, Text.quote(cell), Text.quote(value));
            }
        }
        return false;
    }

    static String unquoted(String cell) {
        Matcher quoted = QUOTED.matcher(cell);
        return quoted.matches() ? quoted.group(2) : cell;
    }

    /** A number, or else the word. */
    static Object meaning(String cell) {
        String bare = unquoted(cell);
        if (Cells.isTruth(bare)) {
            return Cells.truth(bare);
        }
        try {
            return Cells.isNumber(bare) ? Cells.parse(bare, Cells.isNumber(bare, '.') ? '.' : ',') : bare;
        } catch (InputException e) {
            // A code such as 3e4567 or 1/0 only looks like a number.
            return bare;
        }
    }
}
