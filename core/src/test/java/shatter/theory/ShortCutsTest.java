package shatter.theory;

import static org.assertj.core.api.Assertions.assertThat;
import static shatter.Given.HALFSPACE;
import static shatter.Given.model;
import static shatter.Given.quotient;
import static shatter.Given.witness;

import java.util.OptionalInt;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import shatter.Lists;
import shatter.Nets;
import shatter.check.Checker;
import shatter.check.Outcome;
import shatter.model.Ball;
import shatter.model.Box;
import shatter.model.Intervals;
import shatter.model.Model;
import shatter.model.MonomialSum;
import shatter.model.MonotoneDnf;
import shatter.model.Problem;
import shatter.model.RbfNetwork;
import shatter.model.Witness;
import shatter.number.Precision;
import shatter.number.Rational;
import shatter.search.Searches;
import shatter.space.Labeling;
import shatter.space.Points;

/** Complements and quick labels, against the plain checker. */
class ShortCutsTest {
    /** Small whole numbers put many sums at exactly zero. */
    @ParameterizedTest
    @MethodSource("shatter.model.CasesTest#nets")
    void aNetGivesTheComplementEvenWithTies(Model model) {
        Random random = new Random(2);
        Points points = Searches.grid(3);
        Checker checker = new Checker(new Problem(model, points), Precision.DEFAULT);
        for (int trial = 0; trial < 60; trial++) {
            Witness witness = new Witness(Lists.of((int) model.weights(2), j -> Rational.of(random.nextInt(5) - 2L)));
            Labeling flipped =
                    Labeling.of(9, i -> checker.readings(witness).get(i).label().equals("0"));
            assertThat(checker.outcome(
                            flipped,
                            Theory.of(model).complement(points).orElseThrow().apply(witness)))
                    .isEqualTo(Outcome.REALIZED);
        }
    }

    @Test
    void onlyAClassWithoutTiesHasComplements() {
        assertThat(Theory.of(HALFSPACE)
                        .complement(Searches.grid(2))
                        .orElseThrow()
                        .apply(witness("1 -2")))
                .isEqualTo(witness("-1 2"));
        assertThat(Stream.of(
                        new Ball(),
                        MonomialSum.neuron(1),
                        new RbfNetwork(1, true, false),
                        new Box(),
                        quotient(),
                        new MonotoneDnf(1, OptionalInt.empty()),
                        Nets.net(2, 2, false, "h relu x y; o linear h +")))
                .allMatch(model -> Theory.of(model).complement(Searches.grid(2)).isEmpty());
    }

    @Test
    void quickLabelsAreThoseOfTheModel() {
        Random random = new Random(3);
        for (int trial = 0; trial < 60; trial++) {
            Model model = trial % 2 == 0 ? new Box() : new Intervals(2);
            Points points = Points.of(6, 2 - trial % 2, (i, j) -> Rational.of(random.nextInt(5)));
            Witness witness = new Witness(Lists.of(4, j -> Rational.of(random.nextInt(5))));
            long labels = Theory.of(model).quickLabels(points).orElseThrow().of(witness)[0];
            assertThat(new Checker(new Problem(model, points), Precision.DEFAULT)
                            .outcome(Labeling.of(6, i -> (labels >> i & 1) == 1), witness))
                    .isEqualTo(Outcome.REALIZED);
        }
    }
}
