package shatter.check.family;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import shatter.number.Algebra;
import shatter.number.Arithmetic;
import shatter.number.Curve;
import shatter.number.Rational;
import shatter.number.Sign;
import shatter.number.Unclear;

/**
 * The algebra of {@link Form}s. A model that is run in it is run on all labelings at once.
 *
 * <p>Soundness: fix a labeling. Each operation keeps the invariant of a form in one of four ways.
 *
 * <ul>
 *   <li>Sums, and products with a value that has no table, go entry by entry, by the distributive law.
 *   <li>A <em>split</em> applies the operation to each row of one block, with all other tables widened to their hulls. A choice
 *       by sign also keeps its {@link Branches}, which a later sum may join.
 *   <li>A {@link Tangent} replaces a curve by a line, and bounds the difference by the mean value theorem.
 *   <li>A sigmoid that is <em>flat</em> on its whole argument becomes a fixed interval at its limit.
 * </ul>
 *
 * Widths choose between these ways, and choose the block, the centre and the slope. No choice can break the invariant.
 */
final class Forms<T> implements Algebra<Form<T>> {
    /** A table this many powers of two narrower than the error beside it is not worth carrying through a tangent. */
    private static final int NEGLIGIBLE = 10;

    /** Where an argument plus {@code shift} has this sign, the curve lies in {@code value}. */
    private record Flat<T>(T shift, Sign sign, Form<T> value) {}

    private final Arithmetic<T> arithmetic;
    private final boolean oneTable;
    private final Form<T> zero;
    private final Form<T> one;
    private final Map<Curve, List<Flat<T>>> flats = new EnumMap<>(Curve.class);
    private @Nullable Form<T> firstDoubtful;

    /** @param oneTable whether a sum keeps only its widest table. Stages of chains are never needed together. */
    Forms(Arithmetic<T> arithmetic, boolean oneTable) {
        this.arithmetic = arithmetic;
        this.oneTable = oneTable;
        this.zero = new Form<>(arithmetic.constant(Rational.ZERO), List.of());
        this.one = new Form<>(arithmetic.constant(Rational.ONE), List.of());
    }

    /**
     * From now on, a sigmoid past this size of argument is one and the same form, so that units which are all but off do not make
     * two runs differ. At x &gt; B &gt;= 1, the logistic is within e^-B of 1 and tanh within 2e^-2B. Both are below 2^-B, and
     * both curves are symmetric.
     */
    void flattenPast(int size) {
        Rational gap = Rational.powerOfTwo(-size);
        Form<T> top = fixed(between(Rational.ONE.subtract(gap), Rational.ONE));
        Flat<T> high = new Flat<>(arithmetic.constant(Rational.of(-size)), Sign.POSITIVE, top);
        for (Curve curve : List.of(Curve.LOGISTIC, Curve.TANH)) {
            Rational least = Rational.of(curve == Curve.TANH ? -1 : 0);
            Form<T> bottom = fixed(between(least, least.add(gap)));
            flats.put(curve, List.of(new Flat<>(arithmetic.constant(Rational.of(size)), Sign.NEGATIVE, bottom), high));
        }
    }

    T between(Rational first, Rational second) {
        return arithmetic.hull(arithmetic.constant(first), arithmetic.constant(second));
    }

    private Optional<Form<T>> flat(Curve curve, T argument) {
        for (Flat<T> flat : flats.getOrDefault(curve, List.of())) {
            if (arithmetic.sign(arithmetic.add(argument, flat.shift)) == flat.sign) {
                return Optional.of(flat.value);
            }
        }
        return Optional.empty();
    }

    /** The argument of the first gate whose result a split left wide open. It is where to look for a wrong labeling. */
    Optional<Form<T>> firstDoubtful() {
        return Optional.ofNullable(firstDoubtful);
    }

