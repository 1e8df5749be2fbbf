package shatter.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;
import static org.assertj.core.api.Assertions.within;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import shatter.check.Outcome;
import shatter.fact.Fact;
import shatter.fact.Realization;
import shatter.leaves.Branch;
import shatter.leaves.Range;
import shatter.leaves.Sample;
import shatter.model.Problem;
import shatter.number.Rational;
import shatter.space.Points;
import shatter.verify.Counts;

class ForecastTest {
    /** A run on four cores, whose clock is counted work: one second for each subtree that the walk settles. */
    private static final class CountedRun implements Walk.Listener {
        final SearchJob job;
        final List<Range> gaps = new ArrayList<>();
        Counts counts = Counts.NONE;
        long work;
        private long taskEnd;
        private long realized;
        private BigInteger passed = BigInteger.ZERO;

        CountedRun(Problem problem) {
            job = new SearchJob(problem, null, Budget.DEFAULT);
            List<BigInteger> marks = job.marks();
            int stretches = marks.size() - 1;
            for (int i = 0; i < 4; i++) {
                gaps.add(new Range(marks.get(i * stretches / 4), marks.get((i + 1) * stretches / 4)));
            }
        }

        void round(long length) {
            gaps.replaceAll(gap -> {
                taskEnd = work + length / gaps.size();
                realized = 0;
                passed = BigInteger.ZERO;
                job.walk(gap, this);
                counts = counts.plus(count(Outcome.REALIZED, BigInteger.valueOf(realized)))
                        .plus(count(Outcome.IMPOSSIBLE, passed.subtract(BigInteger.valueOf(realized))));
                return new Range(gap.first().add(passed), gap.end());
            });
            gaps.removeIf(Range::isEmpty);
        }

        private Counts count(Outcome outcome, BigInteger leaves) {
            return Counts.of(outcome, job.labelings().countIn(new Range(BigInteger.ZERO, leaves)));
        }

        @Override
        public void realized(Branch branch, Realization realization) {
            realized++;
            closed(branch, realization);
        }

        @Override
        public void closed(Branch branch, Fact fact) {
            work++;
            passed = passed.add(BigInteger.ONE.shiftLeft(job.problem().size() - branch.depth()));
        }

        @Override
        public boolean hasHadEnough() {
            return work >= taskEnd;
        }
    }

    private static Problem random(String line, int points, int dimension) {
        return Searches.problem(line, Searches.random(new Random(points), points, dimension, 1000));
    }

    static Stream<Problem> searches() {
        return Stream.of(
                random("halfspace", 120, 2),
                random("halfspace", 20, 5),
                random("halfspace", 14, 7),
                Searches.problem("halfspace", Searches.cube(5)),
                random("ball", 28, 3),
                random("box", 30, 2),
                Searches.problem("intervals k=2", Points.of(30, 1, (i, j) -> Rational.of(i))));
    }

    @ParameterizedTest
    @MethodSource("searches")
    void onceATenthIsDoneTheTimeLeftIsWithinAFactorOfThree(Problem problem) {
        record Said(long work, boolean known, double left) {}
        CountedRun whole = new CountedRun(problem);
        whole.round(Long.MAX_VALUE / 2);
        long round = whole.work / 20;
        CountedRun run = new CountedRun(problem);
        Forecast forecast = new Forecast(run.job);
        SearchJob surveyed = new SearchJob(problem, null, Budget.DEFAULT);
        List<Said> said = new ArrayList<>();
        for (; !run.gaps.isEmpty(); run.round(round)) {
            forecast.observe(run.counts, run.gaps, (double) run.work);
            forecast.survey(() -> surveyed, Integer.MAX_VALUE, () -> false);
            said.add(new Said(
                    run.work,
                    forecast.knownShare().isPresent(),
                    forecast.secondsLeft().orElse(Double.NaN)));
        }
        assertThat(said).hasSizeGreaterThan(10).allSatisfy(each -> {
            double share = (double) each.work() / run.work;
            assertThat(each.known() ? share > 0.1 / 2 : share < 0.1 * 2).isTrue();
            if (each.known() || share >= 0.1) {
                assertThat(each.left() / (run.work - each.work())).isBetween(1 / 3.0, 3.0);
            }
        });
    }

    /** In general position the count is Cover's, so the bound supplies all that a survey did not reach. */
    @Test
    void aSurveyThatIsStoppedTakesTheRestFromTheBound() {
        SearchJob job = new SearchJob(random("ball", 500, 3), null, Budget.DEFAULT);
        int[] asked = {0};
        double labelings = TreeSizeEstimate.of(job, List.of(job.labelings().leaves()), 256, 1, () -> ++asked[0] > 2000);
        assertThat(labelings / (double) Searches.binomials(500, 4)).isBetween(1 / 3.0, 3.0);
    }

    @Test
    void aSlowStartIsForgottenAndASampleNeedsNoSurvey() {
        Forecast forecast = new Forecast(new SearchJob(random("ball", 50, 2), new Sample(10_000, 1), Budget.DEFAULT));
        for (int second = 0; second <= 40; second++) {
            long done = second <= 10 ? second : 10 + 100L * (second - 10);
            forecast.observe(Counts.of(Outcome.IMPOSSIBLE, BigInteger.valueOf(done)), List.of(), second);
            assertThat(forecast.knownShare().isPresent()).isEqualTo(done >= 1000);
            forecast.survey(() -> fail("a survey was made"), Integer.MAX_VALUE, () -> false);
        }
        assertThat(forecast.secondsLeft()).hasValueCloseTo((10_000 - 3010) / 100.0, within(1e-9));
    }

    /** With no time at all, each spell still settles something, and no machine makes 10^300 labelings a small job. */
    @Test
    void aRehearsalGuessesFromTheLittleThatItSettles() {
        List<Double> guesses = new ArrayList<>();
        TimeProbe.run(
                new SearchJob(
                        Searches.problem("intervals k=500", Points.of(1000, 1, (i, j) -> Rational.of(i))),
                        null,
                        Budget.DEFAULT),
                0,
                guesses::add);
        assertThat(guesses).isNotEmpty().allMatch(seconds -> seconds > 1e200);
    }

    @Test
    void aRehearsalOfACurveCountsEveryTrial() {
        List<Double> guesses = new ArrayList<>();
        CapacityTrials trials = new CapacityTrials(random("halfspace", 300, 40), false, Budget.DEFAULT);

        TimeProbe.run(trials, List.of(70, 90), 1L << 50, 0, guesses::add);

        assertThat(guesses).singleElement().matches(seconds -> seconds > 1e6);
    }
}
