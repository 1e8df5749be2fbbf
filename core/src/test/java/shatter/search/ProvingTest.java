package shatter.search;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigInteger;
import java.util.Collections;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import shatter.InputException;
import shatter.Lists;
import shatter.check.Outcome;
import shatter.construct.ProofWriter;
import shatter.construct.Recipe;
import shatter.construct.Recipes;
import shatter.fact.Discharged;
import shatter.fact.FamilyClaim;
import shatter.model.Block;
import shatter.model.Witness;
import shatter.number.Precision;
import shatter.number.Rational;
import shatter.space.Labeling;
import shatter.space.Points;
import shatter.space.Positions;
import shatter.verify.Counts;
import shatter.verify.Failure;

/** From a recipe to its counts, without Spark. */
class ProvingTest {
    private static final String HALF_SPACES = "{\"kind\":\"polynomial\",\"degree\":1,\"bias\":false}";

    private static Proving proving(Recipe recipe, List<Discharged> met) {
        return new Proving(recipe, new ProofWriter(recipe).lines(), new Precision(1024), met, 0);
    }

    private static Proving.Conclusion finish(Proving proving, int tasks) {
        ProofRounds.run(new Rounds(new LocalWorkers(1), OptionalInt.of(tasks)), List.of(proving), () -> "", () -> {});
        return proving.conclude();
    }

    private static void assertProved(Recipe recipe) {
        Proving.Conclusion found = finish(proving(recipe, List.of()), 1);
        assertThat(found.failure()).isNull();
        assertThat(found.chunk().counts())
                .isEqualTo(Counts.of(
                        Outcome.REALIZED, BigInteger.TWO.pow(recipe.points().size())));
    }

    private static Recipe onAxes(int size, List<Block> blocks) {
        return Recipe.of(
                HALF_SPACES,
                Points.of(size, size, (i, j) -> Rational.of(i.equals(j) ? 1 : 0)),
                new Witness(Collections.nCopies(size, Rational.ONE)),
                blocks);
    }

    private static Rational sign(boolean label) {
        return Rational.of(label ? 1 : -1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "linear-threshold-rnn nu=2 kappa=70",
                "linear-threshold-rnn nu=2 kappa=20 bias=false",
                "linear-threshold-rnn nu=2 kappa=4 unfolded=true",
                "sigmoid-rnn nu=2 kappa=20",
                "sigmoid-rnn nu=2 kappa=18 activation=tanh bias=false",
                "sigmoid-rnn nu=2 kappa=20 activation=saturated",
                "threshold-rnn m=5 L=16",
                "or-of-selectors m=5 L=16 bias=false",
                "logistic-map n=70",
                "product-rnn nu=3 kappa=20 bias=false",
                "product-rnn nu=2 kappa=3 unfolded=true",
                "quotient-rnn nu=3 kappa=20",
                "smooth-rnn nu=3 kappa=3",
                "smooth-rnn nu=3 kappa=2 bias=false",
                "smooth-rnn nu=1 kappa=5 activation=tanh",
                "smooth-rnn nu=1 kappa=5 activation=softplus bias=false",
                "smooth-rnn nu=3 kappa=4 activation=square",
                "smooth-rnn nu=3 kappa=4 activation=cube",
                "smooth-rnn nu=2 kappa=4 activation=poly:0:1:1",
                "rbf n=1 k=30",
                "rbf n=3 k=20",
                "simplex-rbf n=2 k=20",
                "product-unit n=2 k=12",
                "higher-order-neuron n=2 k=20",
                "low-degree-neuron n=2 k=20",
                "signed-neuron n=1 k=30",
                "signed-neuron n=2 k=12",
                "monomial n=70",
                "monotone-dnf n=32 m=8 l=2 k=12",
                "polynomial n=2 degree=5"
            })
    void everyConstructionIsProved(String line) {
        assertProved(Recipes.build(line));
    }

    @ParameterizedTest
    @ValueSource(strings = {"linear-threshold-rnn nu=2 kappa=100 variant=printed", "rbf n=2 k=1 variant=printed"})
    void aPrintedVariantFailsOnALabelingThatThePlainCheckerRejects(String line) {
        Recipe recipe = Recipes.build(line);
        Proving.Conclusion found = finish(proving(recipe, List.of()), 2);
        Failure failure = requireNonNull(found.failure());
        assertThat(recipe.check(new Labeling(failure.labeling())).outcome()).isEqualTo(Outcome.REJECTED);
        assertThat(found.chunk().counts().rejected()).isBetween(BigInteger.ONE, BigInteger.TWO);
        assertThat(found.chunk().counts().total())
                .isEqualTo(BigInteger.TWO.pow(recipe.points().size()));
    }

