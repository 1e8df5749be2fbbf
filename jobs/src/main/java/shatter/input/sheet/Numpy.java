package shatter.input.sheet;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import shatter.InputException;
import shatter.Text;
import shatter.space.LazyList;

/**
 * NumPy's .npy file, and its .npz archive, in which each array is a column. Where a stack of matrices is read, each is a group of
 * rows, and an array with an entry for each group gives it to all the group's rows.
 */
public final class Numpy implements Rows {
    /** The column that numbers the matrices of a stack. */
    private static final String FIRST_AXIS = "axis0";

    private static final String EXTENSION = ".npy";

    /**
     * What the user said.
     *
     * @param wanted the columns that were asked for, if any
     * @param unwanted those that were left out
     * @param stacks whether the command takes stacks
     * @param grouped whether a column of groups was named
     */
    public record Wishes(List<String> wanted, List<String> unwanted, boolean stacks, boolean grouped) {}

    /** A file on its own has the empty name. */
    private final Map<String, NumpyArray> arrays;

    private final Wishes wishes;
    private final String leadName;
    private final NumpyArray lead;
    private final boolean stacked;
    private final int depth;

    /** Arrays may differ in length. The points are the rows of the one that is wanted, or else of the first matrix. */
    private Numpy(Map<String, NumpyArray> arrays, Wishes wishes) {
        this.arrays = arrays;
        this.wishes = wishes;
        Function<String, NumpyArray> array = name -> requireNonNull(arrays.get(name));
        leadName = Collections.min(
                arrays.keySet(),
                Comparator.comparing((String name) -> !names(wishes.wanted(), name))
                        .thenComparing(name -> names(wishes.unwanted(), name))
                        .thenComparing(array.andThen(NumpyArray::isSingle))
                        .thenComparing(array.andThen(NumpyArray::isWords))
                        .thenComparing(array.andThen(each -> !each.isMatrix()))
                        .thenComparing(array.andThen(each -> !(wishes.stacks() && each.isStack()))));
        lead = array.apply(leadName);
        stacked = wishes.stacks() && lead.isStack();
        depth = stacked ? Math.max(1, lead.depth()) : 1;
        if (stacked && lead.mayBeImages() && !wishes.grouped()) {
            throw new InputException(
                    "the shape %s may be that of images, which need a row each; reshape it to (points, coordinates). If it is"
                            + " (groups, rows, coordinates), give --group %s",
                    lead.shape(), FIRST_AXIS);
        }
    }

    public static boolean holds(String head) {
        return head.startsWith(NumpyArray.MAGIC);
    }

    public static boolean holds(Archive archive) {
        return !archive.names().isEmpty() && archive.names().stream().allMatch(name -> name.endsWith(EXTENSION));
    }

    public static Rows read(Bytes file, Wishes wishes) {
        return new Numpy(Map.of("", new NumpyArray(file)), wishes);
    }

    /** The archive must stay open for as long as cells are read. */
    public static Rows read(Archive archive, Wishes wishes) {
        if (archive.names().containsAll(List.of("format.npy", "shape.npy", "data.npy"))) {
            throw new InputException("it is a SciPy sparse matrix; save its toarray() with numpy.save, or as LIBSVM");
        }
        Sheet.requireSize(0, archive.names().size(), 0);
        Map<String, NumpyArray> arrays = new LinkedHashMap<>();
        for (String name : archive.names()) {
            arrays.put(name.substring(0, name.length() - EXTENSION.length()), new NumpyArray(archive.open(name)));
        }
        return new Numpy(arrays, wishes);
    }

    @Override
    public long count() {
        return Math.max(1, lead.length() * depth);
    }

    @Override
    public Optional<String> groupedBy() {
        return stacked ? Optional.of(FIRST_AXIS) : Optional.empty();
    }

    @Override
    public Sheet take(int[] positions, long maxValues) {
        boolean alone = arrays.keySet().equals(Set.of(""));
        List<String> notices = new ArrayList<>();
        List<Column> columns = alone ? lead.columns(positions, stacked) : sideBySide(positions, notices);
        if (arrays.values().stream().anyMatch(NumpyArray::hasFloats)) {
            notices.add(0, Floats.NOTICE);
        }
        Sheet.Style style = alone ? Sheet.Style.TYPED : Sheet.Style.ARRAYS;
        Sheet sheet = new Sheet(columns, Sheet.numberedRows(positions), style, notices);
        List<String> groups = new LazyList<>(positions.length, i -> String.valueOf(positions[i] / depth));
        Column axis = new Column.Plain(Column.Name.of(FIRST_AXIS), Column.Type.KEY, groups);
        String notice = "the shape " + lead.shape() + " is read as (groups, rows, coordinates)";
        return stacked ? sheet.with(List.of(axis), List.of(notice)) : sheet;
    }

    /** A single value beside the points, or a list of words of another length, describes the data and is no column. */
    private List<Column> sideBySide(int[] positions, List<String> notices) {
        List<Column> columns = new ArrayList<>();
        int[] entries = Arrays.stream(positions).map(row -> row / depth).toArray();
        arrays.forEach((name, array) -> {
            try {
                if (stacked && array.isStack() && array.length() == lead.length() && array.depth() == depth) {
                    columns.add(array.column(name, positions, true));
                } else if (array.length() == lead.length() || (array.length() == 0 && !array.isSingle())) {
                    columns.add(array.column(name, entries, false));
                } else if ((array.isSingle() || array.isWords())
                        && !names(wishes.wanted(), name)
                        && !names(wishes.unwanted(), name)) {
                    notices.add("left out the array " + Text.quote(name) + ", which has no value for each point");
                } else {
                    String reason =
                            "has " + Text.count(array.length(), "row") + ", but " + Text.quote(leadName) + " has ";
                    columns.add(new Column.Unreadable(Column.Name.of(name), reason + lead.length()));
                }
            } catch (InputException e) {
                columns.add(new Column.Unreadable(Column.Name.of(name), "cannot be read: " + e.getMessage()));
            }
        });
        return columns;
    }

    private static boolean names(List<String> columns, String array) {
        return columns.stream()
                .anyMatch(column -> column.replaceFirst("\\[[0-9]+]$", "").equalsIgnoreCase(array));
    }
}
