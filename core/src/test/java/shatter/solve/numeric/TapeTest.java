package shatter.solve.numeric;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import shatter.Lists;
import shatter.catalog.ClassDefinition;
import shatter.model.FormulaModel;
import shatter.number.Interval;
import shatter.number.Rational;
import shatter.number.Real;
import shatter.number.RealArithmetic;
import shatter.search.Searches;

class TapeTest {
    /** Zeros, ones and repeated operands are where a tape leaves steps out or joins them. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "a*x1 + b*x2 + a*b",
                "a*a*(x1 - x1 + 1) + 0*b + (a*b)*(a*b)",
                "max(a*x1, b) - abs(a - x2) + relu(2 - 3)",
                "threshold(a + x1)*b + sin(a)/(2 + cos(b*x2)) - exp(tanh(a*b))"
            })
    void valuesAreExactOnesAndSlopesAreDifferenceQuotients(String text) {
        ClassDefinition kind = ClassDefinition.find("formula");
        FormulaModel formula = (FormulaModel) kind.problem(kind.arguments(Map.of("f", text)), Searches.cube(2), null)
                .model();
        RealArithmetic reals = new RealArithmetic(64);
        Tape tape = new Tape(2, 2, formula::at);
        Random random = new Random(1);
        for (int trial = 0; trial < 20; trial++) {
            double[] fit = random.doubles(2, -2, 2).toArray();
            double[] point = random.ints(2, -1, 3).asDoubleStream().toArray();
            double[] slopes = new double[2];
            double value = tape.value(fit, point, slopes);
            Real exact = formula.at(reals, exactly(fit), exactly(point));
            Rational near = exact instanceof Interval interval ? interval.low() : (Rational) exact;
            assertThat(value).isCloseTo(near.approximate(), within(1e-9));
            for (int slot = 0; slot < 2; slot++) {
                double[] moved = fit.clone();
                moved[slot] += 1e-7;
                assertThat((tape.value(moved, point, null) - value) / 1e-7).isCloseTo(slopes[slot], within(1e-4));
            }
        }
    }

    private static List<Real> exactly(double[] values) {
        return Lists.of(values.length, k -> Rational.from(values[k]));
    }
}
