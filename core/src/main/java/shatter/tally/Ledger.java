package shatter.tally;

import shatter.check.Outcome;
import shatter.fact.Evidence;
import shatter.fact.Fact;
import shatter.fact.Forced;
import shatter.fact.circuit.Stretch;
import shatter.leaves.Cursor;
import shatter.leaves.Range;
import shatter.model.Problem;
import shatter.space.Labeling;
import shatter.verify.Counts;

/**
 * Settles consecutive leaves, one fact at a time. It keeps its own {@link Cursor}, and takes a fact only if that covers the
 * leaves at the cursor. So whoever feeds it cannot skip a leaf, count one twice, or count one without the checker.
 */
@SuppressWarnings("EnumOrdinal") // Bins by outcome, on the hottest path. Nothing is stored by ordinal.
public final class Ledger {
    private static final int ON_SOLVERS_WORD = Outcome.values().length;

    private final Question question;
    private final Problem problem;
    private final Range range;
    private final Cursor cursor;

    /** @param range the leaves that it may settle, from the first */
    public Ledger(Question question, Range range) {
        // Past its last leaf a mirrored tree goes on into the complements, which would then be counted twice.
        if (range.end().compareTo(question.labelings().leaves().end()) > 0) {
            throw new IllegalArgumentException("there are not " + range.end() + " leaves");
        }
        this.question = question;
        this.problem = question.ordered();
        this.range = range;
        this.cursor = question.labelings().cursor(range.first(), problem.labels(), ON_SOLVERS_WORD + 1);
    }

    public Question question() {
        return question;
    }

    public Range range() {
        return range;
    }

    /** The labels of the next leaf, in the tree's order. */
    public Labeling next() {
        return cursor.labels().toLabeling();
    }

    /** Settles the next leaf, and in a tree all that share its first {@code depth} labels. */
    public void add(Fact fact, int depth) {
        requireOwn(fact.problem());
        if (!fact.covers(cursor.labels(), depth)) {
            throw new IllegalStateException("a fact does not cover leaf " + cursor.leaf() + " from depth " + depth);
        }
        cursor.pass(depth, fact.evidence() == Evidence.CHECKED ? fact.outcome().ordinal() : ON_SOLVERS_WORD);
    }

    /**
     * Settles the next leaves of a tree for as long as they have the first {@code shared} labels of the fact, but not all the
     * forced ones after those. They are impossible, since the labels that they share include the assumed ones.
     */
    public void addBeside(Forced forced, int shared) {
        requireOwn(forced.problem());
        if (shared < forced.assumedDepth()) {
            throw new IllegalStateException("a fact assumes more than the first " + shared + " labels");
        }
        cursor.passBeside(forced, shared, Outcome.IMPOSSIBLE.ordinal());
    }

    public void add(Stretch stretch) {
        requireOwn(stretch.problem());
        long[] byBin = new long[ON_SOLVERS_WORD];
        byBin[Outcome.REALIZED.ordinal()] = stretch.realized();
        byBin[Outcome.REJECTED.ordinal()] = stretch.rejected();
        cursor.passLabelings(stretch.first(), byBin);
    }

    /** As {@link #add(Fact, int)}, but claims nothing and so needs no fact. */
    public void leaveUndecided(int depth) {
        cursor.pass(depth, Outcome.UNDECIDED.ordinal());
    }

    @SuppressWarnings(
            "ReferenceEquality") // An equal problem would do, but comparing all points for each fact would not.
    private void requireOwn(Problem about) {
        if (about != problem) {
            throw new IllegalStateException("a fact is about another problem");
        }
    }

    /** What has been settled so far. */
    public Segment segment() {
        if (cursor.leaf().compareTo(range.end()) > 0) {
            throw new IllegalStateException("leaves past " + range.end() + " were settled");
        }
        Counts counts = Counts.onSolversWord(cursor.passed(ON_SOLVERS_WORD));
        for (Outcome outcome : Outcome.values()) {
            counts = counts.plus(Counts.of(outcome, cursor.passed(outcome.ordinal())));
        }
        return new Segment(new Range(range.first(), cursor.leaf()), counts);
    }
}
