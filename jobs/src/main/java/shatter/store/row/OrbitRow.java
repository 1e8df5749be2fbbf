package shatter.store.row;

import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shatter.store.format.Digests;

/**
 * An entry of an instance's proof by orbits. Step 0 is its symmetry, and the others follow in the order they were counted.
 *
 * @param orbits how many it lists
 * @param realized the sum of their sizes, in digits
 * @param entry its line in a certificate file, or null if those are not kept
 * @param listed the canonical forms of those orbits, for a run that resumes
 * @param opened likewise, of the neighbouring orbits that no earlier entry had met
 * @param digest a hash of the row and of the digest before it, which for step 0 is the instance's fingerprint
 */
public record OrbitRow(
        String instance,
        long step,
        int orbits,
        String realized,
        double seconds,
        @Nullable String entry,
        String listed,
        String opened,
        String digest)
        implements Link<OrbitRow> {
    @Override
    public OrbitRow after(String previous) {
        String text = Stream.of(previous, instance, step, orbits, realized, seconds, listed, opened, entry)
                .map(String::valueOf)
                .collect(Collectors.joining("\n"));
        return new OrbitRow(instance, step, orbits, realized, seconds, entry, listed, opened, Digests.of(text));
    }
}
