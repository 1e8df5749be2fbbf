package shatter.tally;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static shatter.Given.HALFSPACE;
import static shatter.Given.assertBadInput;
import static shatter.Given.assertIllegal;
import static shatter.Given.fit;
import static shatter.Given.json;
import static shatter.Given.obstacle;
import static shatter.Given.onLine;
import static shatter.leaves.Branches.branch;

import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import shatter.certificate.Certificate;
import shatter.check.CheckedEntry;
import shatter.check.EntryChecker;
import shatter.check.FalseClaim;
import shatter.check.Outcome;
import shatter.check.symmetry.OrbitChecker;
import shatter.check.symmetry.OrbitClosure;
import shatter.fact.Ceiling;
import shatter.fact.CeilingProof;
import shatter.fact.Fact;
import shatter.fact.GroupFacts;
import shatter.fact.Lemma;
import shatter.fact.PrefixChecker;
import shatter.fact.Realization;
import shatter.fact.Weights;
import shatter.leaves.AllLabelings;
import shatter.leaves.Labelings;
import shatter.leaves.Range;
import shatter.leaves.Sample;
import shatter.model.Intervals;
import shatter.model.Problem;
import shatter.number.Precision;
import shatter.proof.Statement;
import shatter.proof.Symmetry;
import shatter.space.Groups;
import shatter.space.LabelPattern;
import shatter.space.Scope;
import shatter.verify.Counts;

/** What is proved of groups or of balanced labelings is never taken for more. */
class ScopeGuardsTest {
    private static final Problem LINE = onLine(new Intervals(1), 4);
    /** The points 0 and 1, and the points 2 and 3. */
    private static final Problem PAIRS = grouped(LINE, 0, 0, 1, 1);

    private static final Problem BALANCED = new Problem(LINE.model(), LINE.points(), null, true);

    private static Problem grouped(Problem problem, Integer... groups) {
        return new Problem(problem.model(), problem.points(), new Groups(List.of(groups)), false);
    }

    private static CheckedEntry entry(Problem problem, String labels, Statement statement) {
        return new EntryChecker(problem, Precision.DEFAULT)
                .check(Certificate.entry(problem, new LabelPattern(labels), statement));
    }

    private static Tally realizing(Labelings labelings) {
        Tally tally = new Tally(labelings);
        tally.restore(labelings.leaves(), Counts.of(Outcome.REALIZED, labelings.count()));
        return tally;
    }

    @Test
    void theVerdictSaysWhatWasRealized() {
        assertThat(Stream.of(
                                Scope.all(1),
                                new Scope(2, true, false),
                                new Scope(1, false, true),
                                new Scope(2, true, true))
                        .flatMap(scope -> Stream.of(Labelings.tree(scope, false), Labelings.listed(scope)))
                        .map(labelings -> realizing(labelings).verdict().toString())
                        .distinct())
                .containsExactly("shattered", "groups-realized", "balanced-realized", "balanced-groups-realized");
    }

    @Test
    void aQuestionIsAboutItsProblemsOwnLabelings() {
        assertIllegal("not those", () -> new Question(PAIRS, new AllLabelings(2, false)));
        assertIllegal("not those", () -> new Question(BALANCED, new AllLabelings(4, false)));
        assertIllegal("not those", () -> new Question(BALANCED, new Sample(5, 0)));
        assertIllegal("not those", () -> new Question(LINE, Labelings.tree(BALANCED.scope(), false)));
        assertBadInput("groups for 3", () -> grouped(LINE, 0, 0, 1));
    }

    @Test
    void aWitnessMustLabelEveryPointOfAGroup() {
        GroupFacts facts = new GroupFacts(PAIRS);
        PrefixChecker checker = new PrefixChecker(facts.points(), Precision.DEFAULT);
        Function<String, Fact> found = ends -> facts.about(branch(""), checker.realize(branch(""), fit(ends)));
        assertThat(found.apply("0 1").covers(branch("10"), 2)).isTrue();
        assertThat(found.apply("2 3").covers(branch("01"), 2)).isTrue();
        for (String ends : List.of("0 0", "0 2", "1 3", "3 3")) {
            assertThat(Stream.of("00", "01", "10", "11"))
                    .noneMatch(labels -> found.apply(ends).covers(branch(labels), 2));
        }
        assertThat(entry(PAIRS, "10", fit("0 1")).outcome()).isEqualTo(Outcome.REALIZED);
        assertThat(entry(PAIRS, "10", fit("0 0")).outcome()).isEqualTo(Outcome.REJECTED);
    }

