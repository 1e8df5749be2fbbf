package shatter.search.points;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import shatter.Lazy;
import shatter.certificate.Certificate;
import shatter.check.Outcome;
import shatter.fact.PrefixChecker;
import shatter.fact.Realization;
import shatter.leaves.AllLabelings;
import shatter.leaves.Branch;
import shatter.leaves.Range;
import shatter.model.Problem;
import shatter.model.Witness;
import shatter.proof.Fit;
import shatter.proof.GaveUp;
import shatter.proof.Statement;
import shatter.search.Budget;
import shatter.search.Chunk;
import shatter.search.Decider;
import shatter.search.Stopwatch;
import shatter.space.LabelPattern;
import shatter.space.Labeling;
import shatter.tally.Ledger;
import shatter.tally.Question;

/**
 * Hands a search's fits to the checker, labeling by labeling. Where the checker accepts none of a fit's exact forms, the class's
 * ordinary solver is asked, and failing that the labeling is undecided.
 *
 * @param entries lines of a certificate file that have witnesses already, by their labeling
 */
public record Certification(SearchSpace searchSpace, Position position, Map<String, String> entries, Budget budget)
        implements Serializable {
    private static final int LEAVES_PER_TASK = 2048;
    private static final GaveUp NO_WITNESS =
            new GaveUp("the checker accepted no witness that was found; raise --effort");

    /** The ranges of leaves that tasks take, within some that are still to be settled. */
    public static List<Range> tasks(List<Range> gaps) {
        List<Range> tasks = new ArrayList<>();
        for (Range gap : gaps) {
            long end = gap.end().longValueExact();
            for (long first = gap.first().longValueExact(); first < end; first += LEAVES_PER_TASK) {
                tasks.add(Range.of(first, Math.min(end, first + LEAVES_PER_TASK)));
            }
        }
        return tasks;
    }

    public Chunk check(Range range) {
        Stopwatch clock = new Stopwatch();
        Question question = new Question(
                new Problem(searchSpace.model(), position.points()), new AllLabelings(position.size(), false));
        Problem problem = question.ordered();
        PrefixChecker checker = new PrefixChecker(problem, budget.precision());
        Ledger ledger = new Ledger(question, range);
        FitTable table = FitTable.unpack(searchSpace.fitter(), position, new SplittableRandom(0));
        Lazy<Decider> decider = new Lazy<>(() -> new Decider(problem, budget));
        List<Chunk.Kept> kept = new ArrayList<>();
        for (long left = range.size().longValueExact(); left > 0; left--) {
            Labeling labeling = ledger.next();
            Branch branch = Branch.of(labeling);
            Decider.Answer answer = witnesses(problem, table, labeling)
                    .flatMap(witness -> Stream.ofNullable(checker.realize(branch, new Fit(witness))))
                    .map(found -> new Decider.Answer(found, new Fit(checker.witness(found))))
                    .findFirst()
                    .orElseGet(() -> decider.get().answer(labeling, 0));
            if (answer.fact() instanceof Realization realization) {
                ledger.add(realization, labeling.size());
                kept.add(entry(problem, labeling, Outcome.REALIZED, answer.statement()));
            } else {
                ledger.leaveUndecided(labeling.size());
                kept.add(entry(problem, labeling, Outcome.UNDECIDED, NO_WITNESS));
            }
        }
        return new Chunk(ledger.segment(), clock.seconds(), kept);
    }

    private Stream<Witness> witnesses(Problem problem, FitTable table, Labeling labeling) {
        String entry = entries.get(labeling.text());
        return entry != null && Certificate.readEntry(problem, entry).statement() instanceof Fit fit
                ? Stream.of(fit.witness())
                : table.witnesses(Refit.bits(labeling));
    }

    private static Chunk.Kept entry(Problem problem, Labeling labeling, Outcome outcome, Statement statement) {
        return new Chunk.Kept(
                labeling.text(), outcome, Certificate.entry(problem, LabelPattern.of(labeling), statement));
    }
}
