package shatter.check;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shatter.Internal;
import shatter.model.Balance;
import shatter.model.Boxes;
import shatter.model.Lifted;
import shatter.model.Model;
import shatter.model.PolynomialThreshold;
import shatter.model.Problem;
import shatter.model.Proposal;
import shatter.model.Refutation;
import shatter.model.Witness;
import shatter.number.Precision;
import shatter.number.Rational;
import shatter.number.Sign;
import shatter.space.Prefix;
import shatter.space.Ranks;

/**
 * The checker as a search meets it: proposals are about a prefix, and what is proved is kept for other prefixes. A
 * witness is run once, on all points, by the {@link LinearFilter}, on {@link Ranks}, or else by the plain {@link Checker}.
 * Not for use by two threads at once.
 */
@Internal
public final class PrefixChecker {
    /** A witness, and the labels that it certainly gives. */
    public static final class Realization {
        private final Proposal proposal;
        private final long[] labels;
        private final int known;

        private Realization(Proposal proposal, long[] labels, int known) {
            this.proposal = proposal;
            this.labels = labels;
            this.known = known;
        }

        public boolean gives(int point, boolean label) {
            return point < known && (labels[point >> 6] >>> point & 1) != 0 == label;
        }

        public Proposal proposal() {
            return proposal;
        }
    }

    private final Problem problem;
    private final Checker plain;
    private final Refutations refutations;
    private final Lemmas lemmas;
    private final @Nullable LinearFilter filter;
    private final @Nullable Balances balances;
    private final @Nullable Ranks ranks;

    public PrefixChecker(Problem problem, Precision precision) {
        this.problem = problem;
        this.plain = new Checker(problem, precision);
        this.refutations = new Refutations(problem);
        this.lemmas = new Lemmas(problem.size(), isMirrored(problem.model()));
        this.filter = problem.model() instanceof Lifted lifted ? new LinearFilter(lifted, problem.points()) : null;
        this.balances = filter == null ? null : new Balances((Lifted) problem.model(), problem.points(), filter);
        this.ranks = problem.model() instanceof Boxes ? new Ranks(problem.points()) : null;
    }

    /** Whether a labeling is realizable exactly when its complement is, by the negated weights. */
    public static boolean isMirrored(Model model) {
        return model instanceof PolynomialThreshold;
    }

    /** The scaling that {@link Proposal.Weights} refer to. For {@link Lifted} models only. */
    public LinearFilter filter() {
        return requireNonNull(filter);
    }

    /** For {@link Lifted} models only. */
    public Balances balances() {
        return requireNonNull(balances);
    }

    /** Null unless the proposal is a witness that gives every label of the prefix. */
    public @Nullable Realization realize(Prefix prefix, Proposal proposal) {
        long[] labels = new long[(problem.size() + 63) / 64];
        int known = 0;
        if (proposal instanceof Proposal.Weights weights && filter != null) {
            known = filter.label(weights, labels);
        } else if (proposal instanceof Witness witness) {
            known = ranks == null ? label(witness, labels) : label(ranks, witness.parameters(), labels);
        }
        int depth = prefix.depth();
        long wrong = 0;
        for (int w = 0; 64 * w < depth; w++) {
            wrong |= (labels[w] ^ prefix.word(w)) & (depth - 64 * w >= 64 ? -1 : (1L << depth) - 1);
        }
        return known >= depth && wrong == 0 ? new Realization(proposal, labels, known) : null;
    }

    private int label(Witness witness, long[] labels) {
        List<Sign> signs = plain.signs(witness);
        for (int point = 0; point < signs.size(); point++) {
            Sign sign = signs.get(point);
            if (Labels.judge(problem.model(), 1, i -> sign, i -> true) == Outcome.REALIZED) {
                labels[point >> 6] |= 1L << point;
            } else if (Labels.judge(problem.model(), 1, i -> sign, i -> false) != Outcome.REALIZED) {
                return point;
            }
        }
        return signs.size();
    }

    private int label(Ranks order, List<Rational> corners, long[] labels) {
        int n = problem.dimension();
        int points = problem.size();
        if (!problem.model().admits(corners.size(), n)) {
            return 0;
        }
        for (int slot = 0; slot < corners.size(); slot += 2 * n) {
            long[] outside = new long[labels.length];
            for (int j = 0; j < n; j++) {
                int low = order.of(j, corners.get(slot + j));
                int high = order.of(j, corners.get(slot + n + j));
                for (int i = 0; i < points; i++) {
                    outside[i >> 6] |= (long) (((order.at(i, j) - low) | (high - order.at(i, j))) >>> 31) << i;
                }
            }
            Arrays.setAll(labels, w -> labels[w] | ~outside[w]);
        }
        return points;
    }

    /** The very numbers that were checked, in the model's own form. */
    public Witness witness(Realization realization) {
        return realization.proposal instanceof Proposal.Weights weights
                ? filter().witness(weights)
                : (Witness) realization.proposal;
    }

    /** Whether a refutation holds for the prefix, in exact arithmetic. */
    public boolean holds(Prefix prefix, Refutation refutation) {
        return refutations
                .fault(point -> point >= 0 && point < prefix.depth(), prefix::get, refutation)
                .isEmpty();
    }

    /** Null unless the proposal refutes the prefix.  {@link #recall} may bring it back. */
    public @Nullable Lemma refute(Prefix prefix, Proposal proposal) {
        Balance balance = proposal instanceof Balance.Whole whole
                ? whole
                : proposal instanceof Balance.Simplex simplex ? simplex : null;
        if (balance != null && balances != null && balances.holds(prefix, balance)) {
            int[] points = new int[balance.rows().length];
            int count = 0;
            for (int row : balance.rows()) {
                if (row < problem.size()) {
                    points[count++] = row;
                }
            }
            return lemmas.learn(prefix, Arrays.copyOf(points, count), null);
        }
        if (proposal instanceof Refutation refutation && holds(prefix, refutation)) {
            return lemmas.learn(
                    prefix,
                    refutation.points().stream().mapToInt(Integer::intValue).toArray(),
                    refutation);
        }
        return null;
    }

    /** A refutation checked earlier that holds for this prefix too. */
    public @Nullable Lemma recall(Prefix prefix) {
        return lemmas.recall(prefix);
    }
}
