package shatter.fact;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import java.util.stream.IntStream;
import shatter.Lists;
import shatter.leaves.Branch;
import shatter.leaves.Prefix;
import shatter.model.Problem;
import shatter.number.Precision;
import shatter.space.Groups;
import shatter.theory.Theory;

/**
 * Turns facts about points into facts about the groups that they form, so that solvers and the rest of the checker need not know
 * of groups. A labeling of the groups is realized just when the labeling that gives each point its group's label is. Hence:
 *
 * <ul>
 *   <li>A witness gives a group a label if it gives that label to all the group's points.
 *   <li>A refutation of some points' labels holds wherever their groups have those labels, and a solver's word likewise.
 *   <li>A function that gives the groups their labels gives them to the groups' first points. So labels that are forced among
 *       those points are forced among the groups.
 * </ul>
 */
public final class GroupFacts {
    private final Problem grouped;
    private final Groups groups;
    private final Problem points;
    private final boolean mirrored;

    /** @param grouped a problem whose points come group by group */
    public GroupFacts(Problem grouped) {
        Groups given = grouped.groups();
        if (given == null || !given.areConsecutive()) {
            throw new IllegalArgumentException("the points must come group by group");
        }
        this.grouped = grouped;
        this.groups = given;
        this.points = grouped.ungrouped();
        this.mirrored = Theory.hasComplements(grouped);
    }

    /** The very problem whose facts it takes. */
    public Problem points() {
        return points;
    }

    /** The labels of the first groups' points. */
    public Prefix spread(Prefix prefix) {
        BitSet ones = new BitSet(groups.points());
        for (int group = 0; group < prefix.depth(); group++) {
            ones.set(groups.pointsBefore(group), groups.pointsBefore(group + 1), prefix.get(group));
        }
        return new Branch(
                Arrays.copyOf(ones.toLongArray(), (groups.points() + 63) / 64), groups.pointsBefore(prefix.depth()));
    }

    /** @param fact a witness's labels, or what rules out the {@link #spread} of this prefix */
    @SuppressWarnings("ReferenceEquality") // As in the ledger.
    public Fact about(Prefix prefix, Fact fact) {
        if (fact.problem() != points) {
            throw new IllegalStateException("a fact is about another problem");
        }
        if (fact instanceof Realization realization) {
            return realization.onGroups(grouped, groups);
        }
        Prefix labels = spread(prefix);
        if (!fact.covers(labels, labels.depth())) {
            throw new IllegalStateException("a fact does not cover these groups' labels");
        }
        if (fact instanceof Lemma lemma) {
            int[] used = IntStream.range(0, lemma.size())
                    .map(k -> groups.of(lemma.point(k)))
                    .toArray();
            return new Lemma(grouped, prefix, used, mirrored, lemma.refutation());
        }
        return new SolversWord(grouped, prefix, ((SolversWord) fact).word());
    }

    /** The start of a chain of {@link Forced} facts about the groups, if the class has a way to force labels. */
    public Optional<Forced> nothingAssumed(Precision precision) {
        Problem firsts = points.on(Lists.of(groups.size(), groups::first));
        return new PrefixChecker(firsts, precision).nothingAssumed().map(forced -> forced.forGroups(grouped));
    }
}
