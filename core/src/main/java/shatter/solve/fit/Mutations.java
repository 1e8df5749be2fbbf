package shatter.solve.fit;

import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** For a surface with jumps, which has no useful slopes: keeps each random change that gets no more points wrong. */
final class Mutations extends OnSurface {
    private static final int STEPS = 600;
    private static final int DRIFT_ONE_IN = 4;

    Mutations(Surface surface, LatticePoints lattice) {
        super(surface, lattice);
    }

    @Override
    double @Nullable [] from(double[] start, int labels, RandomGenerator random) {
        int all = lattice.all();
        double[] fit = start;
        int wrong = wrong(fit, labels, all, features.length);
        for (int step = 0; wrong != 0 && step < STEPS; step++) {
            double[] next = step % DRIFT_ONE_IN == 0
                    ? surface.varied(fit, features, random)
                    : surface.nudged(fit, features, anyOf(wrong, random), random);
            // Most changes mend nothing. The few that do may then break as many points.
            int still = wrong(next, labels, wrong, features.length);
            if (still == wrong && step % DRIFT_ONE_IN != 0) {
                continue;
            }
            int allowed = Integer.bitCount(wrong) - Integer.bitCount(still);
            int broken = wrong(next, labels, all & ~wrong, allowed);
            if (Integer.bitCount(broken) <= allowed) {
                fit = next;
                wrong = still | broken;
            }
        }
        return wrong == 0 ? fit : null;
    }

    private static int anyOf(int points, RandomGenerator random) {
        int left = points;
        for (int skipped = random.nextInt(Integer.bitCount(points)); skipped > 0; skipped--) {
            left &= left - 1;
        }
        return Integer.numberOfTrailingZeros(left);
    }
}
