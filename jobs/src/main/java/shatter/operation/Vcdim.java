package shatter.operation;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.math.BigInteger;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import shatter.fact.Ceiling;
import shatter.fact.CeilingCertificate;
import shatter.fact.Evidence;
import shatter.model.Problem;
import shatter.search.DimensionSearch;
import shatter.search.Job;
import shatter.search.Stopwatch;
import shatter.spark.Code;
import shatter.spark.Registration;
import shatter.store.InstanceResult;
import shatter.store.format.Format;
import shatter.store.row.DimensionRow;
import shatter.store.row.GrowthCell;
import shatter.tally.DimensionClaim;
import shatter.theory.Theory;
import shatter.verify.ClaimFailure;

/**
 * Finds a largest shattered subset of given points, and stores the claim. The subset is counted as an instance of its own,
 * so the search's word is not taken for it.
 *
 * @param seconds after which the search stops with the best so far
 * @param growth whether to add the growth function
 */
public record Vcdim(double seconds, boolean growth) {
    public DimensionRow run(Engine engine, ClassOnPoints whole) {
        Problem problem = whole.problem();
        DimensionSearch search =
                new DimensionSearch(engine.rounds(), problem, whole.request().budget(), seconds);
        Stopwatch clock = new Stopwatch();
        String run = whole.plan().id();
        Optional<DimensionRow> earlier = engine.store().rows(Format.DIMENSIONS).stream()
                .filter(row -> !engine.force() && row.run().equals(run))
                .findFirst();
        Optional<DimensionSearch.Found> recalled = earlier.filter(
                        row -> row.exact() && row.evidence() == Evidence.CHECKED)
                .flatMap(row -> Optional.ofNullable(row.proof())
                        .flatMap(proof -> search.recall(
                                row.subset(), CeilingCertificate.read(proof).proof())));
        DimensionSearch.Found found = recalled.orElseGet(() -> search(engine, whole, search));
        Optional<Ceiling> ceiling = found.exactBy().map(DimensionSearch.Proved::ceiling);
        DimensionClaim claim = DimensionClaim.ofNoPoints(ceiling);
        String instance = null;
        if (!found.subset().isEmpty()) {
            ClassOnPoints subset = whole.on(found.subset());
            InstanceResult counted =
                    ClassOnPoints.count(engine, List.of(subset)).get(0);
            instance = counted.id();
            try {
                claim = DimensionClaim.of(problem, found.subset(), subset.problem(), counted.tally(), ceiling);
            } catch (IllegalArgumentException e) {
                throw new ClaimFailure("what the search found does not hold: " + e.getMessage());
            }
        }
        // Only where its reasons were too many to keep is the search's own word taken, and then it is marked.
        boolean unchecked = found.exhausted() && ceiling.isEmpty();
        boolean exact = claim.exactBy().isPresent() || unchecked;
        DimensionRow row = new DimensionRow(
                run,
                whole.kind().name(),
                whole.arguments().values(),
                problem.size(),
                claim.size(),
                found.subset(),
                exact,
                found.basis(),
                instance,
                null,
                clock.seconds(),
                Instant.now(),
                whole.request().command(),
                Code.version(),
                unchecked ? Evidence.SOLVER : claim.evidence(),
                found.exactBy()
                        .map(proved -> new CeilingCertificate(problem, proved.proof()).text())
                        .orElse(null),
                Registration.columns(whole.points().provenance()),
                problem.groups() == null ? null : problem.labels(),
                null,
                null,
                null);
        if (recalled.isPresent()) {
            String title = whole.plan().title();
            engine.notices().accept("the stored dimension of " + title + " is reused; --force computes it again");
        }
        DimensionRow stored =
                recalled.isPresent() ? earlier.orElseThrow() : engine.store().putDimension(row);
        if (found.exhausted()) {
            engine.store().dropCheckpoint(run);
        }
        return growth ? withGrowth(engine, problem, search, claim, stored) : stored;
    }

    private static DimensionSearch.Found search(Engine engine, ClassOnPoints whole, DimensionSearch search) {
        String run = whole.plan().id();
        String settings = whole.request().budget() + Code.fingerprint(Job.class);
        Optional<String> saved = engine.store().checkpoint(run, settings);
        if (saved.isPresent()) {
            engine.notices().accept("resuming the search of " + whole.plan().title());
        }
        return search.search(saved, text -> engine.store().putCheckpoint(run, settings, text));
    }

    /** Adds the sizes that the stored row lacks, and stores them as they come. */
    private static DimensionRow withGrowth(
            Engine engine, Problem problem, DimensionSearch search, DimensionClaim claim, DimensionRow stored) {
        Stopwatch clock = new Stopwatch();
        List<GrowthCell> cells = new ArrayList<>(requireNonNullElse(stored.growth(), List.of()));
        Set<Integer> known = cells.stream()
                .filter(cell -> cell.evidence() == Evidence.CHECKED)
                .map(GrowthCell::size)
                .collect(Collectors.toSet());
        AtomicReference<DimensionRow> latest = new AtomicReference<>(stored);
        Theory theory = Theory.of(problem.model());
        Runnable save = () -> latest.set(engine.store().putDimension(stored.withGrowth(cells, clock.seconds())));
        search.growth(
                claim,
                known,
                value -> {
                    BigInteger cover =
                            theory.coverBound(value.size(), problem.dimension()).orElse(null);
                    cells.add(new GrowthCell(value.size(), value.labelings(), null, cover, value.evidence()));
                },
                save);
        return requireNonNull(latest.get());
    }
}
