package shatter.model;

import shatter.Internal;
import shatter.space.Points;

/** A class of functions and the points to label. Both are fixed before any labeling is. */
@Internal
public record Problem(Model model, Points points) {
    public Problem {
        model.requireDefinedOn(points);
    }

    public int size() {
        return points.size();
    }

    public int dimension() {
        return points.dimension();
    }
}
