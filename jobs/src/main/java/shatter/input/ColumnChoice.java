package shatter.input;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shatter.InputException;
import shatter.Lists;
import shatter.Text;
import shatter.input.sheet.Column;
import shatter.input.sheet.Sheet;

/**
 * Picks the columns of a sheet that are coordinates. Unless the user says which, each column ends in one of three ways: it
 * is read; it is left out for its {@link ColumnKind}, and a notice names it; or the whole sheet is refused.
 */
final class ColumnChoice {
    /** Among the names of {@code --columns}, it stands for every column of {@link ColumnKind#NUMBERS}. */
    static final String ALL = "all";

    final Column.@Nullable Plain id;
    final Column.@Nullable Plain labels;
    final Column.@Nullable Plain group;
    final List<Column.Plain> used;
    /** The same in order with the factors that are used, where those are kept whole. */
    final List<Column.Plain> variables;
    /** The columns that the user has neither asked for nor excluded. */
    final List<Column> passedOver;

    /** The columns that are used although the user did not ask for them, and are no part of a vector. */
    final Set<Column> assumed = identitySet();

    /** The factors whose indicators are used. */
    final List<Column.Plain> factorsUsed = new ArrayList<>();
    /** Beside the labels that the user named, a column such as a ticket's class is one of them. */
    final List<String> factorsLeftOut;

    final List<String> notices = new ArrayList<>();

    private final boolean keepsFactors;
    private final Sheet sheet;
    private final PointOptions options;
    final ColumnIndex index;
    private final Set<Column> excluded = identitySet();
    /** The columns that hold the ids, the labels and the groups. */
    private final Set<Column> taken = identitySet();

    private final IdentityHashMap<Column, ColumnKind> kinds = new IdentityHashMap<>();

    /** @param keepsFactors whether factors are used without being asked for, and stay one column each, as in a regression */
    ColumnChoice(Sheet sheet, PointOptions options, boolean keepsFactors) {
        this.keepsFactors = keepsFactors;
        this.sheet = sheet;
        this.options = options;
        this.index = new ColumnIndex(sheet);
        this.id = take("--id", options.id());
        this.labels = take("--labels", options.labels());
        this.group = take("--group", options.group());
        leaves(options.exclude()).forEach(excluded::add);
        List<Column> factors = Lists.map(options.factors(), name -> index.plain("--factors", name));
        factors.forEach(factor -> kinds.put(factor, ColumnKind.FACTOR));

        List<Column> chosen = new ArrayList<>(options.columns().isEmpty() ? unasked() : asked());
        Set<Column> seen = distinct(chosen);
        factors.stream().filter(seen::add).forEach(chosen::add);
        chosen.removeIf(excluded::contains);
        List<Column> left = index.leaves()
                .filter(column -> !taken.contains(column) && (!seen.contains(column) || excluded.contains(column)))
                .toList();
        this.factorsLeftOut = left.stream()
                .filter(column ->
                        kind(column) == ColumnKind.FACTOR || (kind(column) == ColumnKind.LABELS && labels != null))
                .map(column -> column.name().text())
                .toList();
        this.variables = chosen.stream()
                .flatMap(column ->
                        coordinates(column).stream().filter(part -> !taken.contains(part) || taken.contains(column)))
                .filter(column -> !excluded.contains(column))
                .toList();
        distinct(variables);
        this.used = Lists.filter(variables, column -> !isWholeFactor(column));
        this.passedOver = Lists.filter(left, column -> !excluded.contains(column));
        if (takesAll()) {
            nameLeftOut(passedOver);
        }
        if (variables.isEmpty()) {
            throw new InputException(
                    "no column is left to be a coordinate%s",
                    notices.isEmpty() ? "" : ": " + String.join(". Also ", notices));
        }
    }

    /** Whether the columns were chosen by their kinds. */
    boolean takesAll() {
        return options.columns().isEmpty() || options.columns().stream().anyMatch(this::meansAll);
    }

    @SuppressWarnings("ReferenceEquality")
    boolean isWholeFactor(Column column) {
        return keepsFactors && factorsUsed.stream().anyMatch(factor -> factor == column);
    }

    /** Whether it is known which column holds the labels. */
    boolean knowsLabels() {
        return labels != null || index.leaves().anyMatch(column -> kind(column) == ColumnKind.LABELS);
    }

    private static Set<Column> identitySet() {
        return Collections.newSetFromMap(new IdentityHashMap<>());
    }

    private static Set<Column> distinct(List<? extends Column> columns) {
        Set<Column> seen = identitySet();
        if (!columns.stream().allMatch(seen::add)) {
            throw new InputException("--columns names a column twice");
        }
        return seen;
    }