    @Test
    void aPointWithoutALabelLeavesItsGroupWithout() {
        GroupFacts facts = new GroupFacts(grouped(onLine(HALFSPACE, 4), 0, 0, 1, 1));
        // Negative on three points, and zero on the last.
        Fact onPoints = new PrefixChecker(facts.points(), Precision.DEFAULT).realize(branch("00"), fit("-3 1"));
        Realization found = (Realization) facts.about(branch("0"), onPoints);
        assertThat(found.gives(0, false)).isTrue();
        assertThat(found.gives(1, false)).isFalse();

        // The filter leaves a guess where it knows no sign. These weights are 2 - x.
        GroupFacts middle = new GroupFacts(grouped(onLine(HALFSPACE, 4), 0, 1, 1, 2));
        PrefixChecker checker = new PrefixChecker(middle.points(), Precision.DEFAULT);
        Weights weights = new Weights(new double[] {
            Math.scalb(2.0, (int) checker.filter().exponent(0)),
            Math.scalb(-1.0, (int) checker.filter().exponent(1))
        });
        assertThat(((Realization) middle.about(branch("1"), checker.realize(branch("11"), weights))).gives(1, true))
                .isFalse();
    }

    @Test
    void aRefutationHoldsOnlyWhereItsGroupsHaveThoseLabels() {
        Problem three = grouped(LINE, 0, 1, 1, 2);
        GroupFacts facts = new GroupFacts(three);
        Lemma lemma = new PrefixChecker(facts.points(), Precision.DEFAULT).refute(branch("1001"), obstacle(0, 2, 3));
        Fact fact = facts.about(branch("101"), lemma);
        assertThat(Stream.of("101", "100", "111", "010").filter(labels -> fact.covers(branch(labels), 3)))
                .containsExactly("101");
        assertIllegal("does not cover", () -> facts.about(branch("111"), lemma));
        assertIllegal("another problem", () -> new GroupFacts(three).about(branch("101"), lemma));
        assertIllegal("group by group", () -> new GroupFacts(grouped(LINE, 0, 1, 0, 1)));
        assertIllegal("group by group", () -> new GroupFacts(LINE));
        assertThat(entry(three, "101", obstacle(0, 2, 3)).outcome()).isEqualTo(Outcome.IMPOSSIBLE);
        assertThat(entry(three, "10*", obstacle(0, 2, 3)).outcome()).isEqualTo(Outcome.REJECTED);
    }

    @Test
    void onlyFormat2HasGroupsOrBalance() {
        String plain = Certificate.header(LINE);
        assertThat(plain)
                .isEqualTo(
                        json("{'format':1,'model':{'kind':'intervals','count':1},'points':[['0'],['1'],['2'],['3']]}"));
        for (Problem problem : List.of(PAIRS, BALANCED)) {
            String header = Certificate.header(problem);
            assertThat(Certificate.readHeader(header)).isEqualTo(problem);
            assertThat(Certificate.readHeader(header.replace(json("'format':2"), json("'format':1"))))
                    .isEqualTo(LINE);
            assertIllegal("all labelings", () -> new Certificate.Header(1, problem));
            assertBadInput(
                    "orbits count all", () -> Certificate.Header.read(header).requireHolds(json("{'symmetry':{}}")));
        }
    }

