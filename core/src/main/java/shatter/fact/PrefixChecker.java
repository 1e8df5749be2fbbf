package shatter.fact;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import shatter.check.Checker;
import shatter.check.Labels;
import shatter.check.Ladder;
import shatter.check.Outcome;
import shatter.check.RefutationRule;
import shatter.check.margin.MarginChecker;
import shatter.check.net.NetFilter;
import shatter.check.tree.TreeChecker;
import shatter.leaves.Prefix;
import shatter.model.Lifted;
import shatter.model.Problem;
import shatter.model.Witness;
import shatter.number.Arithmetic;
import shatter.number.Precision;
import shatter.number.Sign;
import shatter.number.Undefined;
import shatter.proof.Fit;
import shatter.proof.Proposal;
import shatter.proof.Refutation;
import shatter.theory.Implication;
import shatter.theory.QuickLabels;
import shatter.theory.Theory;

/**
 * The checker as a search meets it: proposals are about a prefix, and what it accepts comes back as a {@link Fact}. A
 * witness is run once, on all points: by the {@link LinearFilter}, the {@link NetFilter} or the class's {@link
 * QuickLabels}, or else by the plain {@link Checker}. Not for use by two threads at once.
 */
public final class PrefixChecker {
    private final Problem problem;
    private final int points;
    private final boolean mirrored;
    private final Checker plain;
    private final Ladder<Arithmetic<?>> ladder;
    private final RefutationRule refutations;
    private final @Nullable LinearFilter filter;
    private final @Nullable QuickLabels quick;
    private final @Nullable NetFilter netFilter;

    public PrefixChecker(Problem problem, Precision precision) {
        this.problem = problem;
        this.points = problem.size();
        this.mirrored = Theory.hasComplements(problem);
        this.plain = new Checker(problem, precision);
        this.ladder = new Ladder<>(precision.ladder());

        Lifted lifted = problem.model().linear().orElse(null);
        this.filter = lifted == null
                ? null
                : new LinearFilter(lifted, problem.points(), problem.model().radii());
        this.refutations = new RefutationRule(problem, filter);
        this.quick = Theory.of(problem.model()).quickLabels(problem.points()).orElse(null);
        this.netFilter = NetFilter.of(problem, precision).orElse(null);
    }

    /** The scaling that {@link Weights} refer to. For {@link Lifted} models only. */
    public LinearFilter filter() {
        return requireNonNull(filter);
    }

    /** For models with a margin only. */
    public MarginChecker margins() {
        return refutations.margins();
    }

    /** For models with cases only. */
    public TreeChecker trees() {
        return refutations.trees().orElseThrow();
    }

    /** The start of a chain of {@link Forced} facts, if the class has a way to force labels. */
    public Optional<Forced> nothingAssumed() {
        Implication implication =
                Theory.of(problem.model()).implication(problem.points()).orElse(null);
        return implication == null && filter == null
                ? Optional.empty()
                : Optional.of(new Forced(problem, implication, filter == null ? null : new Cones(filter)));
    }

    /** Null unless the proposal is a witness that gives every label of the prefix. */
    public @Nullable Realization realize(Prefix prefix, Proposal proposal) {
        long[] labels = new long[(points + 63) / 64];
        int known;
        if (proposal instanceof Weights weights && filter != null) {
            known = filter.label(weights, labels);
        } else if (!(proposal instanceof Fit fit)) {
            return null;
        } else if (problem.model().margin().isPresent()) {
            int[] signs = margins().signs(point -> point < prefix.depth(), prefix::get);
            known = margins()
                            .reaches(
                                    signs,
                                    fit.witness(),
                                    problem.model().margin().get().least())
                    ? prefix.depth()
                    : 0;
            Arrays.setAll(labels, word -> 64 * word < prefix.depth() ? prefix.word(word) : 0);
        } else if (quick != null && plain.violation(fit.witness()).isEmpty()) {
            labels = quick.of(fit.witness());
            known = points;
        } else {
            known = label(fit.witness(), labels);
        }
        return known >= prefix.depth() && prefix.startsWith(labels, prefix.depth())
                ? new Realization(problem, proposal, labels, known)
                : null;
    }

    /** Sets the bits of the points with label 1. Returns how many points, from the first, have a certain label. */
    private int label(Witness witness, long[] labels) {
        List<Sign> signs = (netFilter == null ? Optional.<List<Sign>>empty() : netFilter.signs(witness))
                .orElseGet(() -> plainSigns(witness));
        for (int point = 0; point < signs.size(); point++) {
            if (Labels.gives(problem.model(), signs.get(point), true)) {
                labels[point >> 6] |= 1L << point;
            } else if (!Labels.gives(problem.model(), signs.get(point), false)) {
                return point;
            }
        }
        return signs.size();
    }

    /** Each point's sign, at the least precision that makes all clear. Empty for a witness that is no function of the class. */
    private List<Sign> plainSigns(Witness witness) {
        if (plain.violation(witness).isPresent()) {
            return List.of();
        }
        List<Sign> signs = new ArrayList<>(Collections.nCopies(problem.size(), Sign.UNKNOWN));
        try {
            ladder.climb(arithmetic -> {
                List<Sign> found = plain.signs(arithmetic, witness);
                for (int i = 0; i < found.size(); i++) {
                    signs.set(i, found.get(i) == Sign.UNKNOWN ? signs.get(i) : found.get(i));
                }
                return found.contains(Sign.UNKNOWN) ? Outcome.UNDECIDED : Outcome.REALIZED;
            });
            return signs;
        } catch (Undefined e) {
            return List.of();
        }
    }

    /** The very numbers that were checked, in the model's own form. */
    public Witness witness(Realization realization) {
        return realization.proposal() instanceof Weights weights
                ? filter().witness(weights)
                : ((Fit) realization.proposal()).witness();
    }

    /** Whether a refutation holds for the prefix, in exact arithmetic. */
    public boolean holds(Prefix prefix, Refutation refutation) {
        return refutations
                .fault(point -> point >= 0 && point < prefix.depth(), prefix::get, refutation)
                .isEmpty();
    }

    /** Null unless the proposal refutes the prefix. */
    public @Nullable Lemma refute(Prefix prefix, Proposal proposal) {
        if (proposal instanceof Balance balance && filter != null && filter.cancels(prefix, balance)) {
            return new Lemma(problem, prefix, balance.rows(), mirrored, null);
        }
        if (proposal instanceof Refutation refutation && holds(prefix, refutation)) {
            return new Lemma(
                    problem,
                    prefix,
                    refutation.points().stream().mapToInt(Integer::intValue).toArray(),
                    mirrored,
                    refutation);
        }
        return null;
    }

    /** Null unless the word is that of the class's oracle. */
    public @Nullable SolversWord takeWord(Prefix prefix, Unsatisfiable word) {
        return SolversWord.counts(problem, word) ? new SolversWord(problem, prefix, word) : null;
    }
}
