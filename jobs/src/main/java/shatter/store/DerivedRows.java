package shatter.store;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import shatter.fact.Evidence;
import shatter.leaves.Labelings;
import shatter.store.row.CountColumns;
import shatter.store.row.InstanceKind;
import shatter.store.row.InstanceRow;
import shatter.store.row.SuccessRow;
import shatter.store.row.SummaryRow;
import shatter.tally.Confidence;
import shatter.tally.Share;
import shatter.verify.Counts;
import shatter.verify.Failure;
import shatter.verify.Verdict;

/** The rows of the two tables that are drawn from the instances and their chunks. */
final class DerivedRows {
    private DerivedRows() {}

    static SummaryRow summary(InstanceResult result) {
        InstanceRow asked = result.instance();
        Counts counts = result.counts();
        Labelings labelings = result.labelings();
        boolean finished = result.verdict() != Verdict.UNFINISHED;
        Share share = finished && labelings.isSample() ? Share.of(counts) : null;
        long draws = labelings.count().longValue();
        long hits = counts.realized().longValue();

        return new SummaryRow(
                asked.instance(),
                asked.kind(),
                asked.name(),
                asked.params(),
                asked.source(),
                asked.mode(),
                asked.seed(),
                asked.points(),
                asked.weights(),
                asked.weightsStrict(),
                asked.inputLength(),
                asked.upperBound(),
                CountColumns.of(labelings.count(), counts),
                rate(counts.realized(), labelings.count()),
                share == null ? null : share.low(),
                share == null ? null : share.high(),
                share == null ? null : Confidence.upper(draws - hits, draws, Share.RISK),
                result.verdict(),
                Evidence.of(counts),
                asked.expectedToFail(),
                result.failure().map(Failure::labeling).orElse(null),
                result.failure().map(Failure::reason).orElse(null),
                result.seconds(),
                finished ? result.lastCommit : null,
                asked.command(),
                asked.version(),
                asked.provenance(),
                asked.groups(),
                asked.balanced());
    }

    /** Finished exhaustive runs and proofs of constructions, ours and imported ones, by name and variant. */
    static List<SuccessRow> success(Collection<InstanceResult> results) {
        Map<String, List<InstanceResult>> groups = new TreeMap<>();
        for (InstanceResult result : results) {
            InstanceRow row = result.instance();
            if (row.kind() != InstanceKind.CLASS
                    && result.labelings().areAll()
                    && result.verdict() != Verdict.UNFINISHED) {
                groups.computeIfAbsent(row.name() + " " + row.variant(), key -> new ArrayList<>())
                        .add(result);
            }
        }
        return groups.values().stream().map(DerivedRows::successOf).toList();
    }

    private static SuccessRow successOf(List<InstanceResult> group) {
        InstanceRow first = group.get(0).instance();
        Counts counts = group.stream().map(InstanceResult::counts).reduce(Counts.NONE, Counts::plus);
        List<Integer> shattered = group.stream()
                .filter(result -> result.verdict() == Verdict.SHATTERED)
                .map(result -> result.instance().points())
                .toList();
        return new SuccessRow(
                first.name(),
                first.variant(),
                first.source(),
                group.size(),
                shattered.size(),
                shattered.stream().max(Integer::compare).orElse(null),
                CountColumns.of(counts.total(), counts),
                rate(counts.realized(), counts.total()),
                group.stream().anyMatch(result -> result.instance().expectedToFail()));
    }

    private static double rate(BigInteger part, BigInteger whole) {
        return new BigDecimal(part)
                .divide(new BigDecimal(whole), MathContext.DECIMAL64)
                .doubleValue();
    }
}
