package shatter.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static shatter.Given.assertBadInput;
import static shatter.Given.numbers;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shatter.InputException;
import shatter.model.FormulaModel;
import shatter.model.ModelForm;
import shatter.number.Rational;
import shatter.number.Real;
import shatter.number.RealArithmetic;

class FormulaParserTest {
    private static final FormulaNames BIRDS =
            new FormulaNames(List.of("mass", "bill length", "Sepal.Width"), List.of("island"));

    /** At the point (2, 3, 5, 7), with a = 10 if there is a parameter. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            x1 - x2 - x3 + x4 | 1
            x4 / x1 * x2 / x3 | 21/10
            -x1^2 + 2*-x2 | -10
            x1**-2 + x1^(-1) + (x1 - 2)^0 | 7/4
            0.1*x1 + 1e-2 + .5 + 2E3 | 200071/100
            min(x2, x1, x3) + max(x2, x4, x1) + abs(x1 - a) | 17
            relu(x1 - 3) + threshold(x1 - 2) + saturated(x1) + saturated(x1/4) + square(x2) + cube(x1) + linear(a) | 57/2
            s = 0; for u in inputs { s = a*s + u } s | 2357
            s = 0; for u, v in inputs { s = a*s + u*v; }; s; | 95
            s = 0; for u in x2..x3 { for k in 1..3 { s = s + k*u } } s | 48
            """)
    void aFormulaMeansWhatItSays(String text, String value) {
        FormulaModel formula = FormulaParser.model(text, 4);
        RealArithmetic exact = new RealArithmetic(64);
        List<Real> weights =
                exact.constants(numbers("10").subList(0, formula.parameters().size()));
        assertThat(formula.at(exact, weights, exact.constants(numbers("2 3 5 7"))))
                .isEqualTo(Rational.parse(value));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            a*x1 + b*x3 | character 10, after 'a*x1 + b*': there is no x3: the points have 2 coordinates
            a*x0 | 'x0' is no input
            a*X1 | 'X1' is no input
            sin(a*x) | 'x' is no input
            ax1 + x2 | Did you mean 'a*x1'?
            sin(ax) | it reads no input
            sin(pi*x1) | no exact constant
            2 x1 | character 3, after '2': expected the end, not 'x1'. A product needs its *
            sine(a*x1) | Did you mean 'sin'?
            sigmoid(a*x1) | Did you mean 'logistic'?
            min(a*x1) | two values or more
            exp(x1, a) | one value
            (a*x1 | expected ')', not the end
            a*x1 > b | write a > b as a - b
            x1^a | exp(b*log(a))
            x1^1001 | from -1,000 to 1,000
            x1^2^3 | A power of a power needs brackets
            1e9999*x1 | an exponent of three digits
            h = a*x1; | must end in an expression
            hidden = a*x1; hiden + x2 | 'hidden' is defined and never used
            hidden = a*x1; hidden + hiden | 'hiden' is not defined. Did you mean 'hidden'?
            out = Hidden*x1; hidden = out; hidden | 'Hidden' is not defined. Did you mean 'hidden'?
            s = 0; for input in inputs { s = s*input + inptu } s | Did you mean 'input'?
            h = a*x1; h = relu(hh); h | at character 1: 'h' is defined and never used
            s = 0; for u in inputs { s = a*S + u } s | at character 1: 's' is defined and never used
            for u in inputs { s = a*s + u } s | 's' is used before it has a value
            s = 0; for u in inputs { s = s + u } s*u | only inside its loop
            s = 0; for u, v, w in inputs { s = s + u } s | cannot be taken 3 at a time
            s = x1; for i in 1..999 { for j in 1..999 { s = s*s } } s | over 100,000 words
            s = x1; for i in 1..9999 { for j in 1..9999 { } } s | over 100,000 words
            s = x1; for i in 1..4000 { s = s*s } s | 10,000 nodes
            x1 = a; x1 | an input or a word
            """)
    void aMistakeGetsItsPlaceAndAdvice(String text, String message) {
        assertBadInput(message, () -> FormulaParser.model(text, 2));
    }

    @Test
    void namesThatAreNearOnPurposeAreParameters() {
        String text =
                "h2 = b2*x1; out = wh2*h2; state = wout*out; last = 0; for u in inputs { state = scale*state + last; last = u } state";
        assertThat(FormulaParser.read(text, FormulaNames.NONE).parameters())
                .containsExactly("b2", "wh2", "wout", "scale");
    }

    @Test
    void longAndDeepTextsMeetTheLimits() {
        assertBadInput("20,000 characters", () -> FormulaParser.model("x1+".repeat(7000) + "a", 1));
        for (String opening : List.of("(", "-", "abs(")) {
            assertBadInput("30 deep", () -> FormulaParser.model(opening.repeat(4000) + "x1", 1));
        }
        assertBadInput("line 3, character 3", () -> FormulaParser.model("# A note\r\nh = x1;\r\nh*?", 1));
    }

    @Test
    void columnsBecomeInputsAndSlipsInTheirNamesAreRefused() {
        assertThat(FormulaParser.read("w_mass*mass+b*`bill length`  # why\n - Sepal.Width", BIRDS))
                .isEqualTo(new FormulaParser.Reading("w_mass*x1 + b*x2 - x3", List.of("w_mass", "b")));
        assertBadInput("Did you mean 'mass'?", () -> FormulaParser.read("a*Mass", BIRDS));
        assertBadInput("Did you mean 'bill length'?", () -> FormulaParser.read("mass + bill_length", BIRDS));
        assertBadInput("Did you mean 'bill length'?", () -> FormulaParser.read("a*`bil length`", BIRDS));
        assertBadInput("not among the coordinates", () -> FormulaParser.read("mass*island", BIRDS));
        assertBadInput("there is no x4", () -> FormulaParser.read("a*x4", BIRDS));
        FormulaNames letters = new FormulaNames(List.of("a", "b"), List.of());
        assertBadInput("'a' is a column", () -> FormulaParser.read("a*x1 + c", letters));
        FormulaNames fromZero = new FormulaNames(List.of("x0", "x1"), List.of());
        assertBadInput("also the name of input 2", () -> FormulaParser.read("a*x1", fromZero));
        assertThat(FormulaParser.read("a*`x0` + `x1`", fromZero).text()).isEqualTo("a*x1 + x2");
    }

    /** Whatever is typed, it is refused with one line, or its tidy text and its JSON both give the same model. */
    @Test
    void fuzzedTextsAreRefusedOrReadInOneWay() {
        List<String> seeds = List.of(
                "s = 0 ; for u , v in inputs { s = a * s + b * u ^ 2 ; t = s } min ( s , t ) / - 3",
                "h = relu ( a * x1 - 0.5 ) ; for k in 1 .. 3 { h = sin ( h + k ) } ; h ^ ( - 2 ) + x2 ;");
        List<String> noise = new ArrayList<>(List.of(String.join(" ", seeds).split(" ")));
        noise.addAll(
                List.of("", "`", "#", "\n", "\0", "\ud83d", "é", "%s", "1e", "e5", ".", "**", "x99999999999", "`)`"));
        Random random = new Random(29);
        int accepted = 0;
        for (int trial = 0; trial < 3000; trial++) {
            List<String> words = new ArrayList<>(List.of(seeds.get(trial % 2).split(" ")));
            for (int edits = random.nextInt(1, 4); edits > 0; edits--) {
                int at = random.nextInt(words.size());
                words.set(at, (random.nextBoolean() ? words.get(at) : "") + noise.get(random.nextInt(noise.size())));
            }
            String text = String.join(" ", words);
            FormulaModel formula;
            try {
                formula = FormulaParser.model(text, 2);
            } catch (InputException e) {
                assertThat(e.getMessage())
                        .as(text)
                        .startsWith("in the formula, at ")
                        .hasLineCount(1);
                continue;
            }
            accepted++;
            String tidy = FormulaParser.read(text, FormulaNames.NONE).text();
            assertThat(FormulaParser.model(tidy, 2)).as(text).isEqualTo(formula);
            assertThat(FormulaParser.read(tidy, FormulaNames.NONE).text()).isEqualTo(tidy);
            assertThat(ModelForm.parse(formula.json().toString())).isEqualTo(formula);
        }
        assertThat(accepted).isGreaterThan(100);
    }
}
