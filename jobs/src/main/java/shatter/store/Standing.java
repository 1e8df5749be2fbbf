package shatter.store;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import shatter.Text;
import shatter.check.Outcome;
import shatter.store.format.Format;
import shatter.store.row.CapacityRow;
import shatter.store.row.InstanceRow;
import shatter.verify.Counts;
import shatter.verify.Verdict;

/**
 * How much a stored instance or curve has shown.
 *
 * @param respects in each of which more is better
 * @param figures the main ones, in words
 */
record Standing(String title, String fingerprint, boolean finished, Map<String, BigInteger> respects, String figures) {
    private static final String NONE = "no certificates";
    private static final String SOME = "some certificates";
    private static final String WHOLE_PROOF = "a proof of all that is decided";
    private static final String EACH = "certificates for all that is decided";
    /** What can be checked again from the kept certificates, from least to most. */
    private static final List<String> CERTIFICATES = List.of(NONE, SOME, WHOLE_PROOF, EACH);

    /** Of the instance with this id, or the curve of this run. Empty if there is none, or only a damaged one. */
    static Optional<Standing> of(Results results, String key) {
        return results.instance(key)
                .filter(result -> !result.damaged)
                .map(Standing::ofInstance)
                .or(() -> ofCurve(results.rows(Format.CAPACITY, key)));
    }

    private static Standing ofInstance(InstanceResult result) {
        String kept = certificates(result);
        Map<String, BigInteger> respects = respects("", result.counts());
        respects.put("certificates", BigInteger.valueOf(CERTIFICATES.indexOf(kept)));
        return new Standing(
                result.title(),
                result.instance().fingerprint(),
                result.verdict() != Verdict.UNFINISHED,
                respects,
                figures(result.counts()) + ", " + kept);
    }

    private static Optional<Standing> ofCurve(List<CapacityRow> rows) {
        if (rows.isEmpty() || rows.get(0).sizes() != rows.size()) {
            return Optional.empty();
        }
        CapacityRow first = rows.get(0);
        Map<String, BigInteger> respects = new HashMap<>();
        Counts all = Counts.NONE;
        for (CapacityRow row : rows) {
            respects.putAll(respects(" at " + row.points(), row.counts().toCounts()));
            all = all.plus(row.counts().toCounts());
        }
        return Optional.of(new Standing(
                "the curve of " + Text.printable(Text.title(first.name(), first.params())),
                first.fingerprint(),
                first.finishedAt() != null,
                respects,
                figures(all) + ", at " + Text.count(rows.size(), "size")));
    }

    /** Whether it is at least as good as the other in every respect that the other has. */
    boolean covers(Standing other) {
        return other.respects.entrySet().stream()
                .allMatch(theirs -> respects.containsKey(theirs.getKey())
                        && respects.get(theirs.getKey()).compareTo(theirs.getValue()) >= 0);
    }

    private static Map<String, BigInteger> respects(String where, Counts counts) {
        return new HashMap<>(Map.of(
                "realized" + where, counts.realized(),
                "refuted" + where, counts.impossible().subtract(counts.unchecked()),
                "decided" + where, counts.total().subtract(counts.undecided())));
    }

    private static String figures(Counts counts) {
        return Text.number(counts.realized()) + " realized, " + Text.number(counts.undecided()) + " undecided"
                + (counts.unchecked().signum() > 0
                        ? ", " + Text.number(counts.unchecked()) + " on a solver's word"
                        : "");
    }

    private static String certificates(InstanceResult result) {
        InstanceRow row = result.instance();
        long limit = InstanceRow.mostKept(row.keep(), row.scope().labels());
        if (limit == 0) {
            return NONE;
        }
        // With 12 labels the limit can be met, and never passed.
        boolean cut = Stream.of(Outcome.REALIZED, Outcome.IMPOSSIBLE)
                .anyMatch(outcome -> result.kept(outcome) >= limit
                        && result.counts().get(outcome).compareTo(BigInteger.valueOf(limit)) > 0);
        if (cut && !row.byOrbits()) {
            return SOME;
        }
        boolean oneByOne = result.counts().realized().compareTo(BigInteger.valueOf(result.kept(Outcome.REALIZED))) <= 0;
        return oneByOne && !row.byOrbits() ? EACH : WHOLE_PROOF;
    }
}
