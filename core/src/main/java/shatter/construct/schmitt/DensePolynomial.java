package shatter.construct.schmitt;

import com.google.auto.service.AutoService;
import java.util.Collections;
import java.util.List;
import shatter.InputException;
import shatter.Lists;
import shatter.construct.Arguments;
import shatter.construct.Construction;
import shatter.construct.Parameter;
import shatter.construct.Recipe;
import shatter.construct.Theorem;
import shatter.model.Block;
import shatter.model.PolynomialThreshold;
import shatter.number.Rational;
import shatter.solve.Vectors;
import shatter.space.Points;
import shatter.space.Positions;

/** Polynomials of degree d take any values on the natural points with coordinate sum at most d, so they shatter them. */
@AutoService(Construction.class)
public final class DensePolynomial extends Theorem {
    private static final int MAX_POINTS = 256;

    public DensePolynomial() {
        super(
                "polynomial",
                "Ben-David and Lindenbaum, quoted by Schmitt",
                List.of(Parameter.integer("n", "variables"), Parameter.integer("degree", "the highest degree")));
    }

    @Override
    public Recipe build(Arguments arguments) {
        int n = arguments.integer("n", 1, MAX_POINTS - 1);
        PolynomialThreshold model = new PolynomialThreshold(arguments.integer("degree", 0, 100), true);
        if (model.weights(n) > MAX_POINTS) {
            throw new InputException("polynomial is limited to C(n + degree, degree) <= %d points", MAX_POINTS);
        }
        Points points = new Points(lattice(n, model.degree()));
        List<Integer> all = Positions.upTo(points.size());
        List<List<Rational>> dual = Vectors.dualBasis(Lists.map(points.rows(), model::features));
        Rational scale = Rational.of(Rational.commonDenominator(dual.stream().flatMap(List::stream)));
        // The weights are the sum of the dual vectors, each with the sign of its label.
        List<Rational> constant = Lists.map(
                all,
                j -> Rational.sum(Lists.map(dual, row -> row.get(j).multiply(scale)))
                        .negate());
        Block weights = Block.affine(all, all, constant, Lists.map(dual, row -> Vectors.scale(row, scale.shift(1))));
        return new Slots().block(all, all.size(), weights.values()).recipe(model, points);
    }

    private static List<List<Rational>> lattice(int n, int sum) {
        if (n == 0 || sum == 0) {
            return List.of(Collections.nCopies(n, Rational.ZERO));
        }
        return Lists.flatMap(
                Positions.upTo(sum + 1),
                first -> Lists.map(
                        lattice(n - 1, sum - first), rest -> Lists.concat(List.of(Rational.of(first)), rest)));
    }
}
