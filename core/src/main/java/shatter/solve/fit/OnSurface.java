package shatter.solve.fit;

import java.util.Arrays;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shatter.model.Witness;
import shatter.solve.numeric.Rounding;

/** A {@link Surface} on given points, where fits are sought by local searches from leads and from random starts. */
abstract class OnSurface implements Fitter.Placed {
    private static final int TRIES = 32;
    private static final int TRIES_AGAIN = 4;

    private static final int DRAWS = 32;

    final Surface surface;
    final LatticePoints lattice;
    final double[][] features;

    OnSurface(Surface surface, LatticePoints lattice) {
        this.surface = surface;
        this.lattice = lattice;
        features = lattice.scaled();
        Arrays.setAll(features, point -> surface.features(features[point], lattice.radius()));
    }

    /** The local search, which moves a fit until it gives the labels, or gives up. */
    abstract double @Nullable [] from(double[] start, int labels, RandomGenerator random);

    final double margin(double[] fit, int labels, int point) {
        double value = surface.value(fit, features[point], null);
        return (labels >> point & 1) != 0 ? value : -value;
    }

    /** Which of some points get the wrong label. It stops once they are more than allowed. */
    final int wrong(double[] fit, int labels, int among, int allowed) {
        int wrong = 0;
        for (int left = among; left != 0 && Integer.bitCount(wrong) <= allowed; left &= left - 1) {
            int point = Integer.numberOfTrailingZeros(left);
            wrong |= margin(fit, labels, point) > Surface.CLEAR ? 0 : 1 << point;
        }
        return wrong;
    }

    @Override
    public final boolean gives(double[] fit, int labels, int doubtful) {
        return wrong(fit, labels, doubtful, 0) == 0;
    }

    @Override
    public double @Nullable [] find(int labels, Fitter.Leads leads, int effort) {
        return tryOften(labels, leads, TRIES * effort * surface.effort);
    }

    @Override
    public double @Nullable [] findAgain(int labels, Fitter.Leads leads, Fitter.Placed before) {
        return tryOften(labels, leads, TRIES_AGAIN * surface.effort);
    }

    final double @Nullable [] tryOften(int labels, Fitter.Leads leads, int tries) {
        RandomGenerator random = leads.random();
        for (int attempt = 0; attempt < tries; attempt++) {
            double[] lead = attempt % 4 == 3 ? null : leads.fits().apply(attempt);
            double[] start = lead == null
                    ? surface.start(features, random)
                    : attempt % 4 == 2 ? surface.varied(lead, features, random) : lead;
            for (int draw = 0; draw < DRAWS && !surface.isPromising(start, features, labels); draw++) {
                start = lead == null || draw > DRAWS / 2
                        ? surface.start(features, random)
                        : surface.varied(lead, features, random);
            }
            double[] found = from(start, labels, random);
            if (found != null) {
                return found;
            }
        }
        return null;
    }

    @Override
    public Stream<Witness> witnesses(double[] fit, int labels) {
        return Stream.of(7, 14, 28, 52).mapMulti((bits, out) -> {
            double[] shorter = fit.clone();
            Arrays.setAll(shorter, slot -> surface.isDiscrete(slot) ? fit[slot] : Rounding.rounded(fit[slot], bits));
            if (gives(shorter, labels, lattice.all())) {
                out.accept(surface.witness(shorter, lattice.radius(), Math.min(52, bits + 3)));
            }
        });
    }
}
