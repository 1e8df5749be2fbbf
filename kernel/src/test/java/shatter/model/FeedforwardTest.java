package shatter.model;

import static org.assertj.core.api.Assertions.assertThat;
import static shatter.Nets.net;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import shatter.Given;
import shatter.Nets;
import shatter.number.Rational;
import shatter.number.Real;
import shatter.number.RealArithmetic;
import shatter.space.Points;

class FeedforwardTest {
    private static final String SKIP = "b relu a x; a relu x; o linear a b x";

    @Test
    void unitsComeAfterTheirSourcesAndThoseThatNothingReadsAreLeftOut() {
        assertThat(Feedforward.of(net(1, 3, false, "idle relu idle o; " + SKIP), 1)
                        .orElseThrow()
                        .order())
                .containsExactly(2, 1, 3);
    }

    @Test
    void theLongestPathMustHaveTimeToSettle() {
        assertThat(Feedforward.of(net(1, 2, false, SKIP), 1)).isEmpty();
        assertThat(Feedforward.of(net(1, Integer.MAX_VALUE, false, SKIP), 1)).isPresent();
    }

    @Test
    void cyclesSequencesAndQuotientsAreNotFeedforward() {
        assertThat(Feedforward.of(net(1, Integer.MAX_VALUE, false, "o linear o x"), 1))
                .isEmpty();
        assertThat(Feedforward.of(net(1, 9, false, "a relu b x; b relu a; o linear a"), 1))
                .isEmpty();
        assertThat(Feedforward.of(net(1, 3, false, SKIP), 2)).isEmpty();
        assertThat(Feedforward.of(net(1, 3, false, "idle quotient x x; " + SKIP), 1))
                .isEmpty();
    }

    @Test
    void aLargeNetRunInOnePassGivesWhatItsStepsGive() {
        RecurrentNet net = net(1, 3, false, "b relu a x + *; a relu" + " x".repeat(2000) + "; o linear a b x *");
        Random random = new Random(1);
        RealArithmetic reals = new RealArithmetic(128);
        List<Real> parameters = Stream.<Real>generate(() -> Rational.of(1 + random.nextInt(9), 3))
                .limit(net.parameterCount())
                .toList();
        for (List<Rational> point : List.of(Given.numbers("2"), Given.numbers("-1"), Given.numbers("2 5"))) {
            List<List<Real>> states = net.trace(reals, parameters, point);
            assertThat(net.outputs(reals, parameters, new Points(List.of(point)))
                            .get(0))
                    .isEqualTo(states.get(states.size() - 1).get(2));
        }
        assertThat(Nets.outputs(net, reals, parameters, Map.of(3, Map.<Integer, Real>of(2, Rational.HALF)))
                        .apply(Given.numbers("2")))
                .isEqualTo(Rational.HALF);
    }
}
