package shatter.store.row;

import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import shatter.fact.Evidence;

/**
 * One size of a capacity curve. The rows of a curve share their key, and are replaced together. The columns from {@code crossing}
 * on are the same in all of them.
 *
 * @param run a hash of the class, the points, any groups, the sizes that were asked for, the sample and the seed
 * @param points the size of a trial, in groups if there are any
 * @param counts of the trials so far
 * @param cover the share for points in general position, where Cover's theorem gives one
 * @param drawnFrom how many points or groups there are in all
 * @param sizes how many rows the curve has
 * @param fingerprint a hash of everything that the result depends on; stored trials are reused only if it is equal
 * @param rank about how many of the weights count, without those of constant and dependent columns, for half-spaces
 * @param gardnerCrossing where the share would fall for Gaussian points of the same rank and spread, for a margin
 * @param shuffled whether the rows were dealt to the groups at random
 * @param comparison a hash of the runs that this one was last compared with
 * @param position its place among them
 */
public record CapacityRow(
        String run,
        String name,
        Map<String, String> params,
        int points,
        CountColumns counts,
        double successRate,
        double successLow,
        double successHigh,
        @Nullable Double cover,
        Evidence evidence,
        @Nullable Double crossing,
        @Nullable Double crossingLow,
        @Nullable Double crossingHigh,
        @Nullable Double crossingPerWeight,
        long weights,
        boolean grouped,
        int drawnFrom,
        int sizes,
        long sample,
        long seed,
        double seconds,
        @Nullable Instant finishedAt,
        String fingerprint,
        String command,
        String version,
        ProvenanceColumns provenance,
        @Added @Nullable Integer rank,
        @Added @Nullable Double gardnerCrossing,
        @Added(earlier = "false") boolean balanced,
        @Added(earlier = "false") boolean shuffled,
        @Added @Nullable String pointsName,
        @Added @Nullable String comparison,
        @Added(earlier = "0") int position)
        implements KeyedRow {
    @Override
    public String key() {
        return run;
    }
}
