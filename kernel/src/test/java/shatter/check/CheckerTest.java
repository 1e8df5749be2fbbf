package shatter.check;

import static org.assertj.core.api.Assertions.assertThat;
import static shatter.Given.HALFSPACE;
import static shatter.Given.assertBadInput;
import static shatter.Given.assertIllegal;
import static shatter.Given.fit;
import static shatter.Given.json;
import static shatter.Given.multipliers;
import static shatter.Given.obstacle;
import static shatter.Given.onLine;
import static shatter.Given.problem;
import static shatter.Given.quotient;

import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Random;
import org.junit.jupiter.api.Test;
import shatter.model.Ball;
import shatter.model.Box;
import shatter.model.Intervals;
import shatter.model.Model;
import shatter.model.MonomialSum;
import shatter.model.MonotoneDnf;
import shatter.model.Problem;
import shatter.model.RbfNetwork;
import shatter.number.Precision;
import shatter.number.Rational;
import shatter.number.Sign;
import shatter.number.Unclear;
import shatter.proof.GaveUp;
import shatter.proof.Refutation;
import shatter.proof.Statement;
import shatter.space.LabelPattern;

/** The plain checker, on true claims and on forged ones. */
class CheckerTest {
    private static Finding check(Problem problem, String labels, Statement statement) {
        return new EntryChecker(problem, new Precision(128)).check(new LabelPattern(labels), statement);
    }

    private static void assertRejected(Problem problem, String labels, Statement statement, String reason) {
        Finding finding = check(problem, labels, statement);
        assertThat(finding.outcome()).isEqualTo(Outcome.REJECTED);
        assertThat(finding.reason()).contains(reason);
    }

    private static CheckedEntry line(Problem problem, String line) {
        return new EntryChecker(problem, new Precision(128)).check(json(line));
    }

    @Test
    void eachSignGivesTheLabelThatTheClassSays() {
        Map<Model, String> atZero = Map.of(new Box(), "0", new Ball(), "1", HALFSPACE, "none");
        atZero.forEach((model, zero) -> Map.of(
                        Sign.POSITIVE, "1", Sign.NEGATIVE, "0", Sign.ZERO, zero, Sign.UNKNOWN, "?")
                .forEach((sign, label) -> {
                    assertThat(Labels.gives(model, sign, true)).isEqualTo(label.equals("1"));
                    assertThat(Labels.gives(model, sign, false)).isEqualTo(label.equals("0"));
                    assertThat(new Reading(model, Rational.ZERO, sign).label()).isEqualTo(label);
                }));
    }

    @Test
    void aWitnessRealizesOneLabelingOnly() {
        Problem problem = onLine(HALFSPACE, 3);
        assertThat(check(problem, "011", fit("-1 2"))).isEqualTo(Finding.REALIZED);
        assertRejected(problem, "111", fit("-1 2"), "point 0 should get label 1, but its output is -1");
        assertRejected(problem, "010", fit("-1 2"), "point 2 should get label 0, but its output is 3");
        assertRejected(problem, "001", fit("-1 1"), "point 1");
        assertRejected(problem, "011", fit("-1 2 0"), "outside the class");
        assertIllegal("4 labels for 3 points", () -> check(problem, "0110", fit("-1 2")));
        assertBadInput("0 and 1", () -> check(problem, "*11", fit("-1 2")));
    }

    @Test
    void anUnknownSignDecidesNothingButAWrongOneRejects() {
        Problem problem = problem(MonomialSum.productUnits(1), "9 16");
        assertThat(check(problem, "11", fit("-3 1 1/2")).outcome()).isEqualTo(Outcome.UNDECIDED);
        assertThat(check(problem, "01", fit("-3 1 1/2")).outcome()).isEqualTo(Outcome.UNDECIDED);
        assertRejected(problem, "10", fit("-3 1 1/2"), "point 1 should get label 0, but its output is 1");
    }

    @Test
    void aWitnessThatDividesByZeroIsRejected() {
        assertRejected(problem(quotient(), "1,0"), "1", fit(""), "divides by zero");
        assertRejected(problem(quotient(), "1,0"), "0", fit(""), "divides by zero");
    }

    @Test
    void multipliersMustBePositiveAndCancelEveryFeature() {
        Problem line = onLine(HALFSPACE, 3);
        assertThat(check(line, "101", multipliers("1 2 1"))).isEqualTo(Finding.IMPOSSIBLE);
        assertThat(check(line, "010", multipliers("1/3 2/3 1/3"))).isEqualTo(Finding.IMPOSSIBLE);
        assertRejected(line, "111", multipliers("1 -2 1"), "not positive");
        assertRejected(line, "111", multipliers("0 0 0"), "not positive");
        assertRejected(line, "101", multipliers("1*2^140000 1*2^140001 1*2^140000"), "absurdly long");
        assertRejected(line, "111", multipliers(""), "names no point");
        assertRejected(line, "1*1", multipliers("1 2 1"), "no fixed label");
        assertRejected(line, "101", multipliers("1 2 1 1"), "no fixed label");
        assertRejected(line, "1**", multipliers("1"), "feature 0 sums to 1");
        assertRejected(line, "0**", multipliers("1"), "feature 0 sums to -1");
        assertRejected(line, "01*", multipliers("1 1"), "feature 1 sums to 1");
        assertRejected(line, "10*", multipliers("1 1"), "feature 1 sums to -1");
        assertRejected(onLine(new Intervals(2), 3), "101", multipliers("1 2 1"), "refute nothing");
    }

