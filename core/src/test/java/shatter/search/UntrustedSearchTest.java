package shatter.search;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import shatter.check.Outcome;
import shatter.construct.Recipes;
import shatter.fact.Balance;
import shatter.fact.Ceiling;
import shatter.fact.CeilingCertificate;
import shatter.fact.CeilingProof;
import shatter.fact.Evidence;
import shatter.fact.Unsatisfiable;
import shatter.fact.Weights;
import shatter.leaves.Sample;
import shatter.model.Problem;
import shatter.model.Witness;
import shatter.number.Rational;
import shatter.proof.Fit;
import shatter.proof.Proposal;
import shatter.proof.Refutation;
import shatter.theory.Oracle;
import shatter.verify.Counts;

/** Solvers and searches that lie lose answers, and forge none. */
class UntrustedSearchTest {
    private static Counts countWith(Problem problem, @Nullable Sample sample, Proposal always) {
        return Recipes.run(new SearchJob(problem, sample, Budget.DEFAULT, context -> (prefix, level) -> always), 100)
                .counts();
    }

    private static DimensionSearch dimension(Problem problem) {
        return new DimensionSearch(Rounds.local(3), problem, Budget.DEFAULT, Double.POSITIVE_INFINITY);
    }

    @ParameterizedTest
    @ValueSource(strings = {"halfspace", "box", "rbf k=1", "mlp hidden=1 activation=tanh"})
    void whatTheCheckerRefusesIsUndecided(String line) {
        Problem problem = Searches.problem(line, Searches.cube(2));
        for (Proposal lie : List.of(
                new Unsatisfiable(Oracle.SAT4J),
                new Unsatisfiable(Oracle.SMTINTERPOL),
                new Refutation.Obstacle(List.of(0)),
                new Balance(new int[] {0}),
                new Fit(new Witness(List.of())),
                new Weights(new double[] {1}))) {
            assertThat(countWith(problem, null, lie)).isEqualTo(Counts.of(Outcome.UNDECIDED, BigInteger.valueOf(16)));
            assertThat(countWith(problem, new Sample(5, 0), lie))
                    .isEqualTo(Counts.of(Outcome.UNDECIDED, BigInteger.valueOf(5)));
        }
    }

    @Test
    void aWordCountsOnlyFromTheClassesOwnOracleAndIsMarked() {
        Problem problem = Searches.problem("monotone-dnf k=1", Searches.cube(2));
        assertThat(countWith(problem, null, new Unsatisfiable(Oracle.SAT4J)))
                .isEqualTo(Counts.onSolversWord(BigInteger.valueOf(16)));
        assertThat(countWith(problem, null, new Unsatisfiable(Oracle.SMTINTERPOL))
                        .impossible())
                .isZero();
    }

    @Test
    void aRankThatIsOneShortIsNotTakenForTheDimension() {
        Problem problem = Searches.problem("halfspace", Searches.grid(3));
        CeilingProof oneShort = new CeilingProof.Rank(List.of(0, 1), List.of(List.of(Rational.ZERO, Rational.ZERO)));
        DimensionSearch.Found found = dimension(problem)
                .search(
                        List.of(oneShort, new CeilingProof.Theorem(2), new CeilingProof.Distinct(9)),
                        1 << 20,
                        Optional.empty(),
                        text -> {});
        assertThat(found.subset()).hasSize(3);
        assertThat(found.exactBy().orElseThrow().proof()).isInstanceOf(CeilingProof.Search.class);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        halfspace                         | 0,0 1,1 2,2 3,3         | 2 | rank     | CHECKED
        ball                              | 0,0 1,1 2,2 3,3         | 2 | rank     | CHECKED
        halfspace                         | 0,0 1,0 0,0             | 2 | distinct | CHECKED
        intervals k=1                     | 1 2 3 4                 | 2 | theorem  | CHECKED
        box                               | 0,0 1,1 2,2 3,3 1,1     | 2 | search   | CHECKED
        monotone-dnf k=1                  | 0,0,0 0,0,1 0,1,1 1,1,1 | 1 | search   | CHECKED
        mlp hidden=1 activation=tanh      | 0,0 0,1 1,0 1,1         | 3 | theorem  | CHECKED
        mlp hidden=2x1 activation=threshold | 0,0 1,1 2,2 3,3       | 3 | search   | SOLVER
        """)
    void anExactDimensionHasAProofThatChecksAlone(
            String line, String points, int dimension, String by, Evidence evidence) throws Ceiling.Refused {
        Problem problem = Searches.problem(line, Searches.points(points));
        DimensionSearch.Found found = dimension(problem).search();
        String text =
                new CeilingCertificate(problem, found.exactBy().orElseThrow().proof()).text();
        CeilingCertificate read = CeilingCertificate.read(text);
        Ceiling ceiling = Ceiling.check(read.problem(), read.proof());
        assertThat(found.subset()).hasSize(dimension);
        assertThat(text).contains("\"by\":\"" + by + "\"");
        assertThat(ceiling.size()).isEqualTo(dimension);
        assertThat(ceiling.evidence()).isEqualTo(evidence);
    }

    @Test
    void provedDimensionsAreThoseOfBruteForce() {
        Random random = new Random(13);
        for (int trial = 0; trial < 30; trial++) {
            Problem problem = Searches.problem(
                    List.of("box", "ball", "halfspace").get(trial % 3), Searches.random(random, 6, 3, 1));
            int largest = IntStream.range(1, 1 << 6)
                    .mapToObj(mask -> IntStream.range(0, 6)
                            .filter(i -> (mask >> i & 1) != 0)
                            .boxed()
                            .toList())
                    .filter(subset -> Searches.run(problem.on(subset), 0)
                                    .counts()
                                    .impossible()
                                    .signum()
                            == 0)
                    .mapToInt(List::size)
                    .max()
                    .orElseThrow();
            assertThat(dimension(problem)
                            .search()
                            .exactBy()
                            .orElseThrow()
                            .ceiling()
                            .size())
                    .isEqualTo(largest);
        }
    }

    @Test
    void reasonsTooManyToKeepLeaveOnlyTheSearchsWord() {
        Problem problem = Searches.problem("box", Searches.points("0,0 1,1 2,2 3,3"));
        DimensionSearch.Found found =
                dimension(problem).search(List.of(new CeilingProof.Theorem(4)), 10, Optional.empty(), text -> {});
        assertThat(found.exhausted()).isTrue();
        assertThat(found.exactBy()).isEmpty();
    }
}
