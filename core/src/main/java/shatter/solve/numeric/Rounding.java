package shatter.solve.numeric;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import shatter.Lists;
import shatter.leaves.Prefix;
import shatter.model.Witness;
import shatter.number.Rational;
import shatter.proof.Fit;
import shatter.solve.SolverContext;

/** Between a witness's exact numbers and the doubles of a search. */
public final class Rounding {
    /** The precisions to try for a witness, shortest first. */
    private static final List<Integer> BITS = List.of(6, 14, 28, 52);

    private Rounding() {}

    public static double[] approximate(List<Rational> numbers) {
        return numbers.stream().mapToDouble(Rational::approximate).toArray();
    }

    /** The nearest double with this many bits after its first. */
    public static double rounded(double value, int bits) {
        long unit = 1L << (52 - bits);
        return Double.longBitsToDouble((Double.doubleToRawLongBits(value) + unit / 2) & -unit);
    }

    public static double[] rounded(double[] values, int bits) {
        return Arrays.stream(values).map(value -> rounded(value, bits)).toArray();
    }

    /** The nearest multiple of 2^-bits. It suits a bias, which is large where the points lie far from the origin. */
    static double toPlaces(double value, int bits) {
        return Math.scalb(Math.rint(Math.scalb(value, bits)), -bits);
    }

    /** What is not finite becomes zero, and the checker will have its say. */
    public static Witness witness(double[] parameters) {
        return new Witness(Lists.of(parameters.length, slot -> {
            double value = parameters[slot];
            return value != 0 && Double.isFinite(value) ? Rational.from(value) : Rational.ZERO;
        }));
    }

    /** Of the forms of a witness, by their bits, the first that the checker accepts. */
    static Optional<Witness> shortest(SolverContext context, Prefix prefix, IntFunction<Witness> forms) {
        return BITS.stream()
                .map(forms::apply)
                .filter(witness -> context.checker().realize(prefix, new Fit(witness)) != null)
                .findFirst();
    }
}
