package shatter.operation;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import shatter.InputException;
import shatter.Lists;
import shatter.Text;
import shatter.catalog.ClassDefinition;
import shatter.fact.Evidence;
import shatter.input.Source;
import shatter.json.JsonObject;
import shatter.model.Margin;
import shatter.model.Problem;
import shatter.number.Rational;
import shatter.search.Budget;
import shatter.search.CapacitySearch;
import shatter.search.CapacityTrials;
import shatter.search.Crossing;
import shatter.search.Gardner;
import shatter.search.Job;
import shatter.search.PortableProblem;
import shatter.solve.linear.ColumnRank;
import shatter.space.Scope;
import shatter.spark.Code;
import shatter.spark.Durations;
import shatter.spark.Registration;
import shatter.store.format.Digests;
import shatter.store.row.CapacityRow;
import shatter.store.row.CountColumns;
import shatter.tally.Share;
import shatter.theory.Theory;
import shatter.verify.Counts;

/**
 * Measures the share of random labelings of random subsets that a class realizes, at some sizes, and stores that curve. Trials
 * run in the order of their numbers, so the stored counts say where to resume.
 *
 * @param sizes ascending, or none if they are to be found
 * @param sample the number of trials
 * @param command what the user typed, for the record
 */
public record Capacity(
        String name,
        Map<String, String> params,
        Source source,
        CapacityTrials trials,
        List<Integer> sizes,
        long sample,
        String command) {
    /** @throws InputException if a trial would be past the class's limits */
    public Capacity {
        trials.requireRoom(sizes.isEmpty() ? CapacitySearch.firstReach(trials.pool()) : sizes.get(sizes.size() - 1));
    }

    /**
     * Where a curve is stored, and with which others it is shown.
     *
     * @param takesOver whether a stored curve leaves the comparison that it was in
     */
    record Place(String run, @Nullable String comparison, int position, boolean takesOver) {}

    /** What the points would give in general position, in as many dimensions as they span. */
    private record Reference(
            int dimensions,
            @Nullable Integer rank,
            @Nullable Double gardner) {}

    /** A hash of what is asked. Few points go in as their text, as in every stored curve. */
    String id() {
        PortableProblem pool = PortableProblem.compact(trials.pool());
        List<Object> asked = new ArrayList<>(List.of(
                name,
                new TreeMap<>(params),
                pool.doubles() == null ? pool.header() : pool.digest(),
                sizes,
                sample,
                trials.budget().seed()));
        if (trials.balanced()) {
            asked.add("balanced");
        }
        return Digests.of(JsonObject.text(asked)).substring(0, 16);
    }

    CapacityCurve run(Engine engine, Place place) {
        Budget budget = trials.budget();
        String fingerprint = Digests.of(
                JsonObject.text(List.of(place.run(), budget.effort(), budget.bits(), Code.fingerprint(Job.class))));
        List<CapacityRow> rows = new ArrayList<>(engine.store().curve(place.run(), fingerprint));
        CapacityCurve stored = rows.isEmpty() ? null : new CapacityCurve(List.copyOf(rows));
        if (stored != null && stored.first().finishedAt() != null) {
            engine.notices().accept("the stored curve of " + stored.title() + " is reused; --force computes it again");
            if (!place.takesOver() && stored.name().equals(source.name())) {
                return stored;
            }
            List<CapacityRow> placed = rows(place, fingerprint, reference(), stored.sizes(), stored.sums());
            if (place.takesOver()) {
                engine.store().putCurve(placed);
            }
            return new CapacityCurve(placed);
        }
        Reference reference = reference();
        CapacitySearch search = new CapacitySearch(engine.rounds(), trials);
        List<Integer> chosen = stored == null ? sizesFor(search) : stored.sizes();
        CapacitySearch.Sums sums = stored == null ? CapacitySearch.Sums.none(chosen.size()) : stored.sums();
        if (stored != null) {
            engine.notices().accept("resuming " + stored.title() + " after " + Text.count(sums.trials(), "trial"));
        }
        search.complete(chosen, sums, sample, this::status, soFar -> {
            rows.clear();
            rows.addAll(rows(place, fingerprint, reference, chosen, soFar));
            engine.store().putCurve(rows);
        });
        return new CapacityCurve(rows);
    }

    private List<Integer> sizesFor(CapacitySearch search) {
        return sizes.isEmpty() ? search.interestingSizes() : sizes;
    }

    private String status(long done, OptionalDouble secondsLeft) {
        String title = Text.title(name, params) + " on " + Text.printable(source.name())
                + (source.shuffled() ? ", shuffled" : "");
        return String.format(Locale.ROOT, "%s: %,d of %s", title, done, Text.count(sample, "trial"))
                + (secondsLeft.isEmpty() ? "" : ", " + Durations.about(secondsLeft.getAsDouble()) + " left");
    }

    private Reference reference() {
        Problem pool = trials.pool();
        Optional<Margin> margin = pool.model().margin();
        // The estimate takes the bias for granted.
        if (!(ClassDefinition.isHalfspace(pool.model()) || margin.isPresent())
                || pool.model().weights(pool.dimension()) == pool.dimension()) {
            return new Reference(pool.dimension(), null, null);
        }
        List<Rational> radii = source.points().radii().byColumn();
        int dimensions = Math.max(1, ColumnRank.of(pool.points(), radii).independent());
        Optional<Double> gardner = margin.filter(asked -> !asked.hasTail() && pool.groups() == null)
                .map(asked -> Gardner.crossing(
                        pool.points(), dimensions, asked.least().approximate()));
        return new Reference(dimensions, dimensions + 1, gardner.orElse(null));
    }

    private List<CapacityRow> rows(
            Place place, String fingerprint, Reference reference, List<Integer> chosen, CapacitySearch.Sums sums) {
        Instant finished = sums.trials() < sample ? null : Instant.ofEpochMilli(System.currentTimeMillis());
        Problem pool = trials.pool();
        long weights = pool.model().weights(pool.dimension());
        List<Counts> counts = sums.counts();
        List<Share> shares = Lists.map(counts, Share::of);
        Crossing crossing = Crossing.of(chosen, shares);
        return Lists.of(
                chosen.size(),
                i -> new CapacityRow(
                        place.run(),
                        name,
                        params,
                        chosen.get(i),
                        CountColumns.of(counts.get(i).total(), counts.get(i)),
                        shares.get(i).realized(),
                        shares.get(i).low(),
                        shares.get(i).high(),
                        cover(chosen.get(i), reference.dimensions()),
                        Evidence.of(counts.get(i)),
                        crossing.size(),
                        crossing.low(),
                        crossing.high(),
                        crossing.size() == null || weights == 0 ? null : crossing.size() / weights,
                        weights,
                        pool.groups() != null,
                        pool.labels(),
                        chosen.size(),
                        sample,
                        trials.budget().seed(),
                        sums.seconds(),
                        finished,
                        fingerprint,
                        command,
                        Code.version(),
                        Registration.columns(source.points().provenance()),
                        reference.rank(),
                        reference.gardner(),
                        trials.balanced(),
                        source.shuffled(),
                        source.name(),
                        place.comparison(),
                        place.position()));
    }

    /** For groups and margins Cover's count is only a bound, and of balanced labelings it says nothing. */
    private @Nullable Double cover(int size, int dimensions) {
        Problem pool = trials.pool();
        if (pool.groups() != null || trials.balanced() || pool.model().margin().isPresent()) {
            return null;
        }
        BigDecimal all = new BigDecimal(Scope.all(size).count());
        return Theory.of(pool.model())
                .coverBound(size, dimensions)
                .map(count ->
                        new BigDecimal(count).divide(all, MathContext.DECIMAL64).doubleValue())
                .orElse(null);
    }
}
