package shatter.construct.schmitt;

import com.google.auto.service.AutoService;
import java.util.List;
import java.util.Optional;
import shatter.construct.Arguments;
import shatter.construct.Construction;
import shatter.construct.Parameter;
import shatter.construct.Recipe;
import shatter.construct.Theorem;
import shatter.model.MonomialSum;
import shatter.number.Rational;
import shatter.space.Points;

/** One monomial shatters n points: point j is -1 at place j and 1 elsewhere, so the parity of exponent j is its label. */
@AutoService(Construction.class)
public final class Monomial extends Theorem {
    public Monomial() {
        super("monomial", "Ehrenfeucht et al., quoted by Schmitt", List.of(Parameter.integer("n", "variables")));
    }

    @Override
    public Recipe build(Arguments arguments) {
        int n = arguments.integer("n", 1, 2000);
        Slots witness = new Slots().fixed(Rational.ZERO, Rational.ONE);
        for (int j = 0; j < n; j++) {
            witness.block(List.of(j), 1, labels -> List.of(Rational.of(labels.get(0) ? 0 : 1)));
        }
        return witness.recipe(
                new MonomialSum(1, false, true, Optional.empty()),
                Points.of(n, n, (i, j) -> i.equals(j) ? Rational.of(-1) : Rational.ONE));
    }
}
