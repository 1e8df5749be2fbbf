package shatter.sweep;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shatter.InputException;
import shatter.Internal;
import shatter.check.Lemma;
import shatter.check.Outcome;
import shatter.check.PrefixChecker;
import shatter.model.Block;
import shatter.model.Problem;
import shatter.model.Proposal;
import shatter.model.Refutation;
import shatter.model.Witness;
import shatter.number.Rational;
import shatter.solve.Solver;
import shatter.space.Branch;
import shatter.space.LabelPattern;
import shatter.space.Labeling;
import shatter.space.Range;
import shatter.space.Sample;
import shatter.tally.Extent;

/** Decides the labelings of a class on given points: by a {@link Walk} over the tree, or one by one for a sample. */
@Internal
public final class SearchJob implements Job {
    public static final int MAX_POINTS = 2000;
    private static final int MARKS = 2048;
    /** Stored chunks depend on the order that this seed gives. */
    private static final long SHUFFLE = 1;

    private final Problem problem;
    private final @Nullable Sample sample;
    private final List<Integer> order;
    private final boolean mirrored;
    private final PrefixChecker checker;
    private final Solver solver;

    /** @param sample null for all labelings */
    public SearchJob(Problem problem, @Nullable Sample sample, Budget budget) {
        if (problem.size() > MAX_POINTS) {
            throw new InputException("there are %,d points; a search takes %,d at most", problem.size(), MAX_POINTS);
        }
        this.problem = problem;
        this.sample = sample;
        this.order = new ArrayList<>(Block.run(0, problem.size()));
        if (sample == null) {
            // Points in sorted order make a few subtrees hold most of the work.
            Collections.shuffle(order, new Random(SHUFFLE));
        }
        this.mirrored = sample == null && PrefixChecker.isMirrored(problem.model());
        Problem ordered = new Problem(problem.model(), problem.points().subset(order));
        this.checker = new PrefixChecker(ordered, budget.precision());
        this.solver = Solver.of(ordered, checker, budget.effort(), budget.seed());
    }

    /** The answer for one labeling, checked: a witness, a refutation, a solver's word, or giving up. */
    public static Proposal decide(Problem problem, Labeling labeling, Budget budget) {
        PrefixChecker checker = new PrefixChecker(problem, budget.precision());
        return decide(checker, Solver.of(problem, checker, budget.effort(), budget.seed()), labeling, true);
    }

    /** @param inFull whether a refutation is to be written out */
    private static Proposal decide(PrefixChecker checker, Solver solver, Labeling labeling, boolean inFull) {
        Branch branch = Branch.of(labeling);
        Proposal proposal = solver.propose(branch, 0);
        PrefixChecker.Realization realization = checker.realize(branch, proposal);
        if (realization != null) {
            return simplest(checker, solver, branch, realization);
        }
        Lemma lemma = checker.refute(branch, proposal);
        if (lemma != null) {
            Refutation refutation = lemma.refutation();
            return inFull
                    ? renumbered(spelledOut(checker, solver, branch, refutation), Block.run(0, labeling.size()))
                    : refutation;
        }
        return proposal instanceof Proposal.Unsatisfiable || proposal instanceof Proposal.GaveUp
                ? proposal
                : Walk.REFUSED;
    }

    private static Witness simplest(
            PrefixChecker checker, Solver solver, Branch leaf, PrefixChecker.Realization found) {
        return checker.witness(solver.simpler(found.proposal())
                .map(proposal -> checker.realize(leaf, proposal))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(found));
    }

    private static Refutation spelledOut(PrefixChecker checker, Solver solver, Branch branch, Refutation refutation) {
        Refutation full = solver.spellOut(branch, refutation);
        if (!checker.holds(branch, full)) {
            throw new IllegalStateException("the fast and the exact checker disagree on points " + refutation.points());
        }
        return full;
    }

    /** With the user's numbers for the points, and multipliers without a common factor. */
    private static Refutation renumbered(Refutation refutation, List<Integer> order) {
        if (refutation instanceof Refutation.Multipliers multipliers) {
            Rational common = Rational.of(multipliers.byPoint().values().stream()
                    .map(Rational::numerator)
                    .reduce(BigInteger.ZERO, BigInteger::gcd));
            SortedMap<Integer, Rational> byPoint = new TreeMap<>();
            multipliers.byPoint().forEach((point, value) -> byPoint.put(order.get(point), value.divide(common)));
            return new Refutation.Multipliers(byPoint);
        }
        return new Refutation.Obstacle(
                refutation.points().stream().map(order::get).sorted().toList());
    }