    @Override
    public Form<T> constant(Rational value) {
        return value.signum() == 0 ? zero : value.equals(Rational.ONE) ? one : fixed(arithmetic.constant(value));
    }

    private Form<T> fixed(T value) {
        return arithmetic.sign(value) == Sign.ZERO ? zero : new Form<>(value, List.of());
    }

    /** The sum of a value and some tables, which may be in any order and share blocks. */
    Form<T> of(T rest, List<Form.Table<T>> tables) {
        List<Form.Table<T>> sorted = new ArrayList<>(tables);
        sorted.sort(Comparator.comparingInt(table -> table.block));
        List<Form.Table<T>> merged = new ArrayList<>(sorted.size());
        for (Form.Table<T> table : sorted) {
            int last = merged.size() - 1;
            if (last >= 0 && merged.get(last).block == table.block) {
                List<T> earlier = merged.get(last).entries;
                merged.set(last, table(table, row -> arithmetic.add(earlier.get(row), table.entries.get(row))));
            } else {
                merged.add(table);
            }
        }
        return absorb(rest, merged, this::isLevel);
    }

    /** A table with one entry stays, to show which blurred block a width comes from. */
    private boolean isLevel(Form.Table<T> table) {
        T first = table.entries.get(0);
        boolean isZero = arithmetic.sign(first) == Sign.ZERO;
        if (table.entries.size() == 1) {
            return isZero;
        }
        for (T entry : table.entries) {
            if (isZero ? arithmetic.sign(entry) != Sign.ZERO : !entry.equals(first)) {
                return false;
            }
        }
        return true;
    }

    /** Widens some tables to their hulls, which join the rest. */
    private Form<T> absorb(T rest, List<Form.Table<T>> tables, Predicate<Form.Table<T>> widened) {
        List<Form.Table<T>> kept = new ArrayList<>(tables.size());
        T total = rest;
        for (Form.Table<T> table : tables) {
            if (widened.test(table)) {
                total = arithmetic.add(total, table.hull(arithmetic));
            } else {
                kept.add(table);
            }
        }
        return kept.isEmpty() ? fixed(total) : new Form<>(total, kept);
    }

