package shatter.store.row;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shatter.bound.Counting;
import shatter.fact.Evidence;
import shatter.space.Scope;

/**
 * The result of a {@code vcdim} run. Format 1 stored no proof that a dimension was exact, so its rows are a solver's word.
 *
 * @param run the id that the instance on all the points would have, or with no points given a hash of the class and the dimension
 * @param instance that of the shattered subset, unless it is empty
 * @param proof what the checker accepted for the claim, as text
 * @param groups how many there are, if the dimension and the subset are of groups
 * @param enumeration the id of a finished enumeration of order types. The dimension is then that in the whole plane, and the points
 *     are those of the shattered set.
 * @param survivors how many order types each of its levels has, from 3 points on
 * @param keep which of its trees are stored
 */
public record DimensionRow(
        String run,
        String name,
        Map<String, String> params,
        int points,
        int dimension,
        List<Integer> subset,
        boolean exact,
        String basis,
        @Nullable String instance,
        @Nullable List<GrowthCell> growth,
        double seconds,
        Instant finishedAt,
        String command,
        String version,
        @Added(earlier = "solver") Evidence evidence,
        @Added @Nullable String proof,
        ProvenanceColumns provenance,
        @Added @Nullable Integer groups,
        @Added @Nullable String enumeration,
        @Added @Nullable List<Integer> survivors,
        @Added @Nullable String keep)
        implements KeyedRow {
    /** What the dimension counts. */
    public Scope scope() {
        return new Scope(groups == null ? points : groups, groups != null, false);
    }

    /** Whether it has an enumeration, and the trees of all its levels are stored. */
    public boolean keepsAllTrees() {
        String kept = keep;
        return survivors != null
                && kept != null
                && survivors.stream().allMatch(level -> OrderTypeRow.keepsTrees(kept, level));
    }

    public String claim() {
        return (exact ? "exactly " : "at least ") + dimension;
    }

    /** Whether it has the larger subset, or else an exactness that the other lacks, or else the better evidence. */
    public boolean claimsMoreThan(DimensionRow other) {
        return Comparator.comparingInt(DimensionRow::dimension)
                        .thenComparing(DimensionRow::exact)
                        .thenComparing(row -> row.evidence == Evidence.CHECKED)
                        .compare(this, other)
                > 0;
    }

    /**
     * This claim, with further growth values that took so many seconds. Each is exact, so two of one size differ only in their
     * evidence.
     */
    public DimensionRow withGrowth(@Nullable List<GrowthCell> more, double taken) {
        SortedMap<Integer, GrowthCell> cells = new TreeMap<>();
        Stream.of(growth, more)
                .flatMap(Stream::ofNullable)
                .flatMap(List::stream)
                .forEach(cell -> cells.merge(
                        cell.size(), cell, (own, theirs) -> own.evidence() == Evidence.CHECKED ? own : theirs));
        List<GrowthCell> both = cells.values().stream()
                .map(cell -> new GrowthCell(
                        cell.size(),
                        cell.labelings(),
                        exact ? Counting.sauer(cell.size(), dimension) : null,
                        cell.cover(),
                        cell.evidence()))
                .toList();
        return new DimensionRow(
                run,
                name,
                params,
                points,
                dimension,
                subset,
                exact,
                basis,
                instance,
                growth == null && more == null ? null : both,
                seconds + taken,
                finishedAt,
                command,
                version,
                evidence,
                proof,
                provenance,
                groups,
                enumeration,
                survivors,
                keep);
    }

    @Override
    public String key() {
        return run;
    }
}
