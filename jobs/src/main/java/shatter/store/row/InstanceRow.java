package shatter.store.row;

import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import shatter.leaves.Labelings;
import shatter.leaves.Sample;
import shatter.space.Scope;

/**
 * What was asked.
 *
 * @param source the theorem that a construction comes from
 * @param sample the number of draws, or null for all labelings
 * @param model the {@code model} object of the certificate format
 * @param pointOrder the points or groups, in the order in which their labels number the leaves
 * @param fingerprint a hash of everything that the result depends on; a stored result is reused only if it is equal
 * @param proof whether its labelings are settled by families, all at once
 * @param byOrbits whether it is counted by a proof in the orbits table, and not leaf by leaf
 * @param groups how many there are, if the labelings are those of groups
 */
public record InstanceRow(
        String instance,
        InstanceKind kind,
        String name,
        Map<String, String> params,
        String source,
        @Nullable Long sample,
        @Nullable Long seed,
        String model,
        int points,
        String pointsDigest,
        long weights,
        long weightsStrict,
        long inputLength,
        @Nullable BigInteger upperBound,
        List<Integer> pointOrder,
        boolean mirrored,
        String keep,
        int effort,
        int precision,
        boolean expectedToFail,
        String fingerprint,
        String command,
        String version,
        ProvenanceColumns provenance,
        @Added(earlier = "false") boolean proof,
        @Added(earlier = "false") boolean byOrbits,
        @Added @Nullable Integer groups,
        @Added(earlier = "false") boolean balanced) {
    private static final int SMALL_POINTS = 12;
    private static final int OF_EACH_OUTCOME = 32;

    /** The most entries of each outcome that a value of {@code keep} allows, with so many labels. */
    public static long mostKept(String keep, int labels) {
        return switch (keep) {
            case "none" -> 0;
            case "all" -> Long.MAX_VALUE;
            default -> labels <= SMALL_POINTS ? 1 << SMALL_POINTS : OF_EACH_OUTCOME;
        };
    }

    public Scope scope() {
        return new Scope(groups == null ? points : groups, groups != null, balanced);
    }

    public Labelings labelings() {
        if (sample != null) {
            return new Sample(sample, requireNonNull(seed)).within(scope());
        }
        return kind == InstanceKind.IMPORTED && !mirrored
                ? Labelings.listed(scope())
                : Labelings.tree(scope(), mirrored);
    }

    public Mode mode() {
        return proof ? Mode.PROOF : sample == null ? Mode.EXHAUSTIVE : Mode.SAMPLE;
    }

    public String variant() {
        return params.getOrDefault("variant", "default");
    }

    /** Whether it was asked to keep any entries. */
    public boolean keepsAny() {
        return !keep.equals("none");
    }
}
