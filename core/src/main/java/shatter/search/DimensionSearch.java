package shatter.search;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shatter.Lists;
import shatter.Text;
import shatter.bound.Bound;
import shatter.fact.Ceiling;
import shatter.fact.CeilingProof;
import shatter.json.Json;
import shatter.model.Problem;
import shatter.solve.Vectors;
import shatter.solve.linear.IndependentPoints;
import shatter.tally.DimensionClaim;
import shatter.tally.GrowthValue;
import shatter.theory.Theory;

/**
 * The search behind {@code vcdim}. It shares a {@link SubsetSearch} among the workers, and puts its reasons for stopping
 * through {@link Ceiling#check}. A reason that the checker refuses is not used.
 */
public final class DimensionSearch {
    private static final int MAX_GROWTH_SIZE = 64;
    /** Limit on points times the square of the features, past which an exact rank takes too long. */
    private static final long MAX_RANK_WORK = 2_000_000;
    /** Limit on the text of the excluded sets, which the driver holds and one cell stores. */
    private static final long MAX_PROOF_CHARACTERS = 16 << 20;

    /** A ceiling, and the proof that the checker accepted for it. */
    public record Proved(Ceiling ceiling, CeilingProof proof) {}

    /**
     * @param subset shattered, on the search's word so far
     * @param exactBy why no larger one is, if the checker accepted a reason
     * @param exhausted whether the search says that it excluded every larger subset, with a proof or without
     * @param basis why the search ended, in words
     */
    public record Found(List<Integer> subset, Optional<Proved> exactBy, boolean exhausted, String basis) {
        static Found exactly(List<Integer> subset, Proved proved) {
            return new Found(subset, Optional.of(proved), true, proved.ceiling().basis());
        }

        static Found atLeast(List<Integer> subset, String basis) {
            return new Found(subset, Optional.empty(), false, basis);
        }
    }

    private final Rounds rounds;
    private final Problem problem;
    private final Budget budget;
    private final PortableProblem portable;
    private final Stopwatch clock = new Stopwatch();
    private final double limit;

    /** @param limit in seconds from now */
    public DimensionSearch(Rounds rounds, Problem problem, Budget budget, double limit) {
        this.rounds = rounds;
        this.problem = problem;
        this.budget = budget;
        this.portable = PortableProblem.of(problem);
        this.limit = limit;
    }

    /** What an earlier search found, if the checker accepts its proof again. */
    public Optional<Found> recall(List<Integer> subset, CeilingProof proof) {
        return exactly(subset, Stream.of(proof));
    }

    public Found search() {
        return search(Optional.empty(), text -> {});
    }

    /**
     * @param saved what a search with the same budget gave to {@code save}, to go on from
     * @param save hears how far it has come, every so often
     */
    public Found search(Optional<String> saved, Consumer<String> save) {
        return byIndependence().orElseGet(() -> search(ceilings(), MAX_PROOF_CHARACTERS, saved, save));
    }

    private Optional<Found> byIndependence() {
        if (problem.groups() == null) {
            return IndependentPoints.among(problem)
                    .flatMap(points -> points.endsSearch() ? Optional.of(byRank(points)) : atLeast(points.largest()));
        }
        // Independent points take any labels, so their groups do.
        return IndependentPoints.allOf(problem)
                .map(points -> exactly(problem.distinct(), Stream.of(new CeilingProof.Distinct(problem.labels())))
                        .orElseThrow());
    }

    /** The largest set of independent points needs no search. */
    private Found byRank(IndependentPoints points) {
        List<Integer> subset = points.largest();
        String otherwise = problem.model().radii().isEmpty()
                ? "no more points seem to be independent, but the proof of that would be too long"
                : "no more points were found to be independent by more than their rounding";
        return exactly(
                        subset,
                        Stream.of(new CeilingProof.Distinct(subset.size()), new CeilingProof.Theorem(subset.size())))
                .or(() -> exactly(subset, points.rank().stream().filter(rank -> rank.size() == subset.size())))
                .orElse(Found.atLeast(subset, otherwise));
    }

    /** The class may shatter more than the independent points, but past some size the search cannot look. */
    private Optional<Found> atLeast(List<Integer> independent) {
        Optional<Found> exact =
                exactly(independent, ceilings().stream().filter(proof -> proof.size() == independent.size()));
        if (exact.isPresent() || independent.size() < SubsetSearch.MAX_SIZE) {
            return exact;
        }
        return Optional.of(Found.atLeast(
                independent,
                "these points are independent, which a net shatters; the search for other sets stops at "
                        + SubsetSearch.MAX_SIZE + " points"));
    }