    @Test
    void onlyABallsLastFeatureMayBeLeftOverAndOnlyAboveZero() {
        Problem line = onLine(new Ball(), 3);
        assertThat(check(line, "101", multipliers("1 2 1"))).isEqualTo(Finding.IMPOSSIBLE);
        assertRejected(line, "010", multipliers("1 2 1"), "feature 2 sums to -2");
        assertRejected(line, "01*", multipliers("1 1"), "feature 1 sums to 1");
        assertRejected(line, "1**", multipliers("1"), "feature 0 sums to 1");
    }

    @Test
    void onePointWithTwoLabelsIsAnObstacleInEveryClass() {
        for (Model model : List.of(HALFSPACE, MonomialSum.neuron(1), new RbfNetwork(1, true, false))) {
            Problem problem = problem(model, "3 3 4");
            assertThat(check(problem, "10*", obstacle(0, 1))).isEqualTo(Finding.IMPOSSIBLE);
            assertRejected(problem, "110", obstacle(0, 1, 2), "no obstacle");
            assertRejected(problem, "1**", obstacle(0, 0), "no obstacle");
            assertRejected(problem, "1**", obstacle(0, 1), "no fixed label");
        }
    }

    @Test
    void givingUpAndAStrangersWordProveNothing() {
        Problem dnf = onLine(new MonotoneDnf(1, OptionalInt.empty()), 2);
        assertThat(check(dnf, "1*", new GaveUp("tired"))).isEqualTo(new Finding(Outcome.UNDECIDED, "tired"));
        assertThat(check(dnf, "10", (entry, problem) -> entry).outcome()).isEqualTo(Outcome.UNDECIDED);
    }

    @Test
    void aClaimInAFileFailsUnlessItIsConfirmed() {
        Problem problem = problem(MonomialSum.productUnits(1), "9 9");
        String witness = "{'labeling':'11','witness':{'bias':'%s','terms':[{'coefficient':'1','exponents':['1/2']}]}}";
        Map.of("-2", Outcome.REALIZED, "-3", Outcome.UNDECIDED, "-4", Outcome.REJECTED)
                .forEach((bias, outcome) -> {
                    CheckedEntry entry = line(problem, witness.replace("%s", bias));
                    assertThat(entry.outcome()).isEqualTo(outcome);
                    assertThat(entry.labelings()).isEqualTo("11");
                    assertThat(entry.failed()).isEqualTo(outcome != Outcome.REALIZED);
                });
        assertThat(line(problem, "{'labeling':'10','refutation':{'points':[0,1]}}")
                        .failed())
                .isFalse();
    }

    @Test
    void aMalformedLineIsAFailedClaimAboutNoLabeling() {
        Map.of(
                        "{'labeling':'1','undecided':''}", "has 1 label",
                        "{'labeling':'111','undecided':''}", "has 3 labels",
                        "{'labeling':'1x','undecided':''}", "0, 1 and *",
                        "{'labeling':'11'}", "exactly one",
                        "{'labeling':'11','undecided':'','witness':{'weights':['1','0']}}", "exactly one",
                        "{'labeling':'1*','witness':{'weights':['1','0']}}", "* is not allowed",
                        "{'labeling':'11','witness':{'weights':['1']}}", "must have 2 elements",
                        "{'labeling':'11','refutation':{'multipliers':{'01':'1'}}}", "not a point's position",
                        "{'labeling':'00','labeling':'11','witness':{'weights':['1','0']}}", "Duplicate")
                .forEach((text, cause) -> {
                    CheckedEntry entry = line(onLine(HALFSPACE, 2), text);
                    assertThat(entry.reason()).contains(cause);
                    assertThat(entry.outcome()).isEqualTo(Outcome.REJECTED);
                    assertThat(List.of(entry.isClaim(), entry.failed(), entry.isMalformed()))
                            .containsOnly(true);
                });
    }

    @Test
    void aParameterThatTheNetLacksRejectsTheEntry() {
        CheckedEntry entry = line(
                problem(quotient(), "1,1"),
                "{'labeling':'1','witness':{'weights':[[]],'biases':['0'],'initial':['1']}}");
        assertThat(entry.outcome()).isEqualTo(Outcome.REJECTED);
        assertThat(entry.reason()).contains("must start at 0");
    }

    @Test
    void aLaddersHistoryNeverChangesAnOutcome() {
        Ladder<Integer> ladder = new Ladder<>(List.of(0, 1, 2));
        Random random = new Random(2);
        for (int trial = 0; trial < 150; trial++) {
            int deciding = trial < 70 ? 2 : random.nextInt(4);
            Outcome found = ladder.climb(rung -> {
                if (rung > deciding) {
                    throw new Unclear("too fine");
                }
                return rung == deciding ? Outcome.REJECTED : Outcome.UNDECIDED;
            });
            assertThat(found).isEqualTo(deciding < 3 ? Outcome.REJECTED : Outcome.UNDECIDED);
        }
    }

    @Test
    void aSupportRefutesJustTheLabelsThatItsCircuitHas() {
        Statement support = new Refutation.Support(List.of(0, 1, 2));
        assertThat(check(onLine(HALFSPACE, 3), "010", support)).isEqualTo(Finding.IMPOSSIBLE);
        assertThat(check(onLine(new Ball(), 3), "101", support)).isEqualTo(Finding.IMPOSSIBLE);
        assertRejected(onLine(HALFSPACE, 3), "011", support, "no positive multipliers");
        assertRejected(onLine(HALFSPACE, 3), "01*", support, "no fixed label");
        assertRejected(onLine(new Ball(), 3), "010", support, "no positive multipliers");
        assertRejected(onLine(new Intervals(2), 3), "101", support, "no positive multipliers");
    }
}
