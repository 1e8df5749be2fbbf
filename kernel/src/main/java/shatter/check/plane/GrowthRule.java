package shatter.check.plane;

import java.util.HashSet;
import java.util.HexFormat;
import java.util.Set;
import shatter.InputException;
import shatter.check.FalseClaim;
import shatter.check.ProofRule;
import shatter.json.Json;
import shatter.model.HalfPlaneNets;
import shatter.model.Model;
import shatter.proof.Extensions;
import shatter.proof.OrderType;

/**
 * Checks the ways to add a corner to some order types. For one thread at a time.
 *
 * <p>Call a set of the plane <em>good</em> if no three of its points are on a line, and the {@link HalfPlaneNets} of the class
 * shatter it. If the class shatters n points, there is a good set of n: the finitely many lines that give the labelings miss the
 * points, so each point can move a little. Subsets and mirror images of good sets are good, as a half-plane's image is one.
 *
 * <p>The claim of an entry: let a good set have a hull corner q, and let the other points, in some numbering, have a parent's type.
 * Then a child is the type of that set or of its mirror image, in some numbering. For take the old points in anticlockwise order
 * around q. {@link NewCorner} offers that order, and the tree has a branch for all that it offers, so the order is a path of the
 * tree. No cut lies on it: a net gives the cut's labeling, its lines are among the corner's, and each side that has q is still
 * possible, so the {@link NetFinder} would have found one. A cut names q's label too, so nothing is assumed of complements.
 * The path thus ends in a leaf, where all turns are known, and the child is worked out from them.
 *
 * <p>{@link Levels} adds the claims up. A child need not be good, or the type of any points at all. That only makes more work.
 */
public final class GrowthRule implements ProofRule<CheckedGrowth> {
    private final String model;
    private final NewCorner corner = new NewCorner();
    private final NetFinder finder;

    // The tree that is being read.
    private OrderType parent = OrderType.TRIANGLE;
    private String tree = "";
    private int position;

    /** For a class that has {@link HalfPlaneNets}. */
    public GrowthRule(Model model) {
        this.model = model.json().toString();
        finder = new NetFinder(HalfPlaneNets.of(model).orElseThrow(), corner);
    }

    @Override
    public CheckedGrowth check(Json entry) {
        return check(Extensions.read(entry));
    }

    /** @throws FalseClaim if a tree is wrong */
    public CheckedGrowth check(Extensions entry) {
        Set<OrderType> children = new HashSet<>();
        for (int i = 0; i < entry.parents().size(); i++) {
            parent = entry.parents().get(i);
            tree = entry.trees().get(i);
            position = 0;
            finder.start(parent);
            walk(0, children);
            if (position < tree.length()) {
                throw wrong("goes on after its last branch");
            }
        }
        return new CheckedGrowth(model, entry.parents(), children);
    }

    private void walk(int depth, Set<OrderType> children) {
        if (position == tree.length()) {
            throw wrong("lacks a branch");
        }
        if (tree.charAt(position) != Extensions.OPEN) {
            int labels = readCut();
            finder.list(labels);
            if (finder.mayGive(labels, depth)) {
                throw wrong("has a cut that ends at character " + position + ", but a net may give its labeling");
            }
            return;
        }
        position++;
        if (depth == OrderType.MAX_POINTS) {
            throw wrong("has a leaf, and no code holds a child of so many points");
        }
        if (depth == parent.points()) {
            children.add(corner.child());
        }
        for (int next = corner.next(depth); next != 0; next &= next - 1) {
            corner.choose(depth, Integer.numberOfTrailingZeros(next));
            walk(depth + 1, children);
        }
    }

    private int readCut() {
        int labels = 0;
        for (int end = position + Extensions.CUT_DIGITS; position < end; position++) {
            if (position == tree.length() || !HexFormat.isHexDigit(tree.charAt(position))) {
                throw new InputException("the tree of %s needs a digit at character %d", parent, position + 1);
            }
            labels = labels << 4 | HexFormat.fromHexDigit(tree.charAt(position));
        }
        if (labels >= 2 << parent.points()) {
            throw new InputException("the tree of %s has a cut that labels more points than there are", parent);
        }
        return labels;
    }

    private FalseClaim wrong(String how) {
        return new FalseClaim("the tree of the order type " + parent + " of " + parent.points() + " points " + how);
    }
}
