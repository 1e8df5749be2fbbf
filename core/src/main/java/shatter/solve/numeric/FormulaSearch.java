package shatter.solve.numeric;

import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import shatter.InputException;
import shatter.Lists;
import shatter.check.linear.Dense;
import shatter.leaves.Prefix;
import shatter.model.Activations;
import shatter.model.FormulaModel;
import shatter.model.Gate;
import shatter.model.Witness;
import shatter.number.Algebra;
import shatter.number.Rational;
import shatter.solve.SolverContext;
import shatter.solve.Vectors;

/**
 * Looks for a formula's parameters: by random draws if they are few, and then by descent. Where the formula allows it, both work
 * on points that a power of two has brought to about size 1.
 */
public final class FormulaSearch extends Restarts {
    /** Descent keeps the formula's steps for each point. */
    private static final long MAX_STEPS = 4_000_000;

    private static final Rational GAIN = Rational.of(64);
    private static final int DRAWS = 8192;
    private static final int DRAWS_FOR_ZEROS = 16;

    /** Doubles may see a zero in every draw where the checker climbs to its ceiling and sees no sign. */
    private static final int MAX_REFUSED = 8;

    private final FormulaModel formula;
    private final FormulaRun run;
    private final double scale;
    private final List<double[]> points;
    private final boolean oftenZero;

    public FormulaSearch(FormulaModel formula, SolverContext context) {
        super(context);
        this.formula = formula;
        run = new FormulaRun(formula);
        long most = MAX_STEPS / run.tape.size();
        if (context.points().size() > most) {
            throw new InputException("descent takes this formula on %,d points at most", most);
        }
        int twos = Math.getExponent(context.points().rows().stream()
                .mapToDouble(point -> Dense.largest(Rounding.approximate(point)))
                .max()
                .orElseThrow());
        scale = run.units.isScalable() && Math.abs(twos) < Double.MAX_EXPONENT ? Math.scalb(1.0, twos) : 1;
        points = Lists.map(context.points().rows(), point -> Rounding.approximate(small(point)));
        Random random = new Random(0);
        long zeros = Stream.generate(() -> run.draw(random))
                .limit(DRAWS_FOR_ZEROS)
                .filter(fit -> points.stream().anyMatch(point -> run.value(fit, point, null) == 0))
                .count();
        oftenZero = zeros > DRAWS_FOR_ZEROS / 2;
    }

    private List<Rational> small(List<Rational> point) {
        return Vectors.scale(point, Rational.from(1 / scale));
    }

    @Override
    double[] start(Random random) {
        return run.draw(random);
    }

    @Override
    boolean hasJumps() {
        return oftenZero || run.tape.hasJumps();
    }

    /**
     * Descent wants a fixed margin. An output f that stops at zero never has one for label 0, but f + threshold(f) - 3/4 has. One that the
     * parameters cannot enlarge, as for a disc, may have only a thin one, and is enlarged here.
     */
    @Override
    Tape.Step output(Algebra<Tape.Step> algebra, List<Tape.Step> parameters, List<Rational> point) {
        Tape.Step f = formula.at(algebra, parameters, algebra.constants(small(point)));
        if (oftenZero) {
            Tape.Step threshold = Activations.apply(algebra, Gate.THRESHOLD, f);
            return algebra.sum(List.of(f, threshold, algebra.constant(Rational.of(-3, 4))));
        }
        return run.units.hasFreeSize() ? f : algebra.multiply(f, algebra.constant(GAIN));
    }

    @Override
    Witness witness(double[] fit) {
        return Rounding.witness(scale == 1 ? fit : run.units.enlarged(fit, scale));
    }

    @Override
    public Optional<Witness> full(Prefix prefix, int level) {
        Random random = random(context.seed(), prefix);
        Optional<Witness> found = run.suitsDrawing() ? drawn(prefix, level, random) : Optional.empty();
        // Descent has no slope to follow between the jumps of a formula, where a lucky draw may still do.
        return found.or(() -> descend(prefix, level, random))
                .or(() -> run.tape.hasJumps() ? drawn(prefix, level, random) : Optional.empty());
    }

    private Optional<Witness> drawn(Prefix prefix, int level, Random random) {
        return Stream.generate(() -> run.draw(random))
                .limit((long) DRAWS * context.effort())
                .filter(fit -> gives(fit, prefix))
                .limit(MAX_REFUSED)
                .flatMap(fit -> accepted(prefix, level, fit).stream())
                .findFirst();
    }

    private boolean gives(double[] fit, Prefix prefix) {
        for (int point = prefix.depth() - 1; point >= 0; point--) {
            double value = run.value(fit, points.get(point), null);
            if (!(prefix.get(point) ? value > 0 : value <= 0)) {
                return false;
            }
        }
        return true;
    }
}
