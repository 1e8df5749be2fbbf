package shatter.solve.linear;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import shatter.Lists;
import shatter.leaves.Branch;
import shatter.leaves.Prefix;
import shatter.model.FormulaModel;
import shatter.model.LinearFormula;
import shatter.model.Witness;
import shatter.number.Rational;
import shatter.proof.Fit;
import shatter.proof.Proposal;
import shatter.proof.Refutation;
import shatter.solve.Solver;
import shatter.solve.Vectors;
import shatter.solve.numeric.Rounding;
import shatter.space.Labeling;
import shatter.space.Points;

/**
 * Decides a formula that is linear in its parameters, as half-spaces through the origin on its features. The term without a parameter
 * gets a weight too. Row 0 demands that this is positive, and point i is row i + 1.
 *
 * <p>Half-spaces separate strictly, but a formula gives zero the label 0. That matters only where rows of label 0 cancel among
 * themselves. The {@link ExactSimplex} then takes over, and lets those rows be zero.
 */
public final class LinearFormulaSolver implements Solver {
    private final boolean hasOffset;
    private final RowSolver rows;

    private LinearFormulaSolver(List<List<Rational>> rows) {
        this.rows = new RowSolver(rows);
        hasOffset =
                rows.stream().skip(1).anyMatch(row -> row.get(row.size() - 1).signum() != 0);
    }

    /** Empty unless the formula has exact features on all the points. */
    public static Optional<Solver> of(FormulaModel formula, Points points) {
        int last = formula.parameters().size();
        List<List<Rational>> rows = new ArrayList<>(List.of(Lists.of(last + 1, j -> Rational.of(j == last ? 1 : 0))));
        for (List<Rational> point : points.rows()) {
            Optional<List<Rational>> features = LinearFormula.features(formula, point);
            if (features.isEmpty()) {
                return Optional.empty();
            }
            rows.add(features.get());
        }
        return Optional.of(new LinearFormulaSolver(rows));
    }

    @Override
    public Proposal propose(Prefix prefix, int level) {
        Branch labels = Branch.of(Labeling.of(prefix.depth() + 1, row -> row == 0 || prefix.get(row - 1)));
        Proposal found = rows.solve(labels, used -> true);
        if (found instanceof Refutation refutation
                && refutation.points().stream().noneMatch(labels::get)) {
            found = rows.solver.exactly(labels, labels::get);
        }
        if (found instanceof Refutation.Multipliers byRow) {
            SortedMap<Integer, Rational> byPoint = new TreeMap<>();
            byRow.byPoint().tailMap(1).forEach((row, multiplier) -> byPoint.put(row - 1, multiplier));
            return new Refutation.Multipliers(byPoint);
        }
        return found instanceof Fit fit ? parameters(fit.witness().parameters()) : found;
    }

    private Fit parameters(List<Rational> weights) {
        List<Rational> own = weights.subList(0, weights.size() - 1);
        Rational unit = own.stream()
                .map(Rational::abs)
                .filter(size -> !hasOffset && size.signum() > 0)
                .max(Rational::compareTo)
                .orElse(weights.get(own.size()));
        return new Fit(new Witness(Vectors.scale(own, Rational.ONE.divide(unit))));
    }

    @Override
    public Stream<Proposal> simpler(Proposal witness) {
        return witness instanceof Fit fit
                ? Stream.of(0, 2, 6, 14, 28)
                        .map(bits -> new Fit(Rounding.witness(fit.witness().parameters().stream()
                                .mapToDouble(x -> Rounding.rounded(x.approximate(), bits))
                                .toArray())))
                : Stream.empty();
    }
}