    @Test
    void anEntryCountsItsLabelingsInQuestion() {
        assertThat(entry(PAIRS, "1100", fit("0 1")).reason()).contains("there are 2 groups");
        assertThat(entry(BALANCED, "1110", fit("0 2")).reason()).contains("has none");
        CheckedEntry gap = entry(BALANCED, "101*", obstacle(0, 1, 2));
        assertThat(Counts.of(gap).impossible()).isEqualTo(1);
        Segment all = Segment.ofAll(BALANCED.scope(), List.of(gap));
        assertThat(all.counts().undecided()).isEqualTo(5);
        assertThat(all.range()).isEqualTo(Range.of(0, 16));
        assertIllegal("other points", () -> Segment.ofAll(Scope.all(4), List.of(gap)));

        Recount recount = new Recount(realizing(new AllLabelings(2, false)), Scope.all(2));
        recount.add("10", Outcome.REALIZED, entry(PAIRS, "10", fit("0 1")));
        assertThat(recount.fault()).isPresent();
    }

    @Test
    void aDimensionOfGroupsNeedsAllTheirLabelings() {
        List<Integer> both = List.of(0, 1);
        assertThat(DimensionClaim.of(
                                PAIRS, both, PAIRS, realizing(Labelings.tree(PAIRS.scope(), false)), Optional.empty())
                        .size())
                .isEqualTo(2);
        Problem ends = LINE.on(both);
        assertIllegal(
                "groups-realized",
                () -> DimensionClaim.of(
                        LINE, both, ends, realizing(Labelings.tree(PAIRS.scope(), false)), Optional.empty()));
        assertIllegal(
                "not the class",
                () -> DimensionClaim.of(
                        PAIRS,
                        List.of(0, 2),
                        PAIRS,
                        realizing(Labelings.tree(PAIRS.scope(), false)),
                        Optional.empty()));
        Problem two = BALANCED.on(both);
        Ledger ledger = new Ledger(new Question(two, Labelings.tree(two.scope(), false)), Range.of(0, 4));
        assertIllegal("not of all labelings", () -> new GrowthTally(BALANCED, 2, Optional.empty()).add(both, ledger));
    }

    @Test
    void aCeilingOnGroupsReadsTheirLabels() throws Ceiling.Refused {
        // The second group lies between the first one's points.
        Problem problem = grouped(LINE, 0, 1, 1, 0);
        BiFunction<List<Integer>, List<Integer>, CeilingProof> by = (ones, zeros) -> new CeilingProof.Search(
                1, List.of(new CeilingProof.Exclusion(ones, zeros, Optional.of(obstacle(0, 2, 3)))));
        assertThat(Ceiling.check(problem, by.apply(List.of(0), List.of(1))).size())
                .isEqualTo(1);
        assertThatThrownBy(() -> Ceiling.check(problem, by.apply(List.of(1), List.of(0))))
                .hasMessageContaining("no obstacle");
        assertThatThrownBy(() -> Ceiling.check(problem, by.apply(List.of(0), List.of())))
                .hasMessageContaining("no fixed label");
        assertThatThrownBy(() -> Ceiling.check(problem, by.apply(List.of(0), List.of(1, 2))))
                .hasMessageContaining("names no point");
        assertThatThrownBy(() -> Ceiling.check(problem, new CeilingProof.Distinct(1)))
                .hasMessageContaining("no such bound");
        assertThat(Ceiling.check(problem, new CeilingProof.Distinct(2)).basis()).endsWith("the number of groups");
    }

    @Test
    void orbitsCountOnlyAllLabelings() throws FalseClaim {
        Problem line = onLine(HALFSPACE, 4);
        Symmetry none = Symmetry.read(json("{'symmetry':{'basis':[0,1],'generators':[]}}"));
        OrbitClosure count =
                new OrbitClosure(new OrbitChecker(new Problem(line.model(), line.points(), null, true), none));
        assertIllegal("orbits count all", () -> Segment.ofOrbits(count, false));
    }

    @Test
    void keptEntriesOfGroupsMustNotOverlap() {
        Recount recount = new Recount(realizing(Labelings.tree(PAIRS.scope(), false)), PAIRS.scope());
        recount.add("10", Outcome.REALIZED, entry(PAIRS, "10", fit("0 1")));
        recount.add("10", Outcome.REALIZED, entry(PAIRS, "10", fit("0 1")));
        assertThat(recount.fault()).contains("two kept entries overlap");
    }
}
