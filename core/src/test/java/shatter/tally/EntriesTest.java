package shatter.tally;

import static org.assertj.core.api.Assertions.assertThat;
import static shatter.Given.assertIllegal;
import static shatter.Given.fit;
import static shatter.Given.obstacle;
import static shatter.Given.problem;
import static shatter.tally.LedgerTest.counts;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;
import shatter.Given;
import shatter.certificate.Certificate;
import shatter.check.CheckedEntry;
import shatter.check.EntryChecker;
import shatter.check.Outcome;
import shatter.check.symmetry.OrbitChecker;
import shatter.check.symmetry.OrbitClosure;
import shatter.leaves.AllLabelings;
import shatter.leaves.Labelings;
import shatter.leaves.Range;
import shatter.leaves.Sample;
import shatter.model.MonomialSum;
import shatter.model.Problem;
import shatter.number.Precision;
import shatter.proof.GaveUp;
import shatter.proof.Statement;
import shatter.proof.Symmetry;
import shatter.space.LabelPattern;
import shatter.space.Scope;
import shatter.verify.ByClosure;
import shatter.verify.ByCoverage;
import shatter.verify.Conclusion;
import shatter.verify.Counts;
import shatter.verify.Failure;
import shatter.verify.Line;
import shatter.verify.Verifier;

/** What the lines of a certificate file, or the kept entries of an instance, add up to. */
class EntriesTest {
    private static final Problem PROBLEM = problem(MonomialSum.productUnits(1), "9 9 9");
    private static final CheckedEntry REALIZED = entry("111", fit("1"));
    private static final CheckedEntry IMPOSSIBLE = entry("10*", obstacle(0, 1));
    private static final CheckedEntry REJECTED = entry("110", fit("1"));
    private static final CheckedEntry UNCLEAR = entry("000", fit("-3 1 1/2"));
    private static final CheckedEntry NO_CLAIM = entry("01*", new GaveUp("tired"));
    private static final CheckedEntry MALFORMED = new EntryChecker(PROBLEM, Precision.DEFAULT).check("{");

    private static CheckedEntry entry(String labels, Statement statement) {
        return new EntryChecker(PROBLEM, new Precision(64))
                .check(Certificate.entry(PROBLEM, new LabelPattern(labels), statement));
    }

    private static Conclusion conclusion(CheckedEntry... entries) {
        ByCoverage verifier = new ByCoverage("file", PROBLEM, fault -> {});
        for (CheckedEntry entry : entries) {
            verifier.add(List.of(new Line("file", 2, "")), List.of(new Verifier.Checked<>(entry, null, 0)));
        }
        return verifier.conclude();
    }

    private static Recount recount(Labelings labelings, Counts stored) {
        Tally tally = new Tally(labelings);
        tally.restore(labelings.leaves(), stored);
        return new Recount(tally, Scope.all(3));
    }

    private static Recount recount(Counts stored, Outcome outcome, CheckedEntry... entries) {
        Recount recount = recount(new AllLabelings(3, false), stored);
        Arrays.stream(entries).forEach(entry -> recount.add(entry.labelings(), outcome, entry));
        return recount;
    }

    @Test
    void entriesCountTheirLabelingsByWhatTheCheckerFound() {
        Segment segment = Segment.of(BigInteger.ONE, conclusion(REALIZED, IMPOSSIBLE, REJECTED, UNCLEAR, NO_CLAIM));
        assertThat(segment.counts()).isEqualTo(counts(1, 2, 3, 1, 0));
        assertThat(segment.range()).isEqualTo(Range.of(1, 8));
        assertIllegal("malformed", () -> Counts.of(MALFORMED));
    }

    @Test
    void aWrongEntryRejectsOneLabelingAndLeavesItsOthersUndecided() {
        CheckedEntry wrong = entry("1**", obstacle(0));
        assertThat(Counts.of(wrong)).isEqualTo(counts(0, 0, 3, 1, 0));
        for (Counts stored : List.of(counts(4, 0, 3, 1, 0), counts(4, 0, 0, 4, 0))) {
            Recount recount = recount(stored, Outcome.REJECTED, wrong);
            assertThat(recount.fault()).isEmpty();
            assertThat(recount.confirmed()).isOne();
        }
        for (Counts stored : List.of(counts(4, 0, 4, 0, 0), counts(5, 0, 2, 1, 0))) {
            assertThat(recount(stored, Outcome.REJECTED, wrong).fault()).isPresent();
        }
    }

    @Test
    void anHonestInstanceRecountsWithoutFault() {
        Recount recount = recount(counts(2, 4, 1, 1, 2), Outcome.IMPOSSIBLE, IMPOSSIBLE, NO_CLAIM);
        recount.add("111", Outcome.REALIZED, REALIZED);
        recount.add("110", Outcome.REJECTED, REJECTED);
        recount.add("000", Outcome.UNDECIDED, UNCLEAR);
        assertThat(recount.fault()).isEmpty();
        assertThat(recount.confirmed()).isEqualTo(4);
        assertThat(recount.onSolversWord()).isEqualTo(2);
        assertThat(recount.notKept()).isEqualTo(1);
    }

    @Test
    void anOutcomeThatTheCheckerDoesNotReachAgainIsAFault() {
        for (CheckedEntry entry : List.of(REJECTED, UNCLEAR, NO_CLAIM, IMPOSSIBLE)) {
            Recount recount = recount(counts(4, 4, 0, 0, 4), Outcome.REALIZED, entry, MALFORMED);
            assertThat(recount.fault().orElseThrow()).contains("is stored as realized");
            assertThat(recount.confirmed()).isZero();
        }
        assertThat(recount(counts(0, 8, 0, 0, 8), Outcome.IMPOSSIBLE, REJECTED)
                        .fault()
                        .orElseThrow())
                .contains("is stored as impossible");
    }