    @Test
    void tooLowACeilingLeavesAllUndecided() {
        Recipe recipe = Recipes.build("logistic-map n=60");
        Proving.Conclusion found =
                finish(new Proving(recipe, new ProofWriter(recipe).lines(), new Precision(16), List.of(), 0), 2);
        assertThat(found.chunk().counts()).isEqualTo(Counts.of(Outcome.UNDECIDED, BigInteger.TWO.pow(60)));
        assertThat(found.failure()).extracting(Failure::outcome).isEqualTo(Outcome.UNDECIDED);
    }

    @Test
    void partsOfAnEarlierRunAreNotDoneAgainHoweverTheRestIsCut() {
        Recipe recipe = Recipes.build("product-rnn nu=2 kappa=30");
        FamilyClaim.Worker worker = proving(recipe, List.of()).claims().get(0).worker();
        List<Discharged> earlier = List.of(
                worker.meet(3, 20, () -> false).met(),
                worker.meet(55, 70, () -> false).met());
        for (int tasks : List.of(1, 3, 100)) {
            Proving proving = proving(recipe, earlier);
            assertThat(proving.obligationsLeft()).isEqualTo(60 + 58 - 32);
            assertThat(finish(proving, tasks).chunk().counts().realized()).isEqualTo(BigInteger.TWO.pow(60));
            assertThat(proving.met().stream()
                            .mapToInt(part -> part.end() - part.first())
                            .sum())
                    .isEqualTo(60 + 58);
        }
    }

    @Test
    void blocksThatShareLabelsAreProvedAsTheyAre() {
        // Each weight also reads its neighbour, by an amount that is affine.
        assertProved(onAxes(
                40,
                IntStream.range(0, 40)
                        .mapToObj(i -> new Block(
                                List.of(i, (i + 1) % 40),
                                List.of(i),
                                labels ->
                                        List.of(sign(labels.get(0)).multiply(2).add(sign(labels.get(1))))))
                        .toList()));
        // Each weight also reads the first two labels, in a way that is not.
        assertProved(onAxes(
                40,
                IntStream.range(0, 40)
                        .mapToObj(i -> new Block(
                                List.of(i, 0, 1),
                                List.of(i),
                                labels -> List.of(sign(labels.get(0)).shift(labels.toNumber()))))
                        .toList()));
    }

    @Test
    void aRecipeWithoutBlocksIsProvedWhileItsRowsCanBeListed() {
        IntFunction<Recipe> opaque = size -> Recipe.of(
                HALF_SPACES,
                onAxes(size, List.of()).points(),
                labels -> new Witness(Lists.of(size, i -> sign(labels.get(i)))));
        assertProved(opaque.apply(6));
        assertThatThrownBy(() -> new ProofWriter(opaque.apply(17)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("17 labels");
    }

    @Test
    void aLabelThatNoBlockReadsFails() {
        Recipe recipe = onAxes(2, List.of(new Block(List.of(0), List.of(0), labels -> List.of(sign(labels.get(0))))));
        assertThat(finish(proving(recipe, List.of()), 1).failure())
                .extracting(Failure::labeling)
                .asString()
                .endsWith("0");
    }

    @Test
    void aLongBlockIsTakenOnlyIfItSaysThatItIsAffine() {
        List<Integer> all = Positions.upTo(100);
        Block affine = Block.affine(
                all,
                all,
                Collections.nCopies(100, Rational.of(-1, 3)),
                all.stream()
                        .map(i -> Lists.of(100, j -> Rational.of(i == j ? 1 : 0)))
                        .toList());
        assertProved(onAxes(100, List.of(affine)));
        Block planted = new Block(
                all,
                all,
                labels -> affine.values()
                        .apply(labels.text().equals("10".repeat(50)) ? Labeling.of(100, i -> false) : labels));
        assertThatThrownBy(() -> new ProofWriter(onAxes(100, List.of(planted))))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("100 labels together");
    }
}
