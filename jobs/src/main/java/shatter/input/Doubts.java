package shatter.input;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import shatter.InputException;
import shatter.Lazy;
import shatter.Lists;
import shatter.Text;
import shatter.input.sheet.Column;
import shatter.input.sheet.Sheet;
import shatter.number.Rational;
import shatter.space.LazyList;

/** Asks about a column that would be a coordinate without the user's say, and looks like labels, record numbers or codes. */
final class Doubts {
    /** Fewer rows than this show no pattern. */
    private static final int MIN_ROWS = 4;
    /** From this many rows on, whole numbers are unlikely to rise all the way, or to fill a range, by chance. */
    private static final int MIN_BY_CHANCE = 8;

    private static final int FEW = 20;
    private static final Set<Set<Rational>> LABEL_PAIRS =
            Set.of(Set.of(Rational.ZERO, Rational.ONE), Set.of(Rational.of(-1), Rational.ONE));

    /** These match a name's words, in lower case and with spaces between them. */
    private static final Pattern LABEL_NAME = Pattern.compile(
            "(label|target|class)s?( .*|[0-9]+)|((true|train|test) )?y( .*)?|(.* )?(labels?|targets?|class(es)?"
                    + "|outcome|response|out(put)?|result|truth|category|diagnosis|cluster|group|fold|split)");

    private static final Pattern ID_NAME = Pattern.compile("id .*|(.* )?id");
    private static final Pattern COUNTER_NAME = Pattern.compile(
            "(.* )?(idx|index|n[or]|num|number|key|row|serial|record|case|obs"
                    + "|observation|sample|item|subject|participant|patient|trial|session|run)|unnamed [0-9]+|level [0-9]+");
    /** As {@link PointsCsv} names coordinates. */
    private static final Pattern COORDINATE_NAME = Pattern.compile("x[0-9]*");

    /** Spark names a column after its expression, such as (id % 2), whose words say nothing of it. */
    private static final Pattern EXPRESSION = Pattern.compile("(?s)\\w*\\(.*\\)");

    private static final Pattern PADDED = Pattern.compile("0[0-9]+");

    /** @param byValues whether only the values give the reason, which a name outweighs */
    private record Doubt(Column.Plain column, String reason, boolean byValues) {}

    private final Sheet sheet;
    private final ColumnChoice choice;
    private final List<List<Rational>> rows;
    private final Set<String> names;
    /** For each column its values, or enough of them to show that they are many. */
    private final List<Set<Rational>> values;

    private final int most;
    private final boolean knowsLabels;
    /** The rows of the source that the sheet lacks, which leave gaps in a column that counts them. */
    private final long unread;

    private final Lazy<RowNeighbours> neighbours;

    private Doubts(Sheet sheet, ColumnChoice choice, List<List<Rational>> rows, long unread) {
        this.sheet = sheet;
        this.choice = choice;
        this.rows = rows;
        this.unread = unread;
        this.neighbours = new Lazy<>(() -> new RowNeighbours(rows));
        this.names = sheet.columns().stream()
                .filter(Column.Plain.class::isInstance)
                .map(Doubts::words)
                .collect(Collectors.toSet());
        this.values = Lists.of(
                choice.used.size(),
                j -> column(j).stream().distinct().limit(2 * FEW).collect(Collectors.toSet()));
        this.most = values.stream().mapToInt(Set::size).max().orElse(0);
        this.knowsLabels = choice.knowsLabels();
    }

    /**
     * @param rows the points, with a value for each of the columns that are used
     * @param drawnFrom how many rows the sheet is a sample of
     */
    static void requireNone(Sheet sheet, ColumnChoice choice, List<List<Rational>> rows, long drawnFrom) {
        if (!choice.assumed.isEmpty() && !rows.isEmpty()) {
            new Doubts(sheet, choice, rows, drawnFrom - sheet.size()).requireNone();
        }
    }