    @Test
    void anEntryAboutAnotherLabelingIsAFault() {
        Recount recount = recount(counts(8, 0, 0, 0, 0), Outcome.REALIZED);
        recount.add("011", Outcome.REALIZED, REALIZED);
        assertThat(recount.fault().orElseThrow()).contains("about another");
        assertThat(recount(counts(0, 0, 0, 8, 0), Outcome.REJECTED, MALFORMED)
                        .fault()
                        .orElseThrow())
                .contains("malformed");
    }

    @Test
    void entriesMayNotExceedTheCountsOrHideASolversWord() {
        assertThat(recount(counts(7, 1, 0, 0, 0), Outcome.IMPOSSIBLE, IMPOSSIBLE)
                        .fault()
                        .orElseThrow())
                .contains("more labelings");
        assertThat(recount(counts(6, 2, 0, 0, 1), Outcome.IMPOSSIBLE, NO_CLAIM)
                        .fault()
                        .orElseThrow())
                .contains("more labelings");
    }

    @Test
    void onlyASampleMayKeepALabelingTwice() {
        assertThat(recount(counts(8, 0, 0, 0, 0), Outcome.REALIZED, REALIZED, REALIZED)
                        .fault())
                .contains("two kept entries overlap");
        Recount sampled = recount(new Sample(2, 0), counts(2, 0, 0, 0, 0));
        sampled.add("111", Outcome.REALIZED, REALIZED);
        sampled.add("111", Outcome.REALIZED, REALIZED);
        assertThat(sampled.fault()).isEmpty();
    }

    @Test
    void theFirstRejectionIsShownOrElseTheFirstUnclearClaim() {
        Failure kept = null;
        List<String> shown = new ArrayList<>();
        for (CheckedEntry entry : List.of(REALIZED, NO_CLAIM, UNCLEAR, UNCLEAR, REJECTED, REJECTED, UNCLEAR)) {
            kept = Failure.after(kept, shown.size(), entry);
            shown.add(kept == null ? "" : kept.labeling() + " " + kept.reason().substring(0, 6));
        }
        assertThat(shown).containsExactly("", "", "000 line 2", "000 line 2", "110 line 4", "110 line 4", "110 line 4");
        assertThat(Stream.of(Outcome.values()).filter(outcome -> Failure.replaces(null, outcome)))
                .containsExactly(Outcome.UNDECIDED, Outcome.REJECTED);
    }

    /** With no hits, the chance of none is the risk. With all hits, it is the chance of all. */
    @Test
    void confidenceLimitsHaveTheirClosedFormsAtTheEnds() {
        assertThat(Confidence.upper(10, 10, 0.05)).isEqualTo(1);
        assertThat(Confidence.lower(0, 10, 0.05)).isEqualTo(0);
        assertThat(Confidence.lower(10, 10, 0.05)).isCloseTo(Math.pow(0.05, 0.1), Offset.offset(1e-12));
        assertThat(Confidence.upper(9, 10, 0.05)).isCloseTo(Math.pow(0.95, 0.1), Offset.offset(1e-12));
    }

    @Test
    void labelingsWithoutAnEntryAreUndecidedAndNoneMayHaveTwo() {
        assertThat(Segment.ofAll(Scope.all(3), List.of(REALIZED, IMPOSSIBLE)).counts())
                .isEqualTo(counts(1, 2, 5, 0, 0));
        assertIllegal("overlap", () -> Segment.ofAll(Scope.all(3), List.of(REALIZED, REALIZED)));
        assertIllegal("other points", () -> Segment.ofAll(Scope.all(4), List.of(REALIZED)));
    }

    /** Half-lines realize six labelings of three points, which negation alone pairs off. */
    @Test
    void anAuditWantsTheCountThatTheOrbitsProve() {
        Problem line = Given.onLine(Given.HALFSPACE, 3);
        OrbitChecker rule = new OrbitChecker(line, new Symmetry(List.of(0, 1), List.of()));
        OrbitClosure closure = new OrbitClosure(rule);
        ByClosure verifier = new ByClosure("file", closure, fault -> {}, step -> {});
        String entry = Given.json("{'orbits':[{'labeling':'%s','values':['%d','%d'],'size':2}],"
                + "'dependencies':[{'points':[0,1,2],'times':['1','-2','1']}]}");
        closure.add(rule.check(entry.formatted("111", 1, 1)));
        Conclusion open = verifier.conclude();
        assertThat(Segment.ofOrbits(closure, true).range()).isEqualTo(Range.of(0, 2));
        closure.add(rule.check(entry.formatted("110", 3, 1)));
        closure.add(rule.check(entry.formatted("100", 1, -1)));

        Tally tally = new Tally(new AllLabelings(3, true));
        assertThat(new Recount(tally, Scope.all(3)).add(open)).isEmpty();
        tally.add(Segment.ofOrbits(closure, true));
        assertThat(tally.counts()).isEqualTo(counts(6, 2, 0, 0, 0));
        Recount recount = new Recount(tally, Scope.all(3));
        assertThat(recount.add(open)).isPresent();
        assertThat(recount.notKept()).isEqualTo(8);
        assertThat(recount.add(verifier.conclude())).isEmpty();
        assertThat(recount.confirmed()).isEqualTo(8);
        assertThat(recount.notKept()).isZero();
    }
}
