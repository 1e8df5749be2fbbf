package shatter.check.family;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import shatter.number.Arithmetic;
import shatter.number.Sign;

/**
 * A value that depends on the labeling. The invariant: for every labeling, the true value lies in {@code rest} plus, for each
 * table, the entry that the labels of its block pick.
 *
 * @param tables in the order of their blocks, at most one for each
 * @param branches a second promise about the same value. Two forms are equal only if they agree in it too.
 */
record Form<T>(T rest, List<Table<T>> tables, @Nullable Branches<T> branches) {
    Form(T rest, List<Table<T>> tables) {
        this(rest, tables, null);
    }

    /** An entry for each row of a block, or one for all rows if the block is blurred: see {@link Parameters}. */
    static final class Table<T> {
        final int block;
        final List<T> entries;
        private @Nullable T hull;
        private double logWidth = Double.NaN;

        Table(int block, List<T> entries) {
            this.block = block;
            this.entries = entries;
        }

        /** Contains every entry. */
        T hull(Arithmetic<T> arithmetic) {
            if (hull == null) {
                T all = entries.get(0);
                for (int row = Math.min(1, entries.size() - 1); row < entries.size(); row++) {
                    all = arithmetic.hull(all, entries.get(row));
                }
                hull = all;
            }
            return hull;
        }

        double logWidth(Arithmetic<T> arithmetic) {
            if (Double.isNaN(logWidth)) {
                logWidth = arithmetic.logWidth(hull(arithmetic));
            }
            return logWidth;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Table<?> that && block == that.block && entries.equals(that.entries);
        }

        @Override
        public int hashCode() {
            return 31 * block + entries.hashCode();
        }
    }

    static final int NO_BLOCK = -1;

    /** Of some tables, at least one. */
    static <T> Table<T> widest(Arithmetic<T> arithmetic, List<Table<T>> tables) {
        Table<T> widest = tables.get(0);
        for (Table<T> table : tables) {
            if (table.block != widest.block && table.logWidth(arithmetic) > widest.logWidth(arithmetic)) {
                widest = table;
            }
        }
        return widest;
    }

    boolean isFixed() {
        return tables.isEmpty();
    }

    /** Contains the value on every labeling. */
    T range(Arithmetic<T> arithmetic) {
        return without(arithmetic, NO_BLOCK);
    }

    /** For each row of a block, what contains the value on every labeling that picks that row. */
    IntFunction<T> byRow(Arithmetic<T> arithmetic, int block) {
        T others = without(arithmetic, block);
        for (Table<T> table : tables) {
            if (table.block == block) {
                return arithmetic.sign(others) == Sign.ZERO
                        ? table.entries::get
                        : row -> arithmetic.add(others, table.entries.get(row));
            }
        }
        return row -> others;
    }

    private T without(Arithmetic<T> arithmetic, int block) {
        List<T> terms = new ArrayList<>(tables.size() + 1);
        terms.add(rest);
        for (Table<T> table : tables) {
            if (table.block != block) {
                terms.add(table.hull(arithmetic));
            }
        }
        return terms.size() == 1 ? rest : arithmetic.sum(terms);
    }
}
