package shatter.search;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import shatter.catalog.ClassDefinition;
import shatter.check.linear.Balances;
import shatter.fact.Fact;
import shatter.fact.Forced;
import shatter.fact.GroupFacts;
import shatter.fact.Lemma;
import shatter.fact.PrefixChecker;
import shatter.fact.Realization;
import shatter.fact.SolversWord;
import shatter.fact.Unsatisfiable;
import shatter.fact.Weights;
import shatter.leaves.Branch;
import shatter.leaves.Prefix;
import shatter.model.Problem;
import shatter.proof.Fit;
import shatter.proof.GaveUp;
import shatter.proof.Proposal;
import shatter.proof.Refutation;
import shatter.proof.Statement;
import shatter.solve.Solver;
import shatter.solve.SolverContext;
import shatter.space.Labeling;
import shatter.space.Positions;
import shatter.space.Scope;
import shatter.theory.Theory;

/** A solver and the checker that judges it. Whatever the solver proposes, only a fact or giving up comes out. */
public final class Decider {
    private static final GaveUp SPENT = new GaveUp("the budget of steps is spent");
    private static final GaveUp REFUSED = new GaveUp("the checker did not accept the solver's proposal");

    /** With fewer points than this for each weight, too few labels are forced to repay keeping track of them. */
    private static final int POINTS_PER_WEIGHT = 16;

    /** Null unless the labels are those of groups. The solver and its checker know only points. */
    private final @Nullable GroupFacts groups;

    private final Scope scope;
    private final boolean hereditary;
    private final PrefixChecker checker;
    private final Solver solver;
    private final RefutationCache lemmas;
    private final @Nullable Forced nothingAssumed;
    private GaveUp reason = REFUSED;
    private long callsLeft = Long.MAX_VALUE;

    public Decider(Problem problem, Budget budget) {
        this(problem, budget, ClassDefinition::solverFor);
    }

    Decider(Problem problem, Budget budget, Function<SolverContext, Solver> make) {
        Footprint.requireRoom(problem);
        this.groups = problem.groups() == null ? null : new GroupFacts(problem);
        this.scope = problem.scope();
        this.hereditary = problem.model().isHereditary();
        Problem points = groups == null ? problem : groups.points();
        this.checker = new PrefixChecker(points, budget.precision());
        this.solver = make.apply(new SolverContext(points, checker, budget.effort(), budget.seed()));
        this.lemmas = new RefutationCache(problem.labels(), Theory.hasComplements(problem));
        this.nothingAssumed = problem.labels()
                        >= POINTS_PER_WEIGHT * problem.model().weights(problem.dimension())
                ? (groups == null ? checker.nothingAssumed() : groups.nothingAssumed(budget.precision())).orElse(null)
                : null;
    }

    /** @param fact what the checker made of the statement, or null for giving up */
    public record Answer(@Nullable Fact fact, Statement statement) {}

    /**
     * The answer for one labeling, checked: a witness, a refutation on few points, a solver's word, or giving up.
     *
     * @param mostMultipliers a refutation on more points than this may be given as a {@link Refutation.Support}
     */
    public Answer answer(Labeling labeling, int mostMultipliers) {
        solver.requireRoom();
        Branch branch = Branch.of(labeling);
        Prefix labels = onPoints(branch);
        Proposal proposal = solver.propose(labels, 0);
        Fact fact = judge(
                branch,
                labels,
                proposal instanceof Refutation refutation ? solver.shorten(labels, refutation) : proposal);
        return new Answer(fact, statement(branch, fact, Positions.upTo(labels.depth()), mostMultipliers));
    }

    /** The same as an entry of format 1 states it, wherever that can. */
    public static Statement decide(Problem problem, Labeling labeling, Budget budget) {
        return new Decider(problem, budget).answer(labeling, Integer.MAX_VALUE).statement();
    }

    /** Where a walk starts that keeps track of forced labels. Null if it should not. */
    @Nullable
    Forced nothingAssumed() {
        return nothingAssumed;
    }

    /** The labelings in question. */
    Scope scope() {
        return scope;
    }

    /** Whether anything can be said of a prefix that is not a whole labeling. */
    boolean decidesPrefixes() {
        return hereditary;
    }

    private Prefix onPoints(Prefix prefix) {
        return groups == null ? prefix : groups.spread(prefix);
    }

    Solver solver() {
        return solver;
    }

