package shatter.solve.numeric;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import shatter.Lists;
import shatter.model.Ball;
import shatter.model.RbfNetwork;
import shatter.model.Witness;
import shatter.number.Rational;
import shatter.solve.SolverContext;
import shatter.tally.Share;

/** For an RBF network, whose narrow Gaussians fire on balls. */
public final class RbfSearch extends Covers {
    private final Spread spread;

    public RbfSearch(RbfNetwork rbf, SolverContext context) {
        super(context, rbf.units(), Lists.map(context.points().rows(), new Ball()::features));
        spread = Spread.of(context.points(), Rational::approximate);
    }

    @Override
    double[] start(Random random) {
        double width = spread.along(0, 1) * StrictMath.exp(random.nextGaussian() / 2);
        DoubleStream.Builder start = DoubleStream.builder().add(width * width).add(random.nextGaussian() / 4);
        for (int unit = 0; unit < units; unit++) {
            Arrays.stream(spread.anyPoint(random)).forEach(x -> start.add(x + width * random.nextGaussian() / 4));
            start.add(random.nextGaussian()).add(0);
        }
        return start.build().toArray();
    }

    @Override
    List<List<BigInteger[]>> demands() {
        return List.of(List.<BigInteger[]>of(axis(dimension + 1, false)));
    }

    @Override
    Witness witness(Goal goal, List<Share> shares) {
        Rational least = shares.stream()
                .map(share -> gap(goal, share)
                        .divide(share.weights().get(dimension + 1).abs()))
                .min(Comparator.naturalOrder())
                .orElse(Rational.ONE);
        Rational widthSquared =
                Rational.ONE.shift(least.divide(silence()).magnitude().subtract(BigInteger.ONE));
        Rational sign = Rational.of(goal.label() ? 1 : -1);
        List<Rational> numbers = new ArrayList<>(List.of(widthSquared, sign.negate()));
        for (Share share : shares) {
            List<Rational> ball = new Ball().witness(share.weights()).parameters();
            numbers.addAll(ball.subList(0, dimension));
            Collections.addAll(numbers, sign, ball.get(dimension).divide(widthSquared));
        }
        return new Witness(numbers);
    }
}
