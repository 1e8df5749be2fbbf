package shatter.fact;

import static org.assertj.core.api.Assertions.assertThat;
import static shatter.leaves.Branches.branch;
import static shatter.search.Searches.*;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shatter.catalog.ClassDefinition;
import shatter.check.Checker;
import shatter.check.EntryChecker;
import shatter.check.Outcome;
import shatter.leaves.Branch;
import shatter.model.Problem;
import shatter.number.Precision;
import shatter.number.Rational;
import shatter.solve.Solver;
import shatter.solve.SolverContext;
import shatter.space.Labeling;
import shatter.space.Points;

/** The search's fast checks against exact arithmetic, and against proposals that are wrong. */
class PrefixCheckerTest {
    @Test
    void theFilterNeverAcceptsALabelThatExactArithmeticDenies() {
        Random random = new Random(4);
        int accepted = 0;
        for (int trial = 0; trial < 3000; trial++) {
            Points points = Points.of(3, 2, (i, j) -> Rational.of(random.nextInt(7) - 3L, 10));
            Problem problem = problem(trial % 2 == 0 ? "halfspace" : "ball", points);
            PrefixChecker checker = new PrefixChecker(problem, Precision.DEFAULT);
            // Weights within an ulp of a tie are the ones that rounding could get wrong.
            double[] weights = IntStream.range(0, 3 + trial % 2)
                    .mapToDouble(j -> (random.nextInt(5) - 2) * 0.1 * (1 + (random.nextInt(3) - 1) * 0x1p-52))
                    .toArray();
            for (int leaf = 0; leaf < 8; leaf++) {
                Realization found = checker.realize(Branch.of(Labeling.at(leaf, 3)), new Weights(weights));
                if (found != null) {
                    accepted++;
                    assertThat(new Checker(problem, Precision.DEFAULT)
                                    .outcome(Labeling.at(leaf, 3), checker.witness(found)))
                            .isEqualTo(Outcome.REALIZED);
                }
            }
        }
        assertThat(accepted).isGreaterThan(1000);
    }

    @Test
    void weightsThatAreNoNumbersRealizeNothing() {
        PrefixChecker checker = new PrefixChecker(problem("halfspace", points("1")), Precision.DEFAULT);
        for (double weight : List.of(Double.NaN, Double.POSITIVE_INFINITY, 0.0, Double.MIN_VALUE)) {
            assertThat(checker.realize(branch("1"), new Weights(new double[] {weight, 0})))
                    .isNull();
        }
    }

    @Test
    void aBalanceOfOneLabelingIsRefusedForEveryRealizableOne() {
        Random random = new Random(6);
        int balances = 0;
        for (int trial = 0; trial < 200; trial++) {
            // Half of the sets are within a hair of being degenerate.
            int size = 4 + trial % 2;
            Rational hair = Rational.powerOfTwo(trial % 4 < 2 ? -45 - random.nextInt(20) : 0);
            Problem problem = problem(
                    trial % 2 == 0 ? "halfspace" : "ball",
                    Points.of(size, 2, (i, j) -> Rational.of(random.nextInt(3)).add(hair.multiply(random.nextInt(3)))));
            PrefixChecker checker = new PrefixChecker(problem, Precision.DEFAULT);
            Solver solver = ClassDefinition.solverFor(new SolverContext(problem, checker, 1, 0));
            List<Branch> all = IntStream.range(0, 1 << size)
                    .mapToObj(leaf -> Branch.of(Labeling.at(leaf, size)))
                    .toList();
            List<Branch> realizable = all.stream()
                    .filter(leaf -> checker.realize(leaf, solver.propose(leaf, 0)) != null)
                    .toList();
            for (Branch leaf : all) {
                if (solver.propose(leaf, 0) instanceof Balance balance) {
                    balances++;
                    assertThat(realizable).noneMatch(other -> checker.filter().cancels(other, balance));
                    assertThat(checker.holds(
                                    leaf,
                                    solver.spellOut(
                                            leaf, checker.refute(leaf, balance).refutation())))
                            .isTrue();
                }
            }
        }
        assertThat(balances).isGreaterThan(200);
    }

    @Test
    void rowsThatOnlyCancelByOverflowAreRefused() {
        PrefixChecker checker =
                new PrefixChecker(problem("halfspace bias=false", points("1*2^64 1*2^64")), Precision.DEFAULT);
        assertThat(checker.refute(branch("11"), new Balance(new int[] {0}))).isNull();
        assertThat(checker.refute(branch("10"), new Balance(new int[] {0, 1}))).isNotNull();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            halfspace        | 0,0 1,1 0,1 1,0 | 1100 | {"multipliers":{"0":"1","1":"1","2":"1","3":"1"}}    | IMPOSSIBLE
            halfspace        | 0,0 1,1 0,1 1,0 | 1100 | {"multipliers":{"0":"1","1":"1","2":"1","3":"2"}}    | REJECTED
            halfspace        | 0,0 1,1 0,1 1,0 | 1111 | {"multipliers":{"0":"1","1":"1","2":"-1","3":"-1"}}  | REJECTED
            halfspace        | 0,0 1,1 0,1 1,0 | 110* | {"multipliers":{"0":"1","1":"1","2":"1","3":"1"}}    | REJECTED
            halfspace        | 0,0 1,1 0,1 1,0 | 1100 | {"multipliers":{}}                                   | REJECTED
            halfspace        | 0,0 1,1 0,1 1,0 | 1100 | {"multipliers":{"0":"0"}}                            | REJECTED
            ball             | 0 1 2           | 101  | {"multipliers":{"0":"1","1":"2","2":"1"}}            | IMPOSSIBLE
            ball             | 0 1 2           | 010  | {"multipliers":{"0":"1","1":"2","2":"1"}}            | REJECTED
            box              | 0,0 2,2 1,2     | 110  | {"points":[0,1,2]}                                   | IMPOSSIBLE
            box              | 0,0 2,2 1,3     | 110  | {"points":[0,1,2]}                                   | REJECTED
            intervals k=1    | 0 1 2           | 101  | {"points":[0,1,2]}                                   | IMPOSSIBLE
            intervals k=2    | 0 1 2           | 101  | {"points":[0,1,2]}                                   | REJECTED
            monotone-dnf k=1 | 0,1 1,1         | 10   | {"points":[0,1]}                                     | IMPOSSIBLE
            monotone-dnf k=1 | 0,1 1,1         | 01   | {"points":[0,1]}                                     | REJECTED
            rbf k=1          | 3 3             | 10   | {"points":[0,1]}                                     | IMPOSSIBLE
            rbf k=1          | 3 4             | 10   | {"points":[0,7]}                                     | REJECTED
            """)
    void onlyASoundRefutationPasses(String line, String points, String labels, String refutation, Outcome expected) {
        Problem problem = problem(line, points(points));
        String entry = "{\"labeling\":\"" + labels + "\",\"refutation\":" + refutation + "}";
        assertThat(new EntryChecker(problem, Precision.DEFAULT).check(entry).outcome())
                .isEqualTo(expected);
    }
}
