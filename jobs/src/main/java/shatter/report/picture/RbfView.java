package shatter.report.picture;

import com.google.auto.service.AutoService;
import java.util.List;
import java.util.Optional;
import shatter.model.Problem;
import shatter.model.RbfNetwork;
import shatter.model.Witness;
import shatter.number.Rational;

/** Gaussian networks. */
@AutoService(ModelView.class)
public final class RbfView extends ModelView {
    public RbfView() {
        super(RbfNetwork.class);
    }

    @Override
    Optional<Axes> axes(Problem problem) {
        return Optional.of(new Axes(false, true, true, Axes.PLAIN.widest()));
    }

    @Override
    Svg region(Frame frame, Problem problem, Witness witness) {
        List<Rational> exact = witness.parameters();
        List<Double> numbers = new Doubles().constants(exact);
        return frame.regionOfSum(at -> {
            LogSum sum = new LogSum().add(exact.get(1), 0);
            for (int slot = 2; slot < numbers.size(); slot += 4) {
                double distance = Math.hypot(at[0] - numbers.get(slot), at[1] - numbers.get(slot + 1));
                sum.add(
                        exact.get(slot + 2),
                        (numbers.get(slot + 3) - distance * distance / numbers.get(0)) / Math.log(2));
            }
            return sum;
        });
    }
}