    private Stream<Column> leaves(List<String> names) {
        return names.stream().map(index::find).flatMap(Column::leaves);
    }

    private Column.@Nullable Plain take(String option, @Nullable String name) {
        if (name == null) {
            return null;
        }
        Column.Plain column = index.plain(option, name);
        taken.add(index.find(name));
        return column;
    }

    ColumnKind kind(Column column) {
        return kinds.computeIfAbsent(column, key -> ColumnKind.of(index.read(column), sheet));
    }

    private boolean isFactor(Column column) {
        return kinds.get(column) == ColumnKind.FACTOR
                || ColumnKind.byCells(index.read(column), sheet) == ColumnKind.FACTOR;
    }

    private boolean meansAll(String name) {
        return name.equals(ALL)
                && index.leaves().noneMatch(column -> column.name().text().equals(ALL));
    }

    /** A column that is named beside {@code all} stands where it is named. */
    private List<Column> asked() {
        Set<Column> named = identitySet();
        leaves(Lists.filter(options.columns(), name -> !meansAll(name))).forEach(named::add);
        return options.columns().stream()
                .flatMap(name -> meansAll(name)
                        ? numbers().filter(column -> !named.contains(column))
                        : index.find(name).leaves())
                .toList();
    }

    private List<Column> unasked() {
        List<Column> numbers = numbers().toList();
        numbers.stream().filter(Column.Unreadable.class::isInstance).forEach(index::expand);
        if (sheet.style() == Sheet.Style.ARRAYS
                && numbers.size() > 1
                && numbers.stream().anyMatch(Column.Vector.class::isInstance)) {
            String names =
                    Wording.some(Lists.map(numbers, column -> column.name().toString()));
            throw new InputException("it holds several arrays, %s; --columns says which are the coordinates", names);
        }
        numbers.stream()
                .filter(column -> index.read(column) instanceof Column.Plain)
                .forEach(assumed::add);
        return numbers;
    }

    /** Quantities are among them, so that {@link #coordinates} refuses them unless the user has placed them. */
    private Stream<Column> numbers() {
        return index.leaves()
                .filter(column -> !taken.contains(column) && !excluded.contains(column))
                .filter(column -> kind(column) == ColumnKind.NUMBERS
                        || kind(column) == ColumnKind.QUANTITIES
                        || (keepsFactors && kind(column) == ColumnKind.FACTOR));
    }

    private List<Column.Plain> coordinates(Column column) {
        if (column instanceof Column.Plain plain && isFactor(column)) {
            factorsUsed.add(plain);
            return keepsFactors
                    ? List.of(plain)
                    : Levels.of(plain, options.mergeLevels()).indicators();
        }
        if (kind(column) == ColumnKind.QUANTITIES) {
            String example =
                    Quantities.in(index.expand(column).get(0).cells(), false).orElse("");
            boolean hasBrackets = example.matches("(?s).*[\\[\\](){}].*");
            String extras = hasBrackets ? "the brackets, one number a cell" : "units, currency or percent signs";
            throw new InputException(
                    "column %s holds %s, which is not a number; save it without %s, or give --exclude %4$s to leave it out or"
                            + " --factors %4$s to read its cells as levels",
                    column.name(), Text.quote(example), extras, Wording.typed(column));
        }
        List<Column.Plain> parts = index.expand(column);
        if (parts.get(0).type() == Column.Type.OTHER) {
            throw new InputException("column %s is of a type that holds no numbers", column.name());
        }
        return parts;
    }

    private void nameLeftOut(List<Column> left) {
        for (ColumnKind kind : ColumnKind.values()) {
            List<Column> columns = Lists.filter(left, column -> kind(column) == kind);
            String why = switch (kind) {
                case WORDS -> "having no numbers";
                case FACTOR -> columns.size() == 1 ? "as a factor" : "as factors";
                case ROW_INDEX -> "as a row index";
                case LABELS -> "as labels";
                case NUMBERS, QUANTITIES, BLANK -> "";
            };
            if (!columns.isEmpty() && !why.isEmpty()) {
                String advice = "; --columns " + ALL + "," + Wording.typed(columns.get(0)) + " takes "
                        + (columns.size() == 1 ? "it" : "the first") + " too";
                notices.add("left out, " + why + ": " + Wording.columns(columns)
                        + (kind == ColumnKind.WORDS ? "" : advice));
            }
        }
    }

    /** Of every column that a notice may speak of. */
    List<String> names() {
        return Stream.concat(index.leaves(), variables.stream())
                .map(column -> column.name().text())
                .toList();
    }
}
