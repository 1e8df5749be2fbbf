package shatter.model;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import shatter.InputException;
import shatter.Lists;
import shatter.Text;
import shatter.number.Rational;
import shatter.space.Groups;
import shatter.space.LabelPattern;
import shatter.space.Points;
import shatter.space.Scope;

/**
 * A class of functions, the points to label, and which of their labelings are in question. All are fixed before any labeling is.
 *
 * @param groups if given, a labeling has a label for each group, which all its points share
 * @param balanced whether only the labelings with as many ones as zeros, within one, are in question
 */
public record Problem(Model model, Points points, @Nullable Groups groups, boolean balanced) {
    public Problem {
        model.requireDefinedOn(points);
        if (groups != null && groups.points() != points.size()) {
            throw new InputException(
                    "there are %s, but groups for %,d", Text.count(points.size(), "point"), groups.points());
        }
    }

    /** About all labelings of the points. */
    public Problem(Model model, Points points) {
        this(model, points, null, false);
    }

    /** The length of a labeling. */
    public int labels() {
        return groups == null ? size() : groups.size();
    }

    public Scope scope() {
        return new Scope(labels(), groups != null, balanced);
    }

    /** The same class and points, with a label for each point. */
    public Problem ungrouped() {
        return groups == null ? this : new Problem(model, points);
    }

    /** A pattern of the points that holds every labeling of this one, and for a group with a {@code *} some more. */
    public LabelPattern onPoints(LabelPattern labelings) {
        return groups == null ? labelings : groups.spread(labelings);
    }

    /** The position in a labeling of this point's label. */
    public int labelOf(int point) {
        return groups == null ? point : groups.of(point);
    }

    /** The points that have the labels at these positions, in the order in which {@link #on} has them. */
    public List<Integer> pointsOf(List<Integer> positions) {
        return groups == null ? positions : groups.membersOf(positions);
    }

    /**
     * The positions that a shattered subset need be chosen from: every group, or else the first of each set of equal points. With a
     * tail, equal points can have different labels.
     */
    public List<Integer> distinct() {
        Set<List<Rational>> seen = new HashSet<>();
        return Lists.where(labels(), i -> groups != null || !model.isHereditary() || seen.add(points.get(i)));
    }

    public int size() {
        return points.size();
    }

    public int dimension() {
        return points.dimension();
    }

    /** The same class on some of the groups, or without groups on some of the points, in the order given. */
    public Problem on(List<Integer> positions) {
        return new Problem(
                model, points.subset(pointsOf(positions)), groups == null ? null : groups.on(positions), balanced);
    }
}
