package shatter.input;

import java.math.BigDecimal;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import shatter.InputException;
import shatter.Lists;
import shatter.Text;
import shatter.input.sheet.Cells;
import shatter.input.sheet.Column;
import shatter.input.sheet.Floats;

/**
 * What the long decimals of a column mean. Doubles may be written with more digits than they need, as 0.10000000000000001 for 0.1, and then
 * mean what the same doubles mean in a binary file. A column holds such if each of its long decimals is a double rounded to that many digits.
 */
enum LongDecimals {
    AS_WRITTEN,
    /** As its double, where it writes one out. */
    SHORTENED,
    /** The same, and one that writes out no double is a question. */
    DOUBLES_ONLY,
    /** One that writes out a double is a question. */
    DIGITS_ONLY,
    /** As {@link #SHORTENED}, where each has already been seen to write out a double. */
    KNOWN_DOUBLES;

    /** A decimal with fewer digits is already the shortest for its double. */
    private static final int MIN_DIGITS = 16;

    /**
     * @param changed a cell that is another number at its shortest
     * @param other a long decimal that is no double
     */
    private record Examined(Column.Plain column, Optional<String> changed, Optional<String> other) {
        static Examined of(Column.Plain column, char mark) {
            String changed = null;
            String other = null;
            for (String cell : column.type().isNumber() ? List.<String>of() : column.cells()) {
                String meaning = asDouble(cell, mark).orElse(null);
                other = meaning == null ? cell : other;
                changed = changed == null && meaning != null && !meaning.equals(cell) ? cell : changed;
            }
            return new Examined(column, Optional.ofNullable(changed), Optional.ofNullable(other));
        }
    }

    /** @param shortest true to shorten every double, false for none, and null to go by the columns */
    static List<LongDecimals> of(
            List<Column.Plain> columns, boolean isWhole, char mark, @Nullable Boolean shortest, List<String> notices) {
        if (Boolean.FALSE.equals(shortest)) {
            return Collections.nCopies(columns.size(), AS_WRITTEN);
        }
        List<Examined> all = columns.parallelStream()
                .map(column -> Examined.of(column, column.mark(mark)))
                .toList();
        Optional<Examined> digits = all.stream()
                .filter(each -> shortest == null && each.other.isPresent())
                .findFirst();
        List<Examined> doubles =
                Lists.filter(all, each -> each.changed.isPresent() && (shortest != null || each.other.isEmpty()));
        if (!doubles.isEmpty()) {
            Column.Plain first = doubles.get(0).column;
            String example = doubles.get(0).changed.orElseThrow();
            String meaning = SHORTENED.meaning(example, first.mark(mark));
            if (digits.isPresent()) {
                String other = Text.quote(digits.get().other.orElseThrow()) + " in column "
                        + digits.get().column.name();
                throw new InputException(
                        "%s in column %s may be the double %s written out, but %s is no double. --shortest reads such"
                                + " decimals as their doubles, and --no-shortest takes every digit as exact",
                        Text.quote(example), first.name(), meaning, other);
            }
            notices.add("the long decimals in " + Wording.columns(Lists.map(doubles, Examined::column))
                    + " are read as the doubles that they write out, so " + Text.quote(example) + " is " + meaning);
        }
        LongDecimals later = shortest != null ? SHORTENED : digits.isPresent() ? DIGITS_ONLY : DOUBLES_ONLY;
        return Lists.map(all, each -> {
            if (each.other.isPresent()) {
                return shortest == null ? AS_WRITTEN : SHORTENED;
            }
            return isWhole || each.column.type().isNumber()
                    ? each.changed.map(cell -> KNOWN_DOUBLES).orElse(AS_WRITTEN)
                    : later;
        });
    }

    /** The decimal that a cell stands for. */
    String meaning(String cell, char mark) {
        Optional<String> shortest = this == AS_WRITTEN ? Optional.of(cell) : asDouble(cell, mark);
        if (shortest.isEmpty()
                ? this == DOUBLES_ONLY
                : (this == DIGITS_ONLY && !shortest.get().equals(cell))) {
            throw new InputException(
                    "%s %s, unlike the long decimals of the first rows. --shortest reads doubles that are written out as those doubles,"
                            + " and --no-shortest takes every digit as exact",
                    Text.quote(cell), shortest.isEmpty() ? "is no double" : "may be a double written out");
        }
        return shortest.orElse(cell);
    }

    /**
     * The shortest decimal of the double that a cell writes out, if that is another number. Nothing for a long decimal that is no
     * double, and the cell itself for all else. A whole number without a decimal mark is meant as it stands, however long.
     */
    private static Optional<String> asDouble(String cell, char mark) {
        String plain = cell.replace(mark, '.');
        if (cell.length() <= MIN_DIGITS || cell.indexOf(mark) < 0 || !Cells.isPlain(plain)) {
            return Optional.of(cell);
        }
        BigDecimal value = new BigDecimal(plain);
        double nearest = Floats.parse(plain);
        String shortest = Floats.shortest(nearest);
        if (value.precision() < MIN_DIGITS || shortest.equals(plain)) {
            return Optional.of(cell);
        }
        if (!Double.isFinite(nearest)) {
            return Optional.empty();
        }
        if (new BigDecimal(shortest).compareTo(value) == 0) {
            return Optional.of(cell);
        }
        // Within half a unit of the last digit, since writers differ on which way a tie goes.
        BigDecimal error = new BigDecimal(nearest).subtract(value).abs();
        return error.add(error).compareTo(value.ulp()) <= 0
                ? Optional.of(shortest.replace('.', mark))
                : Optional.empty();
    }
}
