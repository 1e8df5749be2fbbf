package shatter.solve.fit;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import shatter.Lists;
import shatter.check.linear.Dense;
import shatter.model.Cases;
import shatter.model.Model;
import shatter.model.Witness;
import shatter.number.Rational;
import shatter.solve.numeric.Rounding;
import shatter.solve.tree.TreeSearch;

/**
 * A class that has {@link Cases}, as the greatest over the options for label 1 of the least of their forms. A fit lists a case's
 * unknowns, its number, and then 1, or -1 for the complement of what those give.
 */
public final class CaseSurface extends Surface {
    final Model model;
    final Cases cases;
    private final int dimension;
    private final int width;
    private final int unknowns;

    /** By case and form: each unit's factor. */
    private final double[][][] factors;

    private final long[][] options;
    private final double[] sums;
    private final double[] values;

    public CaseSurface(Model model, Cases cases, int dimension, int effort) {
        super(effort);
        this.model = model;
        this.cases = cases;
        this.dimension = dimension;
        width = featuresOf(Rational.ONE).size();
        unknowns = cases.units() * width + (cases.all().get(0).forms().get(0).constant() ? 1 : 0);
        factors = cases.all().stream()
                .map(each -> each.forms().stream()
                        .map(form -> form.factors().stream()
                                .mapToDouble(factor -> factor)
                                .toArray())
                        .toArray(double[][]::new))
                .toArray(double[][][]::new);
        options = cases.all().stream()
                .map(each -> each.ones().stream().mapToLong(option -> option).toArray())
                .toArray(long[][]::new);
        sums = new double[cases.units()];
        values = new double[cases.forms()];
    }

    private List<Rational> featuresOf(Rational coordinate) {
        return cases.unit().features(Collections.nCopies(dimension, coordinate));
    }

    @Override
    public Placed at(LatticePoints lattice) {
        return new OnTrees(this, lattice);
    }

    private int caseOf(double[] fit) {
        return (int) fit[unknowns];
    }

    boolean isComplement(double[] fit) {
        return fit[unknowns + 1] < 0;
    }

    /** Scaled to the size that random starts have. */
    double[] fit(int index, double[] found) {
        double largest = Dense.largest(found);
        double[] fit = new double[unknowns + 2];
        Arrays.setAll(fit, slot -> slot < unknowns ? Math.scalb(found[slot], 2 - Math.getExponent(largest)) : 1);
        fit[unknowns] = index;
        return fit;
    }

    /** For an oriented unit, one more row asks for a negative last weight. */
    TreeSearch treeSearch(int index, double[][] features) {
        double[][] rows =
                Arrays.copyOf(features, features.length + (cases.unit().isOriented() ? 1 : 0));
        if (rows.length > features.length) {
            rows[features.length] = new double[width];
            rows[features.length][width - 1] = -1;
        }
        return new TreeSearch(cases, index, rows);
    }

    @Override
    public Domain domain() {
        return cases.unit().isOriented() ? Domain.SHIFTABLE : Domain.AFFINE;
    }

    @Override
    double[] features(double[] point, int radius) {
        return Rounding.approximate(cases.unit().features(Lists.of(dimension, j -> Rational.from(point[j]))));
    }

    @Override
    double value(double[] fit, double[] features, double @Nullable [] gradient) {
        int units = sums.length;
        for (int unit = 0; unit < units; unit++) {
            double sum = 0;
            for (int t = 0; t < width; t++) {
                sum += fit[unit * width + t] * features[t];
            }
            sums[unit] = sum;
        }
        double[][] forms = factors[caseOf(fit)];
        for (int form = 0; form < forms.length; form++) {
            double value = units * width < unknowns ? fit[unknowns - 1] : 0;
            for (int unit = 0; unit < units; unit++) {
                value += forms[form][unit] * sums[unit];
            }
            values[form] = value;
        }
        int deciding = -1;
        for (long option : options[caseOf(fit)]) {
            int least = Long.numberOfTrailingZeros(option);
            for (long left = option & (option - 1); left != 0; left &= left - 1) {
                int form = Long.numberOfTrailingZeros(left);
                least = values[form] < values[least] ? form : least;
            }
            deciding = deciding < 0 || values[least] > values[deciding] ? least : deciding;
        }
        double sign = fit[unknowns + 1];
        if (gradient != null) {
            Arrays.fill(gradient, 0);
            gradient[unknowns - 1] = sign;
            for (int slot = 0; slot < units * width; slot++) {
                gradient[slot] = sign * forms[deciding][slot / width] * features[slot % width];
            }
        }
        return sign * values[deciding];
    }

    @Override
    double[] start(double[][] features, RandomGenerator random) {
        double[] fit = new double[unknowns + 2];
        fit[unknowns - 1] = random.nextGaussian() / 4;
        fit[unknowns] = random.nextInt(factors.length);
        fit[unknowns + 1] = 1;
        for (int unit = 0; unit < sums.length; unit++) {
            redraw(fit, unit, features, random);
        }
        return fit;
    }

    @Override
    void vary(double[] fit, double[][] features, RandomGenerator random) {
        redraw(fit, random.nextInt(sums.length), features, random);
    }

    /** The unit's boundary goes through one of the points. The first feature is the constant. */
    private void redraw(double[] fit, int unit, double[][] features, RandomGenerator random) {
        double[] through = features[random.nextInt(features.length)];
        fit[unit * width] = 0;
        for (int t = 1; t < width; t++) {
            int slot = unit * width + t;
            fit[slot] = Math.min(ceiling(slot), 2 * random.nextGaussian());
            fit[unit * width] -= fit[slot] * through[t];
        }
    }

    @Override
    double ceiling(int slot) {
        boolean negative = cases.unit().isOriented() && slot < sums.length * width && slot % width == width - 1;
        return negative ? -0x1p-10 : Double.POSITIVE_INFINITY;
    }

    @Override
    public Optional<UnaryOperator<double[]>> complement() {
        return cases.mirrored() ? negating(unknowns + 1) : Optional.empty();
    }

    /** For a fit that is no complement. Each feature is homogeneous, so it scales by one factor at every point. */
    @Override
    Witness witness(double[] fit, int radius, int bits) {
        List<Rational> near = featuresOf(Rational.ONE);
        List<Rational> far = featuresOf(Rational.of(radius));
        Rational scale = far.get(width - 1).divide(near.get(width - 1));
        return cases.all().get(caseOf(fit)).witness().apply(Lists.of(unknowns, slot -> {
            Rational weight = Rational.from(fit[slot]).multiply(scale);
            return slot < sums.length * width
                    ? weight.multiply(near.get(slot % width)).divide(far.get(slot % width))
                    : weight;
        }));
    }
}
