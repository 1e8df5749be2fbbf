package shatter.solve.fit;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shatter.Lists;
import shatter.model.Gate;
import shatter.model.RecurrentNet;
import shatter.model.Witness;
import shatter.number.Rational;
import shatter.solve.linear.ExactSimplex;

/**
 * Fits a net with one hidden layer of a few threshold units by bit operations on {@link HalfspacePatterns}. A move changes few
 * patterns, and a missing labeling can only come from a new one. A fit lists each unit's pattern, the output's truth table, the
 * labeling, and the set of all points.
 */
final class PatternFitter implements Fitter {
    private static final int LEADS = 6;

    private final RecurrentNet net;
    private final int hidden;
    private final OutputGates gates;

    PatternFitter(RecurrentNet net) {
        this.net = net;
        hidden = net.units().size() - 1;
        gates = OutputGates.of(hidden);
    }

    /** For a net of one hidden layer. Past these sizes there are too many ways to choose the patterns. */
    static boolean suits(RecurrentNet net) {
        int dimension = net.inputs().size();
        return !net.hasCut()
                && net.units().stream().allMatch(unit -> unit.gate() == Gate.THRESHOLD)
                && dimension <= HalfspacePatterns.MAX_DIMENSION
                && net.units().size() - 1 <= (dimension < 3 ? OutputGates.MAX_INPUTS : 3);
    }

    @Override
    public Domain domain() {
        return Domain.AFFINE;
    }

    @Override
    public boolean refitsEasily() {
        return true;
    }

    @Override
    public Optional<UnaryOperator<double[]>> complement() {
        return Optional.of(fit -> {
            double[] other = fit.clone();
            other[hidden] = (int) fit[hidden] ^ ((1 << (1 << hidden)) - 1);
            other[hidden + 1] = (int) fit[hidden + 1] ^ (int) fit[hidden + 2];
            return other;
        });
    }

    @Override
    public Placed at(LatticePoints lattice) {
        return new OnPatterns(lattice);
    }

    private final class OnPatterns implements Placed {
        private final LatticePoints lattice;
        private final HalfspacePatterns patterns;
        private final Map<Integer, List<Rational>> planes = new HashMap<>();

        OnPatterns(LatticePoints lattice) {
            this.lattice = lattice;
            this.patterns = new HalfspacePatterns(lattice);
        }

        @Override
        public boolean gives(double[] fit, int labels, int doubtful) {
            boolean holds = (int) fit[hidden + 1] == labels && (int) fit[hidden + 2] == patterns.all;
            for (int unit = 0; holds && unit < hidden; unit++) {
                holds = patterns.has((int) fit[unit]);
            }
            return holds;
        }

        /** Keeps all units of a lead but one, then all but two, and at last none. */
        @Override
        public double @Nullable [] find(int labels, Leads leads, int effort) {
            PatternChoice choice = new PatternChoice(patterns, gates, hidden, labels);
            int[] near = new int[hidden];
            for (int lead = 0; lead < (hidden > 3 ? LEADS : 1); lead++) {
                double[] start = leads.fits().apply(lead);
                if (start == null) {
                    continue;
                }
                Arrays.setAll(near, unit -> patterns.nearest((int) start[unit] & patterns.all));
                for (int kept = hidden - 1; kept >= Math.max(1, hidden - 2); kept--) {
                    if (keeping(choice, near, kept)) {
                        return fit(choice, labels);
                    }
                }
            }
            return choice.complete(0) ? fit(choice, labels) : null;
        }

        private boolean keeping(PatternChoice choice, int[] near, int count) {
            for (int kept = 0; kept < 1 << hidden; kept++) {
                if (Integer.bitCount(kept) == count) {
                    for (int left = kept, unit = 0; left != 0; left &= left - 1) {
                        choice.units[unit++] = near[Integer.numberOfTrailingZeros(left)];
                    }
                    if (choice.complete(count)) {
                        return true;
                    }
                }
            }
            return false;
        }

        @Override
        public double @Nullable [] findAgain(int labels, Leads leads, Placed before) {
            HalfspacePatterns earlier = ((OnPatterns) before).patterns;
            PatternChoice choice = new PatternChoice(patterns, gates, hidden, labels);
            if (hidden == 1) {
                return choice.complete(0) ? fit(choice, labels) : null;
            }
            for (int half : patterns.halves) {
                choice.units[0] = half;
                if (!earlier.has(half) && choice.complete(1)) {
                    return fit(choice, labels);
                }
            }
            return null;
        }

        private double[] fit(PatternChoice choice, int labels) {
            double[] fit = new double[hidden + 3];
            Arrays.setAll(fit, unit -> unit < hidden ? choice.units[unit] : 0);
            fit[hidden] = choice.gate;
            fit[hidden + 1] = labels;
            fit[hidden + 2] = patterns.all;
            return fit;
        }

        @Override
        public boolean isLike(Placed other) {
            return Arrays.equals(patterns.halves, ((OnPatterns) other).patterns.halves);
        }

        /** Hidden unit j is the one that the output reads in place j. */
        @Override
        public Stream<Witness> witnesses(double[] fit, int labels) {
            Rational[] numbers = new Rational[net.parameterCount()];
            Arrays.fill(numbers, Rational.ZERO);
            int[] gate = gates.weights((int) fit[hidden]);
            for (int j = 0; j < hidden; j++) {
                int unit = net.source(net.output(), j);
                List<Rational> plane = planes.computeIfAbsent((int) fit[j], this::plane);
                for (int k = 0; k < lattice.dimension(); k++) {
                    numbers[net.weightSlot(unit, k)] =
                            plane.get(net.source(unit, k) - net.units().size());
                }
                numbers[net.biasSlot(unit)] = plane.get(lattice.dimension());
                numbers[net.weightSlot(net.output(), j)] = Rational.of(gate[j]);
            }
            numbers[net.biasSlot(net.output())] = Rational.of(gate[hidden]);
            return Stream.of(new Witness(List.of(numbers)));
        }

        private List<Rational> plane(int pattern) {
            List<BigInteger[]> rows = new ArrayList<>();
            for (List<Rational> point : lattice.exact().rows()) {
                rows.add(ExactSimplex.row(
                        Lists.concat(point, List.of(Rational.ONE)), (pattern >> rows.size() & 1) != 0));
            }
            return ExactSimplex.solve(rows) instanceof ExactSimplex.Separated separated
                    ? Lists.map(separated.weights(), Rational::of)
                    : Collections.nCopies(lattice.dimension() + 1, Rational.ZERO);
        }
    }
}
