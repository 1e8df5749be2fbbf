package shatter.construct.schmitt;

import com.google.auto.service.AutoService;
import java.util.List;
import java.util.stream.Stream;
import shatter.construct.Construction;
import shatter.model.MonomialSum;
import shatter.number.Rational;
import shatter.solve.Vectors;

/** Theorem 4: product units whose l clears every denominator, so that the exponents are natural numbers. */
@AutoService(Construction.class)
public final class HigherOrderNeuron extends ProductUnit {
    public HigherOrderNeuron() {
        super("higher-order-neuron", MonomialSum::neuron);
    }

    @Override
    Rational sharpness(SphereBalls sphere) {
        Stream<Rational> parts = sphere.balls().stream()
                .flatMap(ball -> Stream.concat(
                        ball.center().stream(),
                        ball.dual().stream().flatMap(List::stream).map(sphere.step()::multiply)));
        return Rational.of(Vectors.lcm(
                Rational.commonDenominator(parts), super.sharpness(sphere).floor()));
    }
}
