package shatter.report.picture;

import com.google.auto.service.AutoService;
import java.util.List;
import java.util.Optional;
import shatter.model.MonomialSum;
import shatter.model.Problem;
import shatter.model.Witness;
import shatter.number.Rational;

/** Sums of monomials, drawn over logarithms where all points are positive. */
@AutoService(ModelView.class)
public final class MonomialView extends ModelView {
    public MonomialView() {
        super(MonomialSum.class);
    }

    private static boolean isPositive(Problem problem) {
        return problem.points().rows().stream().flatMap(List::stream).allMatch(x -> x.signum() > 0);
    }

    @Override
    Optional<Axes> axes(Problem problem) {
        return Optional.of(
                isPositive(problem)
                        ? new Axes(true, false, true, Axes.PLAIN.widest())
                        : new Axes(false, false, false, 1e6));
    }

    @Override
    Svg region(Frame frame, Problem problem, Witness witness) {
        if (!isPositive(problem)) {
            return super.region(frame, problem, witness);
        }
        List<Rational> exact = witness.parameters();
        List<Double> numbers = new Doubles().constants(exact);
        return frame.regionOfSum(at -> {
            LogSum sum = new LogSum().add(exact.get(0), 0);
            for (int slot = 1; slot < numbers.size(); slot += 3) {
                sum.add(exact.get(slot), numbers.get(slot + 1) * at[0] + numbers.get(slot + 2) * at[1]);
            }
            return sum;
        });
    }
}
