package shatter.theory;

import java.util.List;
import java.util.Optional;
import shatter.bound.Bound;
import shatter.bound.CountBound;
import shatter.bound.Overcount;
import shatter.bound.Patterns;
import shatter.model.Regions;

/** Intersections of k half-spaces and unions of k balls. docs/bounds.md has the proofs. */
record RegionTheory(Regions model) implements Theory {
    @Override
    public Optional<Bound> exactDimension(int dimension) {
        long k = model.count();
        if (model.isUnion()) {
            return k == 1
                    ? Optional.of(Bound.of(dimension + 1L, "Radon's theorem", "n + 1"))
                    : Optional.of(Bound.of(2 * k, "the ends of the intervals", "2k"))
                            .filter(bound -> dimension == 1);
        }
        if (k == 1) {
            return Theory.of(model.region()).exactDimension(dimension);
        }
        return switch (dimension) {
            case 1 -> Optional.of(Bound.of(2, "the ends of an interval", "2"));
            case 2 -> Optional.of(Bound.of(2 * k + 1, "the arcs of a convex polygon", "2k + 1"));
            default -> Optional.empty();
        };
    }

    /** A ball is a half-space in one more dimension, which holds the squared length. */
    @Override
    public List<Bound> upperBounds(int dimension) {
        long features = dimension + (model.isUnion() ? 1L : 0);
        Optional<Bound> known = exactDimension(dimension);
        if (known.isEmpty() && features == 3) {
            return List.of(Bound.argued(4L * model.count(), "the four-colour theorem", "4k"));
        }
        // The labels depend only on the set of the faces' patterns, of which one does nothing.
        CountBound count = new CountBound(
                s -> Patterns.ofSpace(Overcount.of(s), features, true).less(1).chooseUpTo(model.count()),
                "Cover's count",
                "the sets of at most k patterns");
        return known.or(count::bound).stream().toList();
    }

    /**
     * Each ball shatters a simplex of its own, far from the others. On a paraboloid, the faces of a polytope cut off the balls of
     * one dimension less.
     */
    @Override
    public List<Bound> lowerBounds(int dimension) {
        long corners = dimension + (model.isUnion() ? 1L : 0);
        return List.of(exactDimension(dimension)
                .orElseGet(() -> Bound.argued(
                        corners * model.count(),
                        "a simplex for each " + (model.isUnion() ? "ball" : "face"),
                        model.isUnion() ? "(n + 1)k" : "nk")));
    }

    @Override
    public Optional<Extent> extent(int dimension) {
        return Optional.of(
                Extent.of(model.isUnion() ? Extent.Series.BALLS : Extent.Series.POLYTOPE, dimension, model.count()));
    }
}
