package shatter.theory;

import java.util.Optional;
import shatter.Text;
import shatter.model.Model;

/** A class among all points of one dimension, which is what has a VC dimension. */
public record Subject(Model model, int dimension) {
    public boolean isSame(Subject other) {
        return dimension == other.dimension
                && model.weights(dimension) == other.model.weights(dimension)
                && model.json().toString().equals(other.model.json().toString());
    }

    /** Whether it is plain that the other's VC dimension is no smaller. */
    public boolean isAtMost(Subject other) {
        return extent().flatMap(own -> other.extent().filter(own::isAtMost)).isPresent()
                || wiring().flatMap(own -> other.wiring().filter(large -> Subnets.isAtMost(own, large)))
                        .isPresent()
                || isSame(other);
    }

    /** The class in words, in the plural. */
    public String describe() {
        return extent().map(Extent::describe)
                .or(() -> model.recurrent()
                        .map(net -> "nets of one architecture, with "
                                + Text.count(net.units().size(), "unit") + " and "
                                + Text.count(net.weights(dimension), "weight") + ", run for "
                                + Text.count(net.steps(dimension), "step")))
                .or(() -> model.formula()
                        .map(formula -> "functions of one formula with "
                                + Text.count(formula.parameters().size(), "real parameter") + " on "
                                + Text.count(dimension, "input")))
                .orElseGet(() -> "functions of the model " + model.json() + " on " + Text.count(dimension, "input"));
    }

    private Optional<Extent> extent() {
        return Theory.of(model).extent(dimension);
    }

    private Optional<Wiring> wiring() {
        return model.recurrent().map(net -> Wiring.of(net, dimension));
    }
}
