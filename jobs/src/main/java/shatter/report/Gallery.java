package shatter.report;

import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.figcaption;
import static j2html.TagCreator.figure;
import static j2html.TagCreator.h3;
import static j2html.TagCreator.p;
import static j2html.TagCreator.span;
import static java.util.Objects.requireNonNull;

import j2html.tags.DomContent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import shatter.Lists;
import shatter.Text;
import shatter.certificate.Certificate;
import shatter.check.Outcome;
import shatter.model.ModelForm;
import shatter.model.OutsideClass;
import shatter.model.Problem;
import shatter.operation.ClassInSpace;
import shatter.proof.GaveUp;
import shatter.proof.Refutation;
import shatter.proof.Statement;
import shatter.report.picture.Plane;
import shatter.report.picture.Scene;
import shatter.search.Chunk;
import shatter.store.InstanceResult;
import shatter.store.Results;
import shatter.store.row.InstanceKind;
import shatter.store.row.InstanceRow;
import shatter.theory.Theory;

/** A few labelings of each of a few instances whose points lie in the plane. */
final class Gallery {
    private static final int INSTANCES = 8;
    private static final int CANDIDATES = 60;

    private static final int READ = 600;
    private static final int PICTURES = 12;
    private static final int FAILURES = 4;
    private static final double SIZE = 200;

    private Gallery() {}

    /** The user's own points come first, the latest first, and each name once before any twice. */
    static List<DomContent> of(Results results, Set<String> subsets) {
        List<InstanceResult> candidates = new ArrayList<>(results.instances());
        Collections.reverse(candidates);
        candidates.removeIf(result -> Arrays.stream(Outcome.values()).allMatch(outcome -> result.kept(outcome) == 0)
                || result.instance().proof()
                || ClassInSpace.holdsRecord(result.instance())
                || result.instance().points() > Plane.MAX_POINTS
                || !mayBePlanar(result.instance()));
        Map<String, Integer> seen = new HashMap<>();
        Map<InstanceResult, Integer> turn = new HashMap<>();
        candidates.forEach(result -> turn.put(
                result,
                seen.merge(
                        result.instance().name()
                                + result.instance().params().get("variant")
                                + subsets.contains(result.id()),
                        1,
                        Integer::sum)));
        List<InstanceResult> chosen = candidates.stream()
                .sorted(Comparator.<InstanceResult, Integer>comparing(turn::get)
                        .thenComparing(result -> result.instance().kind() == InstanceKind.CONSTRUCTION)
                        .thenComparing(result -> !result.instance().name().equals("rbf")))
                .limit(CANDIDATES)
                .toList();
        Function<InstanceResult, Problem> problems = results.problems(chosen);
        return chosen.stream()
                .flatMap(result -> {
                    Problem problem = problems.apply(result);
                    return Plane.of(problem)
                            .map(plane -> draw(results, result, problem, plane, subsets.contains(result.id())))
                            .stream();
                })
                .limit(INSTANCES)
                .toList();
    }

    /** A row has no dimension, but its input length rules out most that are not 2 before any point is read. */
    private static boolean mayBePlanar(InstanceRow instance) {
        return Theory.of(ModelForm.parse(instance.model())).inputLength(2) == instance.inputLength();
    }

    private static DomContent draw(
            Results results, InstanceResult result, Problem problem, Plane plane, boolean isSubset) {
        List<Chunk.Kept> kept = results.firstEntries(result, READ);
        Map<Boolean, List<Chunk.Kept>> realized =
                kept.stream().collect(Collectors.partitioningBy(entry -> entry.outcome() == Outcome.REALIZED));
        List<Chunk.Kept> failures = spread(requireNonNull(realized.get(false)), FAILURES);
        int room = (result.instance().kind() == InstanceKind.CONSTRUCTION ? PICTURES / 2 : PICTURES) - failures.size();
        List<Chunk.Kept> shown = Lists.concat(spread(requireNonNull(realized.get(true)), room), failures);
        String subset = problem.groups() == null
                ? ", on a largest shattered subset"
                : ", on the most groups that take every labeling";
        return each(
                h3(result.title() + (isSubset ? subset : "")),
                SourceNote.of(result.instance()),
                p(Text.count(problem.size(), "point")
                                + (problem.groups() == null ? "" : " in " + Text.count(problem.labels(), "group"))
                                + "; "
                                + Text.number(result.counts().realized()) + " of "
                                + Text.number(result.labelings().count())
                                + (result.labelings().isSample() ? " sampled" : "")
                                + (problem.balanced() ? " balanced" : "") + " labelings"
                                + (problem.groups() == null ? "" : " of the groups") + " realized."
                                + (plane.isLogarithmic() ? " Both axes are logarithmic." : ""))
                        .withClass("soft"),
                div().withClass("gallery").with(shown.stream().map(entry -> picture(problem, plane, entry))));
    }

    private static <T> List<T> spread(List<T> all, int count) {
        int taken = Math.min(count, all.size());
        return Lists.of(taken, i -> all.get((2 * i + 1) * all.size() / (2 * taken)));
    }

    private static DomContent picture(Problem problem, Plane plane, Chunk.Kept kept) {
        Certificate.Entry entry = Certificate.readEntry(problem, kept.entry());
        Statement proposal;
        try {
            proposal = entry.statement();
        } catch (OutsideClass e) {
            proposal = new GaveUp("");
        }
        String caption = kept.outcome()
                + (kept.outcome() == Outcome.IMPOSSIBLE && !(proposal instanceof Refutation)
                        ? ", on a solver's word"
                        : "");
        return figure(
                plane.draw(new Scene(problem, entry.pointLabels(), proposal), SIZE, false),
                figcaption(span(caption)
                        .withClass(
                                kept.outcome() == Outcome.REALIZED
                                        ? ""
                                        : kept.outcome() == Outcome.UNDECIDED ? "unsure" : "bad")));
    }
}
