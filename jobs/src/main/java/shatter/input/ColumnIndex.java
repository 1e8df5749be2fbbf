package shatter.input;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import shatter.InputException;
import shatter.Lists;
import shatter.Text;
import shatter.input.sheet.Cells;
import shatter.input.sheet.Column;
import shatter.input.sheet.Sheet;
import shatter.input.sheet.VectorCells;

/**
 * Finds the columns that the user names. A number counts the source's own columns, so a vector or a struct is one. The
 * same column is always the same object, and callers compare by identity.
 */
final class ColumnIndex {
    private static final Pattern ELEMENT = Pattern.compile("(?s)(.+)\\[([0-9]{1,9})]");

    private final Sheet sheet;
    /** The sheet's columns and, after each struct, its fields. */
    private final List<Column> all = new ArrayList<>();

    private final IdentityHashMap<Column, Address> addresses = new IdentityHashMap<>();
    private final IdentityHashMap<Column, List<Column.Plain>> elements = new IdentityHashMap<>();
    private final IdentityHashMap<Column, Column> vectorsInText = new IdentityHashMap<>();

    ColumnIndex(Sheet sheet) {
        this.sheet = sheet;
        for (int j = 0; j < sheet.columns().size(); j++) {
            add(sheet.columns().get(j));
            List<Column> leaves = sheet.columns().get(j).leaves().toList();
            for (int k = 0; k < leaves.size(); k++) {
                addresses.put(leaves.get(k), new Address(leaves.get(k).name(), j, k, -1, 0));
            }
        }
    }

    private void add(Column column) {
        all.add(column);
        if (column instanceof Column.Struct struct) {
            struct.fields().forEach(this::add);
        }
    }

    /** Every column, with each struct replaced by its fields. */
    Stream<Column> leaves() {
        return sheet.columns().stream().flatMap(Column::leaves);
    }

    /** A leaf, as a vector if it is text with a list of numbers in each cell. */
    Column read(Column leaf) {
        return leaf instanceof Column.Plain plain && plain.type() == Column.Type.TEXT
                ? vectorsInText.computeIfAbsent(leaf, key -> VectorCells.read(plain))
                : leaf;
    }

    /** The plain columns that a leaf consists of. */
    List<Column.Plain> expand(Column leaf) {
        Column column = read(leaf);
        if (column instanceof Column.Unreadable unreadable) {
            throw new InputException(
                    "column %s %s; --exclude %s leaves it out", leaf.name(), unreadable.reason(), Wording.typed(leaf));
        }
        if (!(column instanceof Column.Vector vector)) {
            return List.of((Column.Plain) column);
        }
        return elements.computeIfAbsent(leaf, key -> {
            List<Column.Plain> parts = vector.elements(sheet.rows());
            Address whole = address(leaf);
            for (int k = 0; k < parts.size(); k++) {
                addresses.put(
                        parts.get(k), new Address(parts.get(k).name(), whole.column, whole.leaf, k, parts.size()));
            }
            return parts;
        });
    }

    /**
     * Where a column's cells are, in any rows of the same source.
     *
     * @param column among the source's own
     * @param leaf among the fields of that
     * @param element within the leaf if it is a vector of this length, and else -1
     */
    record Address(Column.Name name, int column, int leaf, int element, int length) implements Serializable {
        /** @param vectors those that were read from the text of these rows so far */
        List<String> cells(List<Column> columns, IdentityHashMap<Column, Column> vectors) {
            Column own = columns.get(column).leaves().toList().get(leaf);
            if (own instanceof Column.Plain plain) {
                if (element < 0 || plain.cells().stream().allMatch(Cells::isMissing)) {
                    return plain.cells();
                }
                own = vectors.computeIfAbsent(plain, key -> VectorCells.read(plain));
            }
            if (own instanceof Column.Vector vector && element >= 0) {
                return vector.element(element, length);
            }
            throw new InputException(
                    "column %s does not hold in all rows the kind of values that it has in the first", name);
        }
    }

    /** Of a leaf, or of an element that {@link #expand} gave. */
    Address address(Column column) {
        return requireNonNull(addresses.get(column));
    }

    /** For an option that takes one value from each row, which a vector of length one has too. */
    Column.Plain plain(String option, String wanted) {
        Column column = find(wanted);
        if (column instanceof Column.Plain plain) {
            return plain;
        }
        if (column instanceof Column.Unreadable unreadable) {
            throw new InputException("column %s %s", column.name(), unreadable.reason());
        }
        if (column instanceof Column.Vector && expand(column).size() == 1) {
            return expand(column).get(0);
        }
        throw new InputException("%s needs one value in each row, and column %s has more", option, column.name());
    }

    /** By name, then by name in any case, then by number from 1. */
    Column find(String wanted) {
        List<Column> named = named(wanted);
        if (named.size() > 1) {
            throw new InputException(
                    "%s are named %s; pick one by its number", Text.count(named.size(), "column"), Text.quote(wanted));
        }
        if (named.size() == 1) {
            return named.get(0);
        }
        int width = sheet.columns().size();
        if (wanted.matches("[1-9][0-9]{0,5}") && Integer.parseInt(wanted) <= width) {
            return sheet.columns().get(Integer.parseInt(wanted) - 1);
        }
        Matcher element = ELEMENT.matcher(wanted);
        if (element.matches()
                && named(element.group(1)).size() == 1
                && read(find(element.group(1))) instanceof Column.Vector) {
            List<Column.Plain> parts = expand(find(element.group(1)));
            int position = Integer.parseInt(element.group(2));
            if (position >= parts.size()) {
                throw new InputException(
                        "there is no column %s; the last is %s",
                        Text.quote(wanted), parts.get(parts.size() - 1).name());
            }
            return parts.get(position);
        }
        if (wanted.endsWith(".npy")) {
            throw new InputException(
                    "%s is no column of the points' own file. Save both arrays in one, as with numpy.savez(\"points.npz\", X=X, y=y),"
                            + " and name the column y",
                    Text.quote(wanted));
        }
        List<String> names = all.stream()
                .map(Column::name)
                .filter(Column.Name::given)
                .map(Column.Name::text)
                .toList();
        boolean byNumber = names.isEmpty() || wanted.matches("[0-9]+");
        String advice = byNumber ? "The columns are numbered 1 to " + width + "." : Text.suggest(wanted, names);
        throw new InputException("there is no column %s. %s", Text.quote(wanted), advice);
    }

    private List<Column> named(String wanted) {
        List<Column> alike = Lists.filter(
                all,
                column -> wanted.equalsIgnoreCase(
                        column.name().given() ? column.name().text() : ""));
        List<Column> exactly =
                Lists.filter(alike, column -> column.name().text().equals(wanted));
        return exactly.isEmpty() ? alike : exactly;
    }
}
