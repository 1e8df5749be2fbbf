package shatter.search;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import shatter.InputException;
import shatter.Lists;
import shatter.catalog.ClassDefinition;
import shatter.check.Outcome;
import shatter.fact.Fact;
import shatter.fact.Forced;
import shatter.fact.Realization;
import shatter.leaves.Branch;
import shatter.leaves.Labelings;
import shatter.leaves.Range;
import shatter.leaves.Sample;
import shatter.model.Problem;
import shatter.proof.Fit;
import shatter.proof.Statement;
import shatter.solve.Solver;
import shatter.solve.SolverContext;
import shatter.space.LabelPattern;
import shatter.space.Positions;
import shatter.tally.Ledger;
import shatter.tally.Question;
import shatter.theory.Theory;

/** Decides the labelings of a class on given points: by a {@link Walk} over the tree, or one by one for a sample. */
public final class SearchJob implements Job {
    public static final int MAX_POINTS = 2000;
    private static final int MARKS = 2048;
    /** Stored chunks depend on the order that this seed gives. */
    private static final long SHUFFLE = 1;

    private final Question question;
    /** The position of each point that the decider has. */
    private final List<Integer> pointOrder;

    private final Decider decider;

    /** @param sample null for all labelings */
    public SearchJob(Problem problem, @Nullable Sample sample, Budget budget) {
        this(problem, sample, budget, ClassDefinition::solverFor);
    }

    SearchJob(Problem problem, @Nullable Sample sample, Budget budget, Function<SolverContext, Solver> solver) {
        requireFew(problem.labels(), problem.groups() != null);
        this.question = sample == null ? tree(problem) : new Question(problem, sample.within(problem.scope()));
        this.pointOrder = problem.pointsOf(question.order());
        this.decider = new Decider(question.ordered(), budget, solver);
    }

    /** Refuses too many points, or too many groups. */
    public static void requireFew(int labels, boolean grouped) {
        if (labels > MAX_POINTS) {
            throw new InputException(
                    "there are %,d %s; a search takes %,d at most", labels, grouped ? "groups" : "points", MAX_POINTS);
        }
    }

    /** The points are shuffled, since in sorted order a few subtrees would hold most of the work. */
    private static Question tree(Problem problem) {
        List<Integer> order = new ArrayList<>(Positions.upTo(problem.labels()));
        Collections.shuffle(order, new Random(SHUFFLE));
        return new Question(problem, Labelings.tree(problem.scope(), Theory.hasComplements(problem)), order);
    }

    @Override
    public Question question() {
        return question;
    }

    Decider decider() {
        return decider;
    }

    /** On as many points as groups may have, no solver is. */
    public boolean isQuick() {
        return decider.solver().isQuick() && problem().size() <= MAX_POINTS;
    }

    @Override
    public void requireRoom() {
        decider.solver().requireRoom();
    }

    @Override
    public BigInteger grain() {
        return labelings().isSample()
                ? BigInteger.valueOf(decider.solver().batch())
                : BigInteger.ONE.shiftLeft(decider.solver().memoryHeight());
    }

    /** The first leaves of a few thousand live prefixes. */
    @Override
    public List<BigInteger> marks() {
        Range all = labelings().leaves();
        List<Range> live = List.of(all);
        for (int depth = 1;
                !labelings().isSample()
                        && isQuick()
                        && live.size() < MARKS
                        && depth <= problem().labels();
                depth += 1 + depth / 16) {
            live = live(List.of(all), depth, () -> false).orElseThrow();
        }
        List<BigInteger> marks = new ArrayList<>(List.of(BigInteger.ZERO));
        live.stream().skip(1).forEach(range -> marks.add(range.first()));
        marks.add(all.end());
        return marks;
    }

