package shatter.theory;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import shatter.Lists;
import shatter.bound.Bound;
import shatter.bound.CountBound;
import shatter.bound.Overcount;
import shatter.model.FormulaModel;
import shatter.number.Algebra;
import shatter.number.Curve;
import shatter.number.Rational;
import shatter.number.Unclear;
import shatter.theory.PieceCount.Stage;

/** Bounds for a formula that is, piece by piece, a quotient of polynomials in its parameters. docs/bounds.md has the arguments. */
record FormulaTheory(FormulaModel model) implements Theory {
    @Override
    public List<Bound> upperBounds(int dimension) {
        return Lists.concat(byParameters(), byInputs().stream().toList());
    }

    /** A formula that is linear in its inputs gives half-spaces, whatever it does with its parameters. */
    private Optional<Bound> byInputs() {
        try {
            Value output = new Degrees().of(slot -> false, Value.VARIABLE);
            boolean shifted = output.least == 0;
            Bound bound = Bound.argued(
                    model.inputs() + (shifted ? 1L : 0L), "the linearity in the inputs", shifted ? "n + 1" : "n");
            return Optional.of(bound).filter(unused -> output.isAffine());
        } catch (Unclear e) {
            return Optional.empty();
        }
    }

    private List<Bound> byParameters() {
        int parameters = model.parameters().size();
        Degrees degrees = new Degrees();
        Value output;
        try {
            output = degrees.of(slot -> true, Value.NUMBER);
        } catch (Unclear e) {
            return List.of();
        }

        if (parameters == 0 || output.isAffine()) {
            return List.of(Bound.argued(parameters, "the linearity in the parameters", "w"));
        }
        degrees.test(output);
        List<Bound> bounds = new ArrayList<>();
        new CountBound(
                        CountBound.product(degrees.stages.values()),
                        "Warren's theorem",
                        "the product over stages of (11 d max(ms, w) / w)^w")
                .bound()
                .ifPresent(bounds::add);
        if (output.isPolynomial() && parameters <= 2) {
            IntStream.range(0, parameters).forEach(slot -> byRoots(slot).ifPresent(bounds::add));
        }
        return bounds;
    }

    /**
     * As one parameter grows, a polynomial of degree d changes a point's label at most d times. A power of the other, as a factor of the
     * whole, gives those labelings, the ones of the negated polynomials, or all zeros.
     */
    private Optional<Bound> byRoots(int slot) {
        long degree = new Degrees().of(each -> each == slot, Value.NUMBER).top;
        Value other = new Degrees().of(each -> each != slot, Value.NUMBER);
        CountBound count = new CountBound(
                s -> Overcount.of(s).times(degree).plus(1).times(2).plus(1),
                "the roots of polynomials",
                "2(" + degree + "s + 1) + 1");
        return other.least == other.top ? count.bound() : Optional.empty();
    }

    /**
     * Once the tests of all stages before this one have their outcomes at a point, the value there is one quotient of polynomials in the
     * parameters, wherever it is defined.
     *
     * @param top at least the degree of the numerator, and {@code bottom} that of the denominator
     * @param least at most the degree of any term of the numerator, if the denominator is a number
     */
    private record Value(int stage, long top, long bottom, long least) {
        /** So that no degree overflows. */
        private static final long MOST = 1L << 40;

        static final Value NUMBER = new Value(0, 0, 0, 0);
        static final Value VARIABLE = new Value(0, 1, 0, 1);

        /** It has no term, so that any least degree is right. */
        static final Value ZERO = new Value(0, 0, 0, MOST);

        Value {
            if (top + bottom > MOST) {
                throw new Unclear("the degree is too high");
            }
            least = Math.min(least, MOST);
        }

        boolean isPolynomial() {
            return stage == 0 && bottom == 0;
        }

        boolean isAffine() {
            return isPolynomial() && top <= 1;
        }
    }

    private final class Degrees implements Algebra<Value> {
        /** The degree of each is at least that of each test's numerator times its denominator, which has the test's sign. */
        private final SortedMap<Integer, Stage> stages = new TreeMap<>();

        /** The output's, in some of the parameters. The others count as numbers. */
        Value of(IntPredicate varies, Value input) {
            List<Value> parameters =
                    Lists.of(model.parameters().size(), slot -> varies.test(slot) ? Value.VARIABLE : Value.NUMBER);
            return model.at(this, parameters, Collections.nCopies(model.inputs(), input));
        }

        /** Counts a test for each point, and returns the first stage that knows its outcome. One of degree 0 has no choice. */
        int test(Value value) {
            if (value.top + value.bottom == 0) {
                return value.stage;
            }
            stages.merge(
                    value.stage,
                    new Stage(1, model.parameters().size(), value.top + value.bottom),
                    (a, b) -> new Stage(a.tests() + b.tests(), a.variables(), Math.max(a.degree(), b.degree())));
            return value.stage + 1;
        }

        @Override
        public Value constant(Rational value) {
            return value.signum() == 0 ? Value.ZERO : Value.NUMBER;
        }

        @Override
        public Value sum(List<Value> terms) {
            Value sum = Value.ZERO;
            for (Value term : terms) {
                long top = Math.max(sum.top + term.bottom, term.top + sum.bottom);
                sum = new Value(
                        Math.max(sum.stage, term.stage),
                        top,
                        sum.bottom + term.bottom,
                        Math.min(sum.least, term.least));
            }
            return sum;
        }

        @Override
        public Value multiply(Value a, Value b) {
            return a.equals(Value.ZERO) || b.equals(Value.ZERO)
                    ? Value.ZERO
                    : new Value(Math.max(a.stage, b.stage), a.top + b.top, a.bottom + b.bottom, a.least + b.least);
        }

        @Override
        public Value divide(Value top, Value bottom) {
            return multiply(top, new Value(bottom.stage, /* top= */ bottom.bottom, /* bottom= */ bottom.top, 0));
        }

        @Override
        public Value select(Value test, Value a, Value b) {
            return new Value(
                    Math.max(test(test), Math.max(a.stage, b.stage)),
                    Math.max(a.top, b.top),
                    Math.max(a.bottom, b.bottom),
                    Math.min(a.least, b.least));
        }

        @Override
        public Value apply(Curve curve, Value argument) {
            if (argument.top + argument.bottom > 0) {
                throw new Unclear("a curve depends on a variable");
            }
            return new Value(argument.stage, 0, 0, 0);
        }

        @Override
        public Value power(Rational base, Value exponent) {
            return apply(Curve.EXP, exponent);
        }
    }
}