    /** The reasons that need no search. */
    private List<CeilingProof> ceilings() {
        List<CeilingProof> proofs = new ArrayList<>(
                List.of(new CeilingProof.Distinct(problem.distinct().size())));
        long features = problem.model().weights(problem.dimension());
        problem.model()
                .lifted()
                .filter(lifted -> features * features * problem.size() <= MAX_RANK_WORK)
                .ifPresent(lifted ->
                        proofs.add(Vectors.rank(Lists.map(problem.points().rows(), lifted::radonFeatures))));
        IndependentPoints.nearRank(problem).ifPresent(proofs::add);
        Theory.upperBound(problem)
                .flatMap(Bound::value)
                .filter(most -> most.bitLength() < 31)
                .ifPresent(most -> proofs.add(new CeilingProof.Theorem(most.intValue())));
        return proofs;
    }

    Found search(List<CeilingProof> ceilings, long proofCharacters, Optional<String> saved, Consumer<String> save) {
        Proved least = firstChecked(ceilings.stream().sorted(Comparator.comparingInt(CeilingProof::size)))
                .orElseThrow();
        int most = least.ceiling().size();
        int size = Math.min(most, SubsetSearch.MAX_SIZE);
        SubsetSearch.State state = new SubsetSearch(problem, budget)
                .run(rounds, portable, most, proofCharacters, saved, save, limit - clock.seconds());
        List<Integer> best = state.best();
        if (best.size() >= most) {
            return Found.exactly(best, least);
        }
        if (!problem.model().isHereditary()) {
            return Found.atLeast(
                    best,
                    "with a tail, a set can be shattered although its parts are not, and the search only extends shattered sets");
        }
        if (!state.pending().isEmpty() || state.open() > best.size()) {
            if (best.size() == size) {
                return Found.atLeast(
                        best,
                        "the search stops at "
                                + Text.count(size, problem.scope().noun()));
            }
            boolean late = !state.pending().isEmpty() || clock.seconds() >= limit;
            return Found.atLeast(
                    best, late ? "the time limit was reached" : "the solver could not decide some larger subsets");
        }
        if (state.excluded() == null) {
            return new Found(
                    best,
                    Optional.empty(),
                    true,
                    "the search excluded every larger subset, on its own word: its reasons were too many to keep and check");
        }
        List<CeilingProof.Exclusion> reasons =
                Lists.map(state.excluded(), reason -> CeilingProof.Exclusion.read(Json.parse(reason), problem));
        return exactly(best, Stream.of(new CeilingProof.Search(best.size(), reasons)))
                .orElse(Found.atLeast(best, "the checker did not accept the search's reasons against larger subsets"));
    }

    private Optional<Found> exactly(List<Integer> subset, Stream<? extends CeilingProof> proofs) {
        return firstChecked(proofs).map(proved -> Found.exactly(subset, proved));
    }

    private Optional<Proved> firstChecked(Stream<? extends CeilingProof> proofs) {
        for (CeilingProof proof : proofs.toList()) {
            try {
                return Optional.of(new Proved(Ceiling.check(problem, proof), proof));
            } catch (Ceiling.Refused e) {
                // The next one may hold.
            }
        }
        return Optional.empty();
    }

    /**
     * Finds the values of the growth function that can be settled in the time that is left.
     *
     * @param known the sizes that need no work
     * @param save is called every so often, and at the end
     */
    public void growth(DimensionClaim claim, Set<Integer> known, Consumer<GrowthValue> found, Runnable save) {
        int shattered = problem.model().isHereditary() ? claim.size() : 0;
        IntStream.rangeClosed(1, shattered).mapToObj(claim::growth).forEach(found);
        List<Integer> sizes = IntStream.rangeClosed(shattered + 1, problem.labels())
                .filter(size -> (size <= MAX_GROWTH_SIZE || size == problem.labels()) && !known.contains(size))
                .boxed()
                .collect(Collectors.toCollection(ArrayList::new));
        Ceiling ceiling = claim.exactBy().orElse(null);
        Budget steps = budget;
        Consumer<Round> advance = round -> {
            // A task may take all the time that is left, so under a limit each core gets one.
            List<Integer> wave = sizes.subList(
                    0, Math.min(sizes.size(), Double.isInfinite(limit) ? round.tasksInWaves(8) : round.slots()));
            double left = limit - clock.seconds();
            rounds.map(
                            portable,
                            List.copyOf(wave),
                            (sent, size) -> growth(sent.problem(), size, ceiling, steps, left),
                            () -> "the growth function, from size " + wave.get(0))
                    .forEach(values -> values.forEach(found));
            wave.clear();
        };
        rounds.run(new Computation(
                () -> sizes.isEmpty() || clock.seconds() >= limit, elapsed -> Round.Wish.UNTIMED, advance, save));
    }

    private static List<GrowthValue> growth(
            Problem problem, int size, @Nullable Ceiling ceiling, Budget budget, double seconds) {
        Optional<GrowthValue> value = Footprint.solving(
                problem, size, () -> Growth.at(problem, size, Optional.ofNullable(ceiling), budget, seconds));
        return value.stream().toList();
    }
}