    @Override
    public Problem problem() {
        return problem;
    }

    @Override
    public Extent extent() {
        return sample == null ? Extent.tree(problem.size(), mirrored) : Extent.of(sample);
    }

    @Override
    public List<Integer> order() {
        return Collections.unmodifiableList(order);
    }

    public boolean isQuick() {
        return solver.isQuick();
    }

    @Override
    public BigInteger grain() {
        return BigInteger.ONE.shiftLeft(sample == null ? solver.memoryHeight() : 0);
    }

    /** The first leaves of a few thousand live prefixes. */
    @Override
    public List<BigInteger> marks() {
        List<BigInteger> marks = new ArrayList<>(List.of(BigInteger.ZERO));
        int points = problem.size();
        for (int depth = 1;
                sample == null && solver.isQuick() && marks.size() < MARKS && depth <= points;
                depth += 1 + depth / 16) {
            marks.clear();
            new Walk(checker, solver, points, depth, extent().leaves(), new Walk.Listener() {
                        @Override
                        public void realized(Branch branch, PrefixChecker.Realization realization) {
                            marks.add(marks.isEmpty() ? BigInteger.ZERO : branch.firstLeaf(points));
                        }

                        @Override
                        public boolean hasHadEnough() {
                            return false;
                        }
                    })
                    .run();
        }
        return Stream.concat(
                        marks.isEmpty() ? Stream.of(BigInteger.ZERO) : marks.stream(),
                        Stream.of(extent().leaves().end()))
                .toList();
    }

    @Override
    public BigInteger settle(Range range, Recorder recorder) {
        if (sample == null) {
            return walk(range, new Recording(recorder)).orElse(range.end());
        }
        long leaf = range.first().longValueExact();
        do {
            Labeling labeling = sample.draw(leaf++, problem.size());
            Proposal answer = decide(checker, solver, labeling, recorder.wants(Outcome.IMPOSSIBLE));
            Outcome outcome = recorder.count(answer, 0, 1);
            if (recorder.wants(outcome)) {
                recorder.keep(LabelPattern.of(labeling), outcome, answer);
            }
        } while (leaf < range.end().longValueExact() && !recorder.hasHadEnough());
        return BigInteger.valueOf(leaf);
    }

    Optional<BigInteger> walk(Range range, Walk.Listener listener) {
        return new Walk(checker, solver, problem.size(), problem.size(), range, listener).run();
    }

    /** Counts each subtree, and its mirror image if there is one. */
    private final class Recording implements Walk.Listener {
        private final Recorder recorder;
        private final int copies = mirrored ? 2 : 1;
        private final int points = problem.size();

        Recording(Recorder recorder) {
            this.recorder = recorder;
        }

        @Override
        public void realized(Branch branch, PrefixChecker.Realization realization) {
            recorder.count(Outcome.REALIZED, 0, copies);
            if (recorder.wants(Outcome.REALIZED)) {
                keep(branch, Outcome.REALIZED, simplest(checker, solver, branch, realization));
            }
        }

        @Override
        public void refuted(Branch branch, Lemma lemma) {
            recorder.count(Outcome.IMPOSSIBLE, points - branch.depth(), copies);
            if (recorder.wants(Outcome.IMPOSSIBLE)) {
                keep(
                        branch,
                        Outcome.IMPOSSIBLE,
                        renumbered(spelledOut(checker, solver, branch, lemma.refutation()), order));
            }
        }

        @Override
        public void abandoned(Branch branch, Proposal reason) {
            Outcome outcome = recorder.count(reason, points - branch.depth(), copies);
            if (recorder.wants(outcome)) {
                keep(branch, outcome, reason);
            }
        }

        private void keep(Branch branch, Outcome outcome, Proposal proposal) {
            char[] text = "*".repeat(points).toCharArray();
            for (int i = 0; i < branch.depth(); i++) {
                text[order.get(i)] = branch.get(i) ? '1' : '0';
            }
            LabelPattern pattern = new LabelPattern(new String(text));
            recorder.keep(pattern, outcome, proposal);
            if (mirrored) {
                recorder.keep(
                        pattern.complement(),
                        outcome,
                        proposal instanceof Witness witness
                                ? new Witness(witness.parameters().stream()
                                        .map(Rational::negate)
                                        .toList())
                                : proposal);
            }
        }

        @Override
        public boolean hasHadEnough() {
            return recorder.hasHadEnough();
        }
    }
}
