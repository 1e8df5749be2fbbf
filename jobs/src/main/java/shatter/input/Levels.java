package shatter.input;

import java.text.Normalizer;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import shatter.InputException;
import shatter.Lists;
import shatter.Text;
import shatter.input.sheet.Cells;
import shatter.input.sheet.Column;
import shatter.input.sheet.Sheet;
import shatter.space.LazyList;

/**
 * A column of groups, or a factor. Its cells are names, and only what programs do to a value when they save it is undone.
 *
 * @param names the level of each row, or null where it is missing
 */
record Levels(Column.Name column, List<@Nullable String> names) {
    /** As pandas writes whole numbers, once a column has had a gap. */
    private static final Pattern WHOLE = Pattern.compile("(-?[0-9]+)[.,]0");
    /** Fewer than for numbers, since None and - are names of levels. */
    private static final Pattern MISSING = Pattern.compile("|NA|N/A|#N/A|NaN|\\\\N");

    static boolean isMissing(String cell) {
        return MISSING.matcher(cell).matches();
    }

    /** @param merge whether names such as cat and Cat, or 1.1 and 1.10, are one level; null if the user has not said */
    static Levels of(Column.Plain column, @Nullable Boolean merge) {
        Map<String, String> byCell = new HashMap<>();
        column.cells().forEach(cell -> byCell.computeIfAbsent(cell, key -> isMissing(key) ? null : name(key)));
        Map<String, String> merged = merged(column.name(), List.copyOf(new TreeSet<>(byCell.values())), merge);
        byCell.replaceAll((cell, name) -> merged.getOrDefault(name, name));
        return new Levels(
                column.name(),
                column.cells().stream().<@Nullable String>map(byCell::get).toList());
    }

    /** From each of some levels, in the order of their names, to an earlier one that it is one with. */
    static Map<String, String> merged(Column.Name column, List<String> sorted, @Nullable Boolean merge) {
        Map<Object, String> byMeaning = new HashMap<>();
        Map<String, String> merged = new HashMap<>();
        for (String name : Boolean.FALSE.equals(merge) ? List.<String>of() : sorted) {
            String earlier = byMeaning.putIfAbsent(LabelRule.meaning(name.toLowerCase(Locale.ROOT)), name);
            if (earlier != null && merge == null) {
                throw new InputException(
                        "column %s has both %s and %s. --merge-levels reads such names as one, and --no-merge-levels as two",
                        column, Text.quote(earlier), Text.quote(name));
            }
            if (earlier != null) {
                merged.put(name, earlier);
            }
        }
        return merged;
    }

    static String name(String cell) {
        String bare = Normalizer.normalize(LabelRule.unquoted(cell), Normalizer.Form.NFC);
        Matcher whole = WHOLE.matcher(bare);
        return whole.matches() ? whole.group(1) : Cells.isTruth(bare) ? bare.toLowerCase(Locale.ROOT) : bare;
    }

    /** For each level, a column named {@code column=level} that is 1 in its rows and 0 in the others. */
    List<Column.Plain> indicators() {
        // Their order does not depend on that of the rows.
        List<String> levels =
                names.stream().filter(Objects::nonNull).distinct().sorted().toList();
        if (levels.isEmpty()) {
            throw new InputException("column %s holds no values", column);
        }
        if (levels.size() > Sheet.MAX_COLUMNS || (long) levels.size() * names.size() > Sheet.MAX_CELLS) {
            throw new InputException(
                    "the factor %s has %,d levels, each of which would be a column; the limits are %,d columns and %,d cells",
                    column, levels.size(), Sheet.MAX_COLUMNS, Sheet.MAX_CELLS);
        }
        return Lists.map(levels, level -> {
            IntFunction<String> cell = i -> names.get(i) == null ? "" : level.equals(names.get(i)) ? "1" : "0";
            Column.Name name = Column.Name.of(column.text() + "=" + level);
            return new Column.Plain(name, Column.Type.NUMBER, new LazyList<>(names.size(), cell));
        });
    }
}
