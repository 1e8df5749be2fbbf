package shatter.construct.koiransontag;

import com.google.auto.service.AutoService;
import java.util.List;
import shatter.construct.Arguments;
import shatter.construct.Construction;
import shatter.construct.net.NetBuilder;
import shatter.number.Rational;

/** Theorem 4: Lemma 1 with the time written into the input, 2t + u(t), so that threshold units suffice. */
@AutoService(Construction.class)
public final class ThresholdRnn extends OrOfSelectors {
    public ThresholdRnn() {
        super("threshold-rnn", "Koiran-Sontag Theorem 4");
    }

    @Override
    Sequences sequences(Shape shape, Arguments arguments) {
        Sequences plain = super.sequences(shape, arguments);
        return new Sequences(
                plain.length(),
                (point, time) -> time >= plain.length() - 2
                        ? Rational.ZERO
                        : Rational.of(2L * time + plain.at().apply(point, time).signum()));
    }

    @Override
    NetBuilder net(Shape shape, Arguments arguments) {
        return addSelectors(new NetBuilder(List.of(INPUT), OUTPUT), shape, List.of(INPUT));
    }
}
