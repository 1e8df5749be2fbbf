package shatter.model;

import java.math.BigInteger;
import java.util.List;
import java.util.function.Function;
import shatter.InputException;
import shatter.Lists;
import shatter.number.Rational;
import shatter.space.Labeling;

/** The numbers of an affine {@link Block}: a constant row, plus the step of each label that is 1. */
public final class AffineValues implements Function<Labeling, List<Rational>> {
    /** One slot's constant and steps, as multiples of a unit, since whole numbers add far faster. */
    private record Column(Rational unit, List<BigInteger> multiples) {
        static Column of(List<Rational> numbers) {
            Rational common = Rational.of(Rational.commonDenominator(numbers.stream()));
            return new Column(Rational.ONE.divide(common), List.of(Rational.wholeMultiple(numbers)));
        }

        Rational at(Labeling labels) {
            BigInteger sum = multiples.get(0);
            for (int i = 0; i < labels.size(); i++) {
                sum = labels.get(i) ? sum.add(multiples.get(i + 1)) : sum;
            }
            return unit.equals(Rational.ONE)
                    ? Rational.of(sum)
                    : Rational.of(sum).multiply(unit);
        }
    }

    private final List<Rational> constant;
    private final List<List<Rational>> steps;
    private final List<Column> columns;

    AffineValues(List<Rational> constant, List<List<Rational>> steps) {
        this.constant = List.copyOf(constant);
        this.steps = Lists.map(steps, List::copyOf);
        if (steps.stream().anyMatch(step -> step.size() != constant.size())) {
            throw new InputException("each step of an affine block needs a number for each slot");
        }
        List<List<Rational>> rows = Lists.concat(List.of(constant), steps);
        this.columns = Lists.of(constant.size(), slot -> Column.of(Lists.map(rows, row -> row.get(slot))));
    }

    public List<Rational> constant() {
        return constant;
    }

    public List<List<Rational>> steps() {
        return steps;
    }

    @Override
    public List<Rational> apply(Labeling labels) {
        return Lists.map(columns, column -> column.at(labels));
    }
}