    private Form.Table<T> table(Form.Table<T> like, IntFunction<T> entry) {
        List<T> entries = new ArrayList<>(like.entries.size());
        for (int row = 0; row < like.entries.size(); row++) {
            entries.add(entry.apply(row));
        }
        return new Form.Table<>(like.block, entries);
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // A shortcut: any other zero is added like any number.
    public Form<T> sum(List<Form<T>> terms) {
        List<T> rests = new ArrayList<>();
        List<Form.Table<T>> tables = new ArrayList<>();
        Form<T> last = zero;
        int branching = 0;
        for (Form<T> term : terms) {
            branching += term.branches() == null ? 0 : 1;
        }
        for (Form<T> term : branching < 2 ? terms : Branches.joined(this, arithmetic, terms)) {
            if (term != zero) {
                rests.add(term.rest());
                tables.addAll(term.tables());
                last = term;
            }
        }
        if (rests.size() < 2) {
            return last;
        }
        if (tables.isEmpty()) {
            return fixed(arithmetic.sum(rests));
        }
        Form<T> total = of(arithmetic.sum(rests), tables);
        if (oneTable && total.tables().size() > 1) {
            int kept = Form.widest(arithmetic, total.tables()).block;
            return absorb(total.rest(), total.tables(), table -> table.block != kept);
        }
        return total;
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // Shortcuts, as in sum.
    public Form<T> multiply(Form<T> left, Form<T> right) {
        if (left == zero || right == one) {
            return left;
        }
        if (right == zero || left == one) {
            return right;
        }
        if (left.isFixed() || right.isFixed()) {
            return left.isFixed() ? scale(left.rest(), right) : scale(right.rest(), left);
        }
        return split(left, right, arithmetic::multiply);
    }

    Form<T> scale(T factor, Form<T> form) {
        T rest = arithmetic.multiply(factor, form.rest());
        if (form.isFixed()) {
            return fixed(rest);
        }
        List<Form.Table<T>> tables = new ArrayList<>(form.tables().size());
        for (Form.Table<T> table : form.tables()) {
            tables.add(table(table, row -> arithmetic.multiply(factor, table.entries.get(row))));
        }
        Branches<T> branches = form.branches();
        if (branches != null) {
            branches =
                    new Branches<>(branches.block(), arithmetic.multiply(factor, branches.factor()), branches.rows());
        }
        return new Form<>(rest, tables, branches);
    }

    /** The arithmetic throws unless the divisor is clear of zero on every row. */
    @Override
    public Form<T> divide(Form<T> top, Form<T> bottom) {
        return bottom.isFixed() ? scale(quotient(one.rest(), bottom.rest()), top) : split(top, bottom, this::quotient);
    }

    private T quotient(T top, T bottom) {
        try {
            return arithmetic.divide(top, bottom);
        } catch (Unclear e) {
            throw new Unclear(e.getMessage() + ", since it has the range " + Blame.describe(arithmetic, bottom));
        }
    }

    @Override
    public Form<T> select(Form<T> test, Form<T> ifPositive, Form<T> otherwise) {
        return choose(test, ifPositive, otherwise, false);
    }

    @Override
    public Form<T> relu(Form<T> argument) {
        return choose(argument, argument, zero, true);
    }

    private Form<T> choose(Form<T> test, Form<T> ifPositive, Form<T> otherwise, boolean isRelu) {
        Sign side = side(test.range(arithmetic), isRelu);
        if (side != Sign.UNKNOWN) {
            return side == Sign.POSITIVE ? ifPositive : otherwise;
        }
        if (test.isFixed()) {
            return fixed(either(ifPositive.range(arithmetic), otherwise.range(arithmetic), isRelu));
        }
        Form.Table<T> on = Form.widest(arithmetic, test.tables());
        IntFunction<T> tests = test.byRow(arithmetic, on.block);
        IntFunction<T> above = isRelu ? tests : ifPositive.byRow(arithmetic, on.block);
        IntFunction<T> below = otherwise.byRow(arithmetic, on.block);
        Form<T> first = new Form<>(ifPositive.rest(), ifPositive.tables());
        Form<T> second = new Form<>(otherwise.rest(), otherwise.tables());
        List<T> entries = new ArrayList<>();
        List<Form<T>> rows = new ArrayList<>();
        for (int row = 0; row < on.entries.size(); row++) {
            side = side(tests.apply(row), isRelu);
            T entry = switch (side) {
                case POSITIVE -> above.apply(row);
                case NEGATIVE, ZERO -> below.apply(row);
                case UNKNOWN -> either(above.apply(row), below.apply(row), isRelu);
            };
            entries.add(entry);
            rows.add(side == Sign.UNKNOWN ? fixed(entry) : side == Sign.POSITIVE ? first : second);
        }
        Form<T> result = noting(test, tabulate(on, entries::get));
        return result.isFixed() || (first.tables().size() < 2 && second.tables().size() < 2)
                ? result
                : new Form<>(result.rest(), result.tables(), new Branches<>(on.block, one.rest(), rows));
    }

    /**
     * Which choice is right for every test in a range: positive stands for the first, and negative or zero for the second. A test
     * of 0 takes the second. For a ReLU the first is right there too, since both are 0.
     */
    private Sign side(T test, boolean isRelu) {
        Sign sign = arithmetic.sign(test);
        if (sign != Sign.UNKNOWN || !isBounded(test)) {
            return sign;
        }
        List<Rational> ends = arithmetic.ends(test);
        return ends.get(1).signum() <= 0 ? Sign.NEGATIVE : isRelu && ends.get(0).signum() >= 0 ? Sign.POSITIVE : sign;
    }

    /** Contains both choices, where the test may have either sign. A ReLU is then from 0 to the greatest test. */
    private T either(T above, T below, boolean isRelu) {
        T top = isRelu && isBounded(above)
                ? arithmetic.constant(arithmetic.ends(above).get(1))
                : above;
        return arithmetic.hull(top, below);
    }

    /** Whether its ends can be asked for. */
    boolean isBounded(T value) {
        return arithmetic.logWidth(value) < Double.POSITIVE_INFINITY;
    }

    @Override
    public Form<T> apply(Curve curve, Form<T> argument) {
        if (argument.tables().size() > 1 || flats.containsKey(curve)) {
            T range = argument.range(arithmetic);
            Optional<Form<T>> flat = flat(curve, range);
            if (flat.isPresent()) {
                return flat.get();
            }
            if (argument.tables().size() > 1 && arithmetic.logWidth(range) < 0) {
                return tangent(curve, argument, range);
            }
        }
        BinaryOperator<T> onRow =
                (x, unused) -> flat(curve, x).map(Form::rest).orElseGet(() -> arithmetic.apply(curve, x));
        return noting(argument, split(argument, zero, onRow));
    }

    @Override
    public Form<T> power(Rational base, Form<T> exponent) {
        // The rows of an exponent repeat a few values.
        Map<T, T> known = new HashMap<>();
        return base.equals(Rational.ONE)
                ? one
                : split(exponent, zero, (x, unused) -> known.computeIfAbsent(x, key -> powerOf(base, key)));
    }

    /** Where the exponent of a negative base is not one number, its parity is open too. */
    private T powerOf(Rational base, T exponent) {
        if (base.signum() >= 0 || arithmetic.logWidth(exponent) == Double.NEGATIVE_INFINITY) {
            return arithmetic.power(base, exponent);
        }
        T size = arithmetic.power(base.negate(), exponent);
        return arithmetic.hull(size, arithmetic.subtract(zero.rest(), size));
    }

    private Form<T> split(Form<T> left, Form<T> right, BinaryOperator<T> operation) {
        if (left.isFixed() && right.isFixed()) {
            return fixed(operation.apply(left.rest(), right.rest()));
        }
        List<Form.Table<T>> tables = new ArrayList<>(left.tables());
        tables.addAll(right.tables());
        Form.Table<T> on = Form.widest(arithmetic, tables);
        IntFunction<T> lefts = left.byRow(arithmetic, on.block);
        IntFunction<T> rights = right.byRow(arithmetic, on.block);
        return tabulate(on, row -> operation.apply(lefts.apply(row), rights.apply(row)));
    }

    private Form<T> tabulate(Form.Table<T> like, IntFunction<T> entry) {
        return absorb(zero.rest(), List.of(table(like, entry)), this::isLevel);
    }

    private Form<T> noting(Form<T> argument, Form<T> result) {
        Predicate<T> isWide = entry -> arithmetic.logWidth(entry) > -2;
        if (firstDoubtful == null
                && argument.tables().size() > 1
                && (isWide.test(result.rest())
                        || result.tables().stream()
                                .anyMatch(table -> table.entries.stream().anyMatch(isWide)))) {
            firstDoubtful = argument;
        }
        return result;
    }

    private Form<T> tangent(Curve curve, Form<T> argument, T range) {
        Tangent<T> tangent = Tangent.to(arithmetic, curve, range);
        Form<T> offset = new Form<>(arithmetic.subtract(argument.rest(), tangent.center()), argument.tables());
        Form<T> line = scale(tangent.slope(), offset);
        T rest = arithmetic.sum(List.of(arithmetic.apply(curve, tangent.center()), line.rest(), tangent.error()));
        double negligible = arithmetic.logWidth(rest) - NEGLIGIBLE;
        return absorb(rest, line.tables(), table -> table.logWidth(arithmetic) < negligible);
    }
}