    /** Gives up at once after so many calls of the solver, so that a walk closes each subtree that it has not yet entered. */
    void ration(long calls) {
        callsLeft = calls;
    }

    /**
     * As {@link #solve}, but an earlier refutation is tried first, and a new one is remembered.
     *
     * @param forced what is known of all labels but the last, if anything
     */
    @Nullable
    Fact recallOrSolve(Prefix prefix, int level, @Nullable Forced forced) {
        Lemma known = lemmas.recall(prefix);
        if (known != null) {
            return known;
        }
        Fact fact = solve(prefix, level, forced);
        if (fact instanceof Lemma lemma && !solver.mayGiveUp()) {
            lemmas.learn(prefix, lemma);
        }
        return fact;
    }

    /** As {@link #recallOrSolve}, but nothing is remembered, since most such refutations are never needed again. */
    @Nullable
    Fact glance(Prefix prefix, int level, Forced forced) {
        Lemma known = lemmas.recall(prefix);
        return known != null ? known : solve(prefix, level, forced);
    }

    private @Nullable Fact solve(Prefix prefix, int level, @Nullable Forced forced) {
        Prefix labels = onPoints(prefix);
        if (callsLeft-- <= 0) {
            return judge(labels, SPENT);
        }
        return forced != null && groups == null
                ? judge(labels, solver.propose(labels, level, forced.telling()))
                : judge(prefix, labels, solver.propose(labels, level));
    }

    /**
     * A {@link Realization} of the prefix, a fact that rules it out, or null for giving up.
     *
     * @param level as for {@link Solver#propose}
     */
    @Nullable
    Fact solve(Prefix prefix, int level) {
        return solve(prefix, level, null);
    }

    /** As {@link #solve} at level 0, for prefixes among which the solver may share work. */
    List<@Nullable Fact> solveAll(List<? extends Prefix> prefixes) {
        List<Prefix> labels = prefixes.stream().map(this::onPoints).toList();
        List<Proposal> proposals = solver.proposeAll(labels);
        List<@Nullable Fact> facts = new ArrayList<>();
        for (int k = 0; k < labels.size(); k++) {
            facts.add(judge(prefixes.get(k), labels.get(k), proposals.get(k)));
        }
        return facts;
    }

    /** @param labels the prefix on the points */
    private @Nullable Fact judge(Prefix prefix, Prefix labels, Proposal proposal) {
        Fact fact = judge(labels, proposal);
        return fact == null || groups == null ? fact : groups.about(prefix, fact);
    }

    private @Nullable Fact judge(Prefix prefix, Proposal proposal) {
        reason = REFUSED;
        // Tests against classes are cheap. On Java 17, a failing test against an interface costs more than a pivot.
        if (proposal instanceof Weights || proposal instanceof Fit) {
            return checker.realize(prefix, proposal);
        }
        if (proposal instanceof GaveUp gaveUp) {
            reason = gaveUp;
            return null;
        }
        return proposal instanceof Unsatisfiable word
                ? checker.takeWord(prefix, word)
                : checker.refute(prefix, proposal);
    }

    /**
     * What a certificate says for a fact about this prefix, or for the last giving up. Long multipliers are left out.
     *
     * @param positions the number that the certificate has for each point
     */
    Statement statement(Prefix prefix, @Nullable Fact fact, List<Integer> positions) {
        return statement(prefix, fact, positions, Balances.SMALL);
    }

    private Statement statement(Prefix prefix, @Nullable Fact fact, List<Integer> positions, int mostMultipliers) {
        if (fact instanceof Realization found) {
            return new Fit(checker.witness(solver.simpler(found.proposal())
                    .map(proposal -> checker.realize(onPoints(prefix), proposal))
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElse(found)));
        }
        if (fact instanceof Lemma lemma) {
            return Renumbering.of(
                    lemma.size() > mostMultipliers ? lemma.refutation() : spelledOut(prefix, lemma), positions);
        }
        return fact instanceof SolversWord word ? word.word() : reason;
    }

    Refutation spelledOut(Prefix prefix, Lemma lemma) {
        Refutation full = solver.spellOut(onPoints(prefix), lemma.refutation());
        if (!checker.holds(onPoints(prefix), full)) {
            throw new IllegalStateException("the fast and the exact checker disagree on points "
                    + lemma.refutation().points());
        }
        return full;
    }
}
