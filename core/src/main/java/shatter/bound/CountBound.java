package shatter.bound;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongFunction;

/**
 * A bound on the labelings of any s points, as a function of s.
 *
 * @param source what it rests on, beside its argument in docs/bounds.md
 */
public record CountBound(LongFunction<Overcount> labelings, String source, String formula) {
    /** For choices that fix the labeling between them. Equal factors are worked out once. */
    public static LongFunction<Overcount> product(Collection<? extends LongFunction<Overcount>> factors) {
        Map<LongFunction<Overcount>, Integer> powers = new LinkedHashMap<>();
        factors.forEach(factor -> powers.merge(factor, 1, Integer::sum));
        return points -> powers.entrySet().stream()
                .map(power -> power.getKey().apply(points).pow(power.getValue()))
                .reduce(Overcount.ONE, Overcount::times);
    }

    /** The bound on the VC dimension that follows, if any does. */
    public Optional<Bound> bound() {
        return Overcount.largestSize(labelings).stream()
                .mapToObj(size -> Bound.argued(size, source, "the largest s with 2^s <= " + formula))
                .findFirst();
    }
}
