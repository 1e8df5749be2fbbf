package shatter.store.row;

import java.math.BigInteger;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import shatter.fact.Evidence;
import shatter.verify.Verdict;

/** An instance with the sum of its chunks. The three confidence limits are those of a finished sample. */
public record SummaryRow(
        String instance,
        InstanceKind kind,
        String name,
        Map<String, String> params,
        String source,
        Mode mode,
        @Nullable Long seed,
        int points,
        long weights,
        long weightsStrict,
        long inputLength,
        @Nullable BigInteger upperBound,
        CountColumns counts,
        double successRate,
        @Nullable Double successLow,
        @Nullable Double successHigh,
        @Nullable Double failingShareAtMost,
        Verdict verdict,
        Evidence evidence,
        boolean expectedToFail,
        @Nullable String failure,
        @Nullable String failureReason,
        double seconds,
        @Nullable Instant finishedAt,
        String command,
        String version,
        ProvenanceColumns provenance,
        @Added @Nullable Integer groups,
        @Added(earlier = "false") boolean balanced) {}
