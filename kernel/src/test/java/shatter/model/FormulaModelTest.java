package shatter.model;

import static org.assertj.core.api.Assertions.assertThat;
import static shatter.Given.assertBadInput;
import static shatter.Given.numbers;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shatter.Given;
import shatter.check.Checker;
import shatter.check.Outcome;
import shatter.model.Term.Operator;
import shatter.number.Precision;
import shatter.number.Rational;
import shatter.number.RealArithmetic;
import shatter.space.Labeling;

/** Values, features and limits. The certificates among the examples have the other guards. */
class FormulaModelTest {
    private static final Term A = new Term.Name("a");

    /** The output is the last of a chain of values, each made of the one before. */
    private static FormulaModel tower(int height, Operator operator, Term... more) {
        List<FormulaModel.Definition> definitions = new ArrayList<>();
        Term last = A;
        for (int k = 0; k < height; k++) {
            List<Term> operands = new ArrayList<>(List.of(last));
            operands.addAll(List.of(more));
            definitions.add(new FormulaModel.Definition("h" + k, new Term.Call(operator, operands)));
            last = new Term.Name("h" + k);
        }
        return new FormulaModel(1, List.of("a"), definitions, last);
    }

    private static Outcome outcome(FormulaModel formula, String a) {
        return new Checker(Given.problem(formula, "1"), new Precision(256))
                .outcome(new Labeling("1"), Given.witness(a));
    }

    private static FormulaModel formula(String output) {
        return (FormulaModel)
                Given.model("{'kind':'formula','inputs':1,'parameters':['a','b'],'output':" + output + "}");
    }

    /** At x1 = -2, with a = 3 and b = 5. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            ['min','a','x1','b']     | -2
            ['min','a','b']          | 3
            ['max','x1','b','a']     | 5
            ['abs','x1']             | 2
            ['abs','a']              | 3
            ['^','x1','1']           | -2
            ['^','x1','7']           | -128
            ['^','a','-4']           | 1/81
            ['^','x1','1000']        | 1*2^1000
            """)
    void anOperatorGivesItsValue(String output, String value) {
        RealArithmetic exact = new RealArithmetic(64);
        assertThat(formula(output).at(exact, exact.constants(numbers("3 5")), exact.constants(numbers("-2"))))
                .isEqualTo(Rational.parse(value));
    }

    /** The coefficients of a and b at x1 = -2, and the term that has neither. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            ['+','a',['*','a','x1'],'b','x1','7']                 | -1 1 5
            ['+',['*','a',['abs','x1']],['*','b',['relu','x1']]]  | 2 0 0
            ['*','a',['threshold',['+','x1','2']]]                | 0 0 0
            ['*','a',['threshold',['+','x1','3']]]                | 1 0 0
            ['*','b',['logistic',['+','x1','2']]]                 | 0 1/2 0
            ['*','b',['+','a',['-','a'],'3']]                     | 0 3 0
            ['*','b',['+',['*','0','a'],'0','3']]                 | 0 3 0
            ['*','a',['exp','x1']]                                |
            ['relu','a']                                          |
            ['exp','a']                                           |
            ['*','a','b']                                         |
            """)
    void onlyASumThatIsLinearAndExactHasFeatures(String output, @Nullable String features) {
        assertThat(LinearFormula.features(formula(output), numbers("-2")))
                .isEqualTo(Optional.ofNullable(features).map(Given::numbers));
    }

    @Test
    void theTextHoldsTheDefinitionsIfThereAreAny() {
        for (String define : List.of("", "'define':[['h',['abs','a']]],")) {
            String text = "{'kind':'formula','inputs':1,'parameters':['a']," + define + "'output':['+','a','1/2']}";
            assertThat(Given.model(text).json()).hasToString(Given.json(text));
        }
    }

    @Test
    void sizesHaveLimits() {
        assertThat(tower(4999, Operator.ABS).definitions()).hasSize(4999);
        assertBadInput("10,000 nodes", () -> tower(5000, Operator.ABS));
        assertBadInput("no whole constant", () -> formula("['^','a','-1001']"));
        assertBadInput("10,000 inputs", () -> new FormulaModel(10_001, List.of("a"), List.of(), A));
        List<String> many = IntStream.rangeClosed(0, 500).mapToObj(k -> "p" + k).toList();
        assertBadInput("500 parameters", () -> new FormulaModel(1, many, List.of(), new Term.Name("p0")));
        String deep = "['abs',".repeat(990) + "'a'" + "]".repeat(990);
        assertBadInput(
                "100 deep",
                () -> Given.model("{'kind':'formula','inputs':1,'parameters':['a'],'output':" + deep + "}"));
    }

    @Test
    void towersAreCheckedOrLeftUndecidedWithoutBeingWrittenOut() {
        FormulaModel powers = tower(300, Operator.POWER, new Term.Constant(Rational.of(999)));
        assertThat(outcome(powers, "3")).isEqualTo(Outcome.REALIZED);
        assertThat(outcome(powers, "-1/3")).isEqualTo(Outcome.REJECTED);
        assertThat(LinearFormula.features(powers, numbers("1"))).isEmpty();
        // Doubles see that it is positive, with no upper end.
        assertThat(outcome(tower(9, Operator.EXP), "1")).isEqualTo(Outcome.REALIZED);
        Term wave = new Term.Call(Operator.SIN, new Term.Name("h8"));
        assertThat(outcome(
                        new FormulaModel(1, List.of("a"), tower(9, Operator.EXP).definitions(), wave), "1"))
                .isEqualTo(Outcome.UNDECIDED);
    }

    @Test
    void aFeatureMayNotBeAbsurdlyLong() {
        Term product = new Term.Call(Operator.PRODUCT, Collections.nCopies(3, new Term.Name("x1")));
        FormulaModel formula = new FormulaModel(1, List.of("a"), List.of(), new Term.Call(Operator.SUM, A, product));
        assertThat(LinearFormula.features(formula, numbers("-2"))).contains(numbers("1 -8"));
        assertThat(LinearFormula.features(formula, numbers("1*2^20000"))).isEmpty();
    }

    @Test
    void aDivisorOfZeroLeavesNoFeatures() {
        FormulaModel formula =
                new FormulaModel(1, List.of("a"), List.of(), new Term.Call(Operator.QUOTIENT, A, new Term.Name("x1")));
        assertThat(LinearFormula.features(formula, numbers("4"))).contains(numbers("1/4 0"));
        assertThat(LinearFormula.features(formula, numbers("0"))).isEmpty();
    }
}
