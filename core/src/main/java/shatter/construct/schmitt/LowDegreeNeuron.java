package shatter.construct.schmitt;

import com.google.auto.service.AutoService;
import java.math.BigInteger;
import java.util.List;
import shatter.construct.Arguments;
import shatter.construct.Construction;
import shatter.construct.Recipe;
import shatter.model.MonomialSum;
import shatter.number.Rational;
import shatter.space.Points;

/** The nk + 1 points of Theorem 4 with degree 3(k - 1) + n, by a {@link Fan} in which each label raises one exponent. */
@AutoService(Construction.class)
public final class LowDegreeNeuron extends UnitConstruction {
    public LowDegreeNeuron() {
        super("low-degree-neuron", "beyond Schmitt Theorem 4");
    }

    @Override
    Recipe build(int n, int k, Arguments arguments) {
        if (n == 1) {
            return ProductUnit.onLine(MonomialSum.neuron(k).withDegree(k));
        }
        Fan fan = new Fan(n, k, 1, 0);
        List<List<BigInteger>> logs = fan.place(fan::axes);
        Points points = Points.of(
                logs.size(), n, (i, j) -> Rational.ONE.shift(logs.get(i).get(j)));
        UnitRecipe term = (unit, fires, sign) -> fan.term(unit, sign, j -> fires.test(j) ? 1 : 0);
        return addUnits(new Slots(), k, n, n + 1, term)
                .recipe(MonomialSum.neuron(k).withDegree(3L * (k - 1) + n), points);
    }
}