    /** The realized prefixes of one depth, each as those of its leaves that lie in the ranges. Empty if it was stopped. */
    Optional<List<Range>> live(List<Range> ranges, int depth, BooleanSupplier stop) {
        int points = problem().labels();
        List<Range> live = new ArrayList<>();
        for (Range range : ranges) {
            Walk.Listener collector = new Walk.Listener() {
                @Override
                public void realized(Branch branch, Realization realization) {
                    BigInteger first = branch.firstLeaf(points);
                    BigInteger end = first.add(BigInteger.ONE.shiftLeft(points - depth));
                    live.add(new Range(first.max(range.first()), end.min(range.end())));
                }

                @Override
                public boolean hasHadEnough() {
                    return stop.getAsBoolean();
                }
            };
            if (stop.getAsBoolean() || !new Walk(decider, points, depth, range, collector).run()) {
                return Optional.empty();
            }
        }
        return Optional.of(live);
    }

    @Override
    public void settle(Ledger ledger, Recorder recorder) {
        Recording recording = new Recording(ledger, recorder);
        if (!(labelings() instanceof Sample sample)) {
            walk(ledger.range(), recording);
            return;
        }
        long next = ledger.range().first().longValueExact();
        long end = ledger.range().end().longValueExact();
        int batch = decider.solver().batch();
        do {
            long first = next;
            List<Branch> draws = Lists.of(
                    (int) Math.min(batch, end - next),
                    k -> Branch.of(sample.draw(first + k, problem().labels())));
            List<@Nullable Fact> facts = batch > 1 ? decider.solveAll(draws) : Collections.singletonList(null);
            for (int k = 0; k < draws.size(); k++) {
                // What a batch leaves open is tried alone, which also gives the reason for giving up.
                recording.record(draws.get(k), facts.get(k) != null ? facts.get(k) : decider.solve(draws.get(k), 0));
            }
            next += draws.size();
        } while (next < end && !recorder.hasHadEnough());
    }

    /** Returns whether it reached the end of the range. */
    boolean walk(Range range, Walk.Listener listener) {
        return new Walk(decider, problem().labels(), problem().labels(), range, listener).run();
    }

    /** Hands each subtree to the ledger, and its entry to the recorder, with that of its mirror image if there is one. */
    private final class Recording implements Walk.Listener {
        private final Ledger ledger;
        private final Recorder recorder;

        Recording(Ledger ledger, Recorder recorder) {
            this.ledger = ledger;
            this.recorder = recorder;
        }

        @Override
        public void realized(Branch branch, Realization realization) {
            record(branch, realization);
        }

        @Override
        public void closed(Branch branch, @Nullable Fact fact) {
            record(branch, fact);
        }

        @Override
        public boolean mayTakeRuns() {
            return true;
        }

        /** A run has no entry. */
        @Override
        public boolean takesRuns() {
            return !recorder.wants(Outcome.IMPOSSIBLE);
        }

        @Override
        public void beside(Forced forced, int shared) {
            ledger.addBeside(forced, shared);
        }

        void record(Branch branch, @Nullable Fact fact) {
            if (fact == null) {
                ledger.leaveUndecided(branch.depth());
            } else {
                ledger.add(fact, branch.depth());
            }
            Outcome outcome = fact == null ? Outcome.UNDECIDED : fact.outcome();
            if (recorder.wants(outcome) && branch.reaches(decider.scope())) {
                keep(branch, outcome, decider.statement(branch, fact, pointOrder));
            }
        }

        private void keep(Branch branch, Outcome outcome, Statement statement) {
            char[] text = "*".repeat(problem().labels()).toCharArray();
            for (int i = 0; i < branch.depth(); i++) {
                text[question.order().get(i)] = branch.get(i) ? '1' : '0';
            }
            LabelPattern pattern = new LabelPattern(new String(text));
            recorder.keep(pattern, outcome, statement);
            if (labelings().areMirrored()) {
                recorder.keep(
                        pattern.complement(),
                        outcome,
                        statement instanceof Fit fit
                                ? new Fit(Theory.of(problem().model())
                                        .complement(problem().points())
                                        .orElseThrow()
                                        .apply(fit.witness()))
                                : statement);
            }
        }

        @Override
        public boolean hasHadEnough() {
            return recorder.hasHadEnough();
        }
    }
}