    private void requireNone() {
        List<Doubt> doubts = new ArrayList<>();
        for (int j = 0; j < choice.used.size(); j++) {
            if (choice.assumed.contains(choice.used.get(j))) {
                doubt(j).ifPresent(doubts::add);
            }
        }
        if (doubts.stream().anyMatch(Doubt::byValues) && isGrid(values.size())) {
            doubts.removeIf(Doubt::byValues);
        }
        doubts.sort(Comparator.comparing(Doubt::byValues));
        if (doubts.isEmpty()) {
            return;
        }
        Doubt first = doubts.get(0);
        List<Column.Plain> others = doubts.stream().skip(1).map(Doubt::column).toList();
        String more = ". The same question holds for " + Wording.columns(others) + "; both options may be given";
        throw new InputException(
                "column %s %s. --exclude %s leaves it out, and --columns %s reads it as a coordinate%s",
                first.column.name(),
                first.reason,
                Wording.typed(first.column),
                ColumnChoice.ALL,
                others.isEmpty() ? "" : more);
    }

    private Optional<Doubt> doubt(int j) {
        Column.Plain column = choice.used.get(j);
        Optional<Doubt> declared =
                sheet.doubtOf(column).or(() -> leadingZeros(column)).map(why -> new Doubt(column, why, false));
        if (declared.isPresent()
                || COORDINATE_NAME.matcher(column.name().text()).matches()
                || isInBareMatrix(j)) {
            return declared;
        }
        return byName(j)
                .map(why -> new Doubt(column, why, false))
                .or(() -> rows.size() < MIN_ROWS || choice.used.size() == 1
                        ? Optional.empty()
                        : fewValues(j).or(() -> recordNumbers(j)).map(why -> new Doubt(column, why, true)));
    }

    /** Text without a header often has its labels or record numbers at one end. An array has neither. */
    private boolean isInBareMatrix(int j) {
        return !sheet.hasHeader() && (!sheet.style().isWritten() || (j > 0 && j < choice.used.size() - 1));
    }

    /** Whether every combination of the first columns' values is there once, so that none is a label of the others. */
    private boolean isGrid(int columns) {
        long product = 1;
        for (int j = 0; j < columns && product <= rows.size(); j++) {
            product *= column(j).stream().distinct().count();
        }
        return product == rows.size()
                && rows.stream().map(row -> row.subList(0, columns)).distinct().count() == rows.size();
    }

    private List<Rational> column(int j) {
        return new LazyList<>(rows.size(), i -> rows.get(i).get(j));
    }

    private boolean isWhole(int j) {
        return column(j).stream().allMatch(Rational::isInteger);
    }

    private static String words(Column column) {
        return column.name()
                .text()
                .replaceAll("(?<=\\p{Ll})(?=\\p{Lu})|[^\\p{L}\\p{N}]+", " ")
                .strip()
                .toLowerCase(Locale.ROOT);
    }

    private Optional<String> byName(int j) {
        Column.Plain column = choice.used.get(j);
        if (sheet.hasHeader() && (!column.name().given() || ColumnKind.isSavedIndex(column, sheet))) {
            return Optional.of("has no name of its own, like a row index");
        }
        String name = EXPRESSION.matcher(column.name().text()).matches() ? "" : words(column);
        if (ID_NAME.matcher(name).matches() || (COUNTER_NAME.matcher(name).matches() && isWhole(j))) {
            return Optional.of("is named like record numbers");
        }
        if (column.name().text().matches("X(\\.[0-9]+)?") && !names.contains("y") && isWhole(j)) {
            return Optional.of("is named as R names the row numbers that it reads from a file");
        }
        String asX = name.replaceAll("\\by\\b", "x");
        boolean isAxis = !asX.equals(name) && names.contains(asX);
        return choice.labels == null && !isAxis && LABEL_NAME.matcher(name).matches()
                ? Optional.of("is named like labels")
                : Optional.empty();
    }

