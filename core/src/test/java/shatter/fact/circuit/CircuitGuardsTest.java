package shatter.fact.circuit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static shatter.leaves.Branches.branch;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import shatter.Given;
import shatter.check.Outcome;
import shatter.model.Block;
import shatter.model.PolynomialThreshold;
import shatter.model.Problem;
import shatter.model.Witness;
import shatter.number.Algebra;
import shatter.number.Precision;
import shatter.number.Rational;
import shatter.number.Real;
import shatter.number.RealArithmetic;
import shatter.number.Unclear;
import shatter.space.Labeling;
import shatter.space.Points;

/** The circuit's rewrites against plain arithmetic, and the tables against a rule that gives each outcome. */
class CircuitGuardsTest {
    private static final RealArithmetic EXACT = new RealArithmetic(4096);

    /** Thresholds are common, since most rewrites are about them. */
    private static <T> T operate(Algebra<T> algebra, int operation, T a, T b, T c) {
        T zero = algebra.constant(Rational.ZERO);
        T two = algebra.constant(Rational.of(2));
        return switch (operation) {
            case 0 -> algebra.add(a, b);
            case 1 -> algebra.sum(List.of(a, b, c));
            case 2 -> algebra.multiply(a, b);
            case 3 -> algebra.select(a, b, c);
            case 4 -> algebra.divide(a, algebra.select(b, two, algebra.constant(Rational.ONE)));
            case 5 -> algebra.divide(a, two);
            default -> algebra.select(a, two, zero);
        };
    }

    private static Real value(Node node, List<Rational> parameters) {
        return node.is(Node.Kind.PARAMETER)
                ? parameters.get(node.owner)
                : node.operation.apply(EXACT, operand -> value(operand, parameters));
    }

    @Test
    void everyRewriteIsAnIdentity() {
        Random random = new Random(5);
        for (int trial = 0; trial < 400; trial++) {
            UnfoldedModelBuilder builder = new UnfoldedModelBuilder();
            List<Rational> parameters =
                    random.ints(3, -2, 3).mapToObj(Rational::of).toList();
            List<Node> nodes = new ArrayList<>(builder.constants(Given.numbers("0 1 -3")));
            List<Real> truths = new ArrayList<>(Given.numbers("0 1 -3"));
            IntStream.range(0, 3).forEach(block -> nodes.add(builder.parameter(block, 0)));
            truths.addAll(parameters);
            for (int step = 0; step < 8; step++) {
                int operation = random.nextInt(8);
                int[] of = random.ints(3, 0, nodes.size()).toArray();
                Node node = operate(builder, operation, nodes.get(of[0]), nodes.get(of[1]), nodes.get(of[2]));
                Real truth = operate(EXACT, operation, truths.get(of[0]), truths.get(of[1]), truths.get(of[2]));
                assertThat(value(node, parameters)).isEqualTo(truth);
                nodes.add(node);
                truths.add(truth);
            }
        }
    }

    @Test
    void aDivisorThatMayBeZeroIsRefused() {
        UnfoldedModelBuilder builder = new UnfoldedModelBuilder();
        Node x = builder.parameter(0, 0);
        Node zero = builder.constant(Rational.ZERO);
        for (Node divisor : List.of(x, zero, builder.select(x, builder.constant(Rational.ONE), zero))) {
            assertThatThrownBy(() -> builder.divide(zero, divisor)).isInstanceOf(Unclear.class);
        }
    }

    /** A weight for each axis, which has the sign of that point's label. But the first and the last point always get 1. */
    private static FamilyChecker onAxes(int points, int blockSize) {
        List<Block> blocks = IntStream.iterate(0, first -> first < points, first -> first + blockSize)
                .mapToObj(first -> new Block(
                        Block.run(first, blockSize),
                        Block.run(first, blockSize),
                        labels -> IntStream.range(0, blockSize)
                                .mapToObj(i -> Rational.of(labels.get(i) || (first + i) % (points - 1) == 0 ? 1 : -1))
                                .toList()))
                .toList();
        return FamilyChecker.of(
                new Problem(
                        new PolynomialThreshold(1, false),
                        Points.of(points, points, (i, j) -> Rational.of(i.equals(j) ? 1 : 0))),
                new Family.Blocked(new Witness(Collections.nCopies(points, Rational.ZERO)), blocks),
                Precision.DEFAULT,
                1L << points);
    }

    @Test
    void eachBatchOfTheTablesCountsItsOwnLeaves() {
        FamilyChecker checker = onAxes(14, 2);
        for (int batch = 0; batch < 4; batch++) {
            Stretch stretch = checker.lookUp(4096L * batch, 1 << 14, outcome -> true);
            int realized = batch < 2 ? 0 : 2048;
            assertThat(List.of(stretch.realized(), stretch.rejected())).containsExactly(realized, 4096 - realized);
        }
        assertThat(checker.lookUp(8193, 1 << 14, Outcome.REALIZED::equals).end())
                .isEqualTo(8194);
        assertThat(checker.lookUp(8194, 1 << 14, Outcome.REJECTED::equals).end())
                .isEqualTo(8195);
        Stretch part = checker.lookUp(8193, 8196, outcome -> true);
        assertThat(List.of(part.realized(), part.rejected())).containsExactly(2, 1);
    }

    @Test
    void aJudgementCoversItsOwnLeafAlone() {
        Judgement judgement = onAxes(4, 2).check(new Labeling("1011"));
        assertThat(judgement.covers(branch("1011"), 4)).isTrue();
        assertThat(judgement.covers(branch("1011"), 3)).isFalse();
        assertThat(judgement.covers(branch("1010"), 4)).isFalse();
    }

    @Test
    void aBlockThatIsTooLargeToRememberIsAskedForEachLabeling() {
        FamilyChecker checker = onAxes(40, 40);
        Random random = new Random(1);
        for (int trial = 0; trial < 12; trial++) {
            Labeling labeling = Labeling.of(40, i -> random.nextBoolean());
            assertThat(checker.check(labeling).outcome())
                    .isEqualTo(labeling.get(0) && labeling.get(39) ? Outcome.REALIZED : Outcome.REJECTED);
        }
    }
}
