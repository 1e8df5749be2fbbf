package shatter.check.plane;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import shatter.check.FalseClaim;
import shatter.model.HalfPlaneNets;
import shatter.model.Model;
import shatter.model.Problem;
import shatter.proof.OrderType;

/**
 * Chains the claims of a {@link GrowthRule}, whose words are used here. The first level is the triangle. Each later one is all the
 * children of the one before it, in rising order, and every type of a level must come as a parent, in that order.
 *
 * <p>Then level n has the type of each good set of n points, or of its mirror image. That is so for three points. A larger good set
 * is good without a hull corner, so by induction it, or its mirror image, is a parent's set with a corner added, and the rule's claim
 * applies. So if level n is empty, the class shatters no n points of the plane, and hence no more.
 */
public final class Levels {
    private final String model;
    private final List<Integer> sizes = new ArrayList<>(List.of(1));
    private List<OrderType> level = List.of(OrderType.TRIANGLE);
    private int grown;
    private Set<OrderType> children = new HashSet<>();

    public Levels(Model model) {
        this.model = model.json().toString();
    }

    /** @throws FalseClaim unless the problem's points lie in the plane, and the rule is for its class */
    public static Levels about(Problem problem) {
        if (problem.dimension() != 2 || HalfPlaneNets.of(problem.model()).isEmpty()) {
            throw new FalseClaim("order types prove nothing about this class on points like these");
        }
        return new Levels(problem.model());
    }

    /**
     * @return the children that no earlier entry had, in rising order
     * @throws FalseClaim unless its parents are those that come next
     */
    public List<OrderType> add(CheckedGrowth claim) {
        if (!claim.model.equals(model)) {
            throw new IllegalArgumentException("these order types were checked for another class");
        }
        List<OrderType> parents = claim.parents();
        for (int i = 0; i < parents.size(); i++) {
            if (i == waiting().size()) {
                throw new FalseClaim("the order type " + parents.get(i) + " comes after the end of its level");
            }
            if (!parents.get(i).equals(waiting().get(i))) {
                throw lacking(i);
            }
        }
        return restore(parents.size(), claim.children());
    }

    /** Takes the children of the next so many parents on trust. This is the one way in for them, and only the store may use it. */
    public List<OrderType> restore(int parents, List<OrderType> found) {
        List<OrderType> fresh = new ArrayList<>();
        for (OrderType child : found) {
            if (children.add(child)) {
                fresh.add(child);
            }
        }
        fresh.sort(null);
        grown += parents;
        if (grown == level.size()) {
            level = children.stream().sorted().toList();
            sizes.add(level.size());
            grown = 0;
            children = new HashSet<>();
        }
        return fresh;
    }

    /** The parents that the present level still has to grow. There are none only if that level is empty. */
    public List<OrderType> waiting() {
        return level.subList(grown, level.size());
    }

    /** How many types each level has, from the triangle to the present one. */
    public List<Integer> sizes() {
        return List.copyOf(sizes);
    }

    /** How many types the present level has. */
    public int size() {
        return level.size();
    }

    /** The size of the types in the present level. */
    public int points() {
        return OrderType.TRIANGLE.points() + sizes.size() - 1;
    }

    /**
     * The class shatters no more points than this.
     *
     * @throws FalseClaim unless the present level is empty
     */
    public int ceiling() {
        if (!level.isEmpty()) {
            throw lacking(0);
        }
        return points() - 1;
    }

    private FalseClaim lacking(int place) {
        return new FalseClaim("the level of " + points() + " points lacks the tree of its order type "
                + waiting().get(place));
    }
}
