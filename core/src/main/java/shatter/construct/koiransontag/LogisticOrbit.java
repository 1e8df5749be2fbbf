package shatter.construct.koiransontag;

import java.math.BigInteger;
import java.util.List;
import shatter.construct.net.NetBuilder;
import shatter.construct.net.Value;
import shatter.model.Gate;
import shatter.number.Rational;
import shatter.space.Labeling;

/** Lemma 2: a start from which the map 4x(1 - x) falls above or below 1/2 as some labels say, and a net that iterates it. */
final class LogisticOrbit {
    /** Up to this many labels, doubles carry all the bits that are kept. */
    private static final int SHORT = 22;

    private LogisticOrbit() {}

    /** Units x_i, p_i and q_i. Iterate j is in x_i at time 2j, and x_i is 0 at odd times. */
    static void add(NetBuilder net, int i, List<Integer> points) {
        net.unit("p" + i, Gate.LINEAR).from("x" + i, -1).bias(Rational.ONE);
        net.unit("q" + i, Gate.LINEAR).from("x" + i, 4);
        NetBuilder.Unit x = net.product("x" + i, "p" + i, "q" + i).initial(Value.of(points, LogisticOrbit::start));
        for (int j = 0; j < points.size(); j++) {
            // With m stages to come, the orbit keeps this far from 1/2, and this far from 0 and 1.
            long m = points.size() - 1L - j;
            Rational gap = Rational.powerOfTwo(-m - 2);
            Rational edge = Rational.of(m + 2, 2 * m + 2).round(40).shift(-2 * m - 2);
            Rational below = Rational.HALF.subtract(gap);
            x.visits(points.get(j), 2 * j, edge, below, Rational.HALF.add(gap), Rational.ONE.subtract(edge));
        }
    }

    /** The precision that tells a chain's ends from 1, or 0 if doubles do. */
    static int bits(int labels) {
        return labels < 16 ? 0 : 2 * labels + 64;
    }

    /** Runs the map backwards from 1/2, taking the larger root for label 1, and keeps two bits a label and two more. */
    static Rational start(Labeling labels) {
        int kept = 2 * labels.size() + 2;
        if (labels.size() <= SHORT) {
            double x = 0.5;
            for (int j = labels.size() - 1; j >= 0; j--) {
                x = (1 + (labels.get(j) ? 1 : -1) * Math.sqrt(1 - x)) / 2;
            }
            return Rational.of(Math.round(Math.scalb(x, kept))).shift(-kept);
        }
        int scale = kept + 16;
        BigInteger one = BigInteger.ONE.shiftLeft(scale);
        BigInteger x = one.shiftRight(1);
        for (int j = labels.size() - 1; j >= 0; j--) {
            BigInteger root = one.subtract(x).shiftLeft(scale).sqrt();
            x = (labels.get(j) ? one.add(root) : one.subtract(root)).shiftRight(1);
        }
        return Rational.of(x).shift(-scale).round(kept);
    }
}