    private Optional<String> fewValues(int j) {
        if (knowsLabels) {
            return Optional.empty();
        }
        Set<Rational> own = values.get(j);
        boolean few = own.size() == 2
                ? most >= 2 * own.size() || ((most > 2 || standsOut(own) || endsTruthTable(j)) && !tellsPointsApart(j))
                : own.size() > 2 && own.size() <= FEW && most >= 2 * own.size() && isWhole(j);
        return few ? Optional.of("has only " + own.size() + " values, as labels do") : Optional.empty();
    }

    /** Whether the points are all different, and would not be without this column. Labels add nothing to that. */
    private boolean tellsPointsApart(int j) {
        return neighbours.get().needs(j);
    }

    /** Among columns with two values each: whether no other has these, or they are those of labels and another has others. */
    private boolean standsOut(Set<Rational> pair) {
        return !values.stream().allMatch(pair::containsAll)
                && (LABEL_PAIRS.contains(pair) || Collections.frequency(values, pair) == 1);
    }

    /** Its name does not go on from the one before, as c does from b, and the columns before it are a whole cube. */
    private boolean endsTruthTable(int j) {
        if (!sheet.hasHeader() || j < values.size() - 1) {
            return false;
        }
        String before = choice.used.get(j - 1).name().text();
        int last = before.length() - 1;
        return !choice.used.get(j).name().text().equals(before.substring(0, last) + (char) (before.charAt(last) + 1))
                && isGrid(j);
    }

    private Optional<String> recordNumbers(int j) {
        if (!isWhole(j)) {
            return Optional.empty();
        }
        List<BigInteger> numbers = column(j).stream().map(Rational::numerator).toList();
        List<BigInteger> sorted = numbers.stream().distinct().sorted().toList();
        BigInteger least = sorted.get(0);
        boolean rises = sorted.equals(numbers);
        BigInteger span = sorted.get(sorted.size() - 1).subtract(least);
        boolean fillsRange =
                sorted.size() == rows.size() && span.compareTo(BigInteger.valueOf(rows.size() + unread)) < 0;
        if (least.signum() >= 0 && fillsRange && (rises || rows.size() >= MIN_BY_CHANCE)) {
            return Optional.of(
                    "counts " + least + ", " + sorted.get(1) + ", " + sorted.get(2) + ", ... as record numbers do");
        }
        if (j > 0
                || least.signum() < 0
                || numbers.stream()
                        .allMatch(number -> number.mod(BigInteger.TEN).signum() == 0)) {
            return Optional.empty();
        }
        List<Integer> others = Lists.where(values.size(), k -> k > 0);
        if (isLong(0)
                && 10L * sorted.size() >= 9L * rows.size()
                && others.stream().noneMatch(this::isLong)) {
            return Optional.of("holds long whole numbers that hardly repeat, as record numbers do");
        }
        if (!sheet.hasHeader()
                && sorted.size() == rows.size()
                && others.stream().noneMatch(this::isWhole)) {
            return Optional.of("alone holds whole numbers, and no two are equal, as with record numbers");
        }
        if (rises && rows.size() >= MIN_BY_CHANCE && !others.stream().allMatch(this::isWhole)) {
            return Optional.of("holds whole numbers that only rise, as record numbers do");
        }
        return Optional.empty();
    }

    private boolean isLong(int j) {
        Rational thousand = Rational.of(1000);
        return column(j).stream().allMatch(value -> value.isInteger() && value.compareTo(thousand) >= 0);
    }

    /** Codes and strings of bits have leading zeros, and quantities seldom do. */
    private static Optional<String> leadingZeros(Column.Plain column) {
        List<String> cells = column.type() == Column.Type.TEXT ? column.cells() : List.of();
        return cells.stream()
                .filter(cell -> cell.startsWith("0") && PADDED.matcher(cell).matches())
                .max(Comparator.naturalOrder())
                .map(cell -> "has leading zeros, so " + Text.quote(cell)
                        + " may be a code, or a coordinate for each digit, which need spaces between them");
    }
}
