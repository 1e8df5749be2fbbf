package shatter.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import shatter.Lists;
import shatter.number.Algebra;
import shatter.space.Points;

/** An intersection or a union of a few closed regions of one class: label 1 inside. A witness lists one region after another. */
public sealed interface Regions extends Model permits Polytope, BallUnion {
    /** A case has a bit for each. */
    int MAX_COUNT = Long.SIZE;

    int count();

    /** The class of each region, which holds the points where its output is not negative. */
    Lifted region();

    boolean isUnion();

    @Override
    default int format() {
        return 2;
    }

    @Override
    default Zero zero() {
        return Zero.LABEL_1;
    }

    @Override
    default void requireDefinedOn(Points points) {
        region().requireDefinedOn(points);
    }

    /** The greatest of the regions' outputs for a union, and the least for an intersection. */
    @Override
    default <T> List<T> outputs(Algebra<T> algebra, List<T> parameters, Points points) {
        List<List<T>> each = split(parameters);
        List<T> kept = new ArrayList<>(region().outputs(algebra, each.get(0), points));
        for (List<T> own : each.subList(1, each.size())) {
            List<T> values = region().outputs(algebra, own, points);
            for (int i = 0; i < kept.size(); i++) {
                kept.set(
                        i,
                        isUnion() ? algebra.max(values.get(i), kept.get(i)) : algebra.min(kept.get(i), values.get(i)));
            }
        }
        return kept;
    }

    /** The numbers of each region. */
    default <T> List<List<T>> split(List<T> numbers) {
        return Lists.split(numbers, numbers.size() / count());
    }

    /**
     * There is one case. A point on a boundary is inside, and widening each region a little moves no other point across, so
     * no sum need be zero.
     */
    @Override
    default Optional<Cases> cases(int dimension) {
        List<Long> every = List.of(-1L >>> (Long.SIZE - count()));
        List<Long> any = Lists.of(count(), j -> 1L << j);
        Cases.Case only = new Cases.Case(
                Cases.eachUnit(count()),
                isUnion() ? any : every,
                isUnion() ? every : any,
                unknowns -> new Witness(Lists.flatMap(
                        split(unknowns), own -> region().witness(own).parameters())));
        return Optional.of(new Cases(count(), region(), false, List.of(only)));
    }
}
