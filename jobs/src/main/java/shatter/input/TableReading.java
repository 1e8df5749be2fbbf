package shatter.input;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shatter.Lists;
import shatter.input.ColumnIndex.Address;
import shatter.input.sheet.Column;
import shatter.input.sheet.Sheet;
import shatter.search.separation.Table;

/**
 * What the reader of points decides on the first rows of a table, in a form that goes to the executors. {@link RowReader} holds every other
 * row to it.
 *
 * @param cells for each of the numbers
 * @param watched text that is left out, and has too few values so far to show that it holds no numbers and no levels
 * @param onMissing how a complaint about a missing value ends, or null if such rows are skipped
 */
record TableReading(
        List<Address> numbers,
        List<CellReading> cells,
        List<Factor> factors,
        List<Watched> watched,
        Address label,
        Column.Type labelType,
        LabelRule rule,
        @Nullable Address id,
        @Nullable String onMissing)
        implements Serializable {
    /**
     * @param isGuessed whether it is a factor only because no number was seen in it
     * @param merged from some levels to those that they are one with. It is filled once all rows have been seen.
     */
    record Factor(Address address, boolean isGuessed, Map<String, String> merged) implements Serializable {}

    /** @param seen its values in the first rows */
    record Watched(Address address, Set<String> seen) implements Serializable {}

    /** @param isWhole whether the sheet has all rows, so that no later one can surprise */
    static TableReading of(
            Sheet head, boolean isWhole, ColumnChoice choice, LabeledTable.Request request, List<String> notices) {
        PointOptions options = request.options();
        ColumnIndex index = choice.index;
        List<Address> named = Lists.map(options.factors(), name -> index.address(index.plain("--factors", name)));
        List<Factor> factors = Lists.map(choice.factorsUsed, column -> {
            Address address = index.address(column);
            return new Factor(address, column.type() == Column.Type.TEXT && !named.contains(address), new HashMap<>());
        });
        Column.Plain label = requireNonNull(choice.labels);
        Stream<Column> indexes =
                choice.passedOver.stream().filter(column -> choice.kind(column) == ColumnKind.ROW_INDEX);
        Column id = choice.id == null ? indexes.findFirst().orElse(null) : choice.id;
        boolean inProgram = request.kind() == Provenance.Kind.NONE;
        String onMissing = inProgram ? "leave such rows out with WHERE or FILTER" : "--skip-incomplete drops such rows";
        return new TableReading(
                Lists.map(choice.used, index::address),
                CellReading.of(head, isWhole, choice.used, options, notices),
                factors,
                isWhole || !choice.takesAll() ? List.of() : watched(choice),
                index.address(label),
                label.type(),
                LabelRule.of(request.labels(), label.cells()),
                id == null ? null : index.address(id),
                options.skipIncomplete() ? null : onMissing);
    }

    private static List<Watched> watched(ColumnChoice choice) {
        List<Watched> watched = new ArrayList<>();
        for (Column column : choice.passedOver) {
            boolean isWords = choice.kind(column) == ColumnKind.WORDS || choice.kind(column) == ColumnKind.BLANK;
            if (isWords && column instanceof Column.Plain plain && plain.type() == Column.Type.TEXT) {
                Set<String> seen = new HashSet<>(plain.cells());
                seen.removeIf(Levels::isMissing);
                watched.add(new Watched(choice.index.address(column), seen));
            }
        }
        watched.removeIf(column -> column.seen.size() >= Table.MAX_COLUMNS);
        return watched;
    }

    /** The source's own columns that are looked at, by their numbers from 0. */
    Set<Integer> needed() {
        List<Address> others = Lists.concat(Lists.map(factors, Factor::address), Lists.map(watched, Watched::address));
        return Stream.concat(Lists.concat(numbers, others).stream(), Stream.of(label, id == null ? label : id))
                .map(Address::column)
                .collect(Collectors.toSet());
    }
}
