package shatter.store.row;

import java.util.List;
import shatter.Lists;
import shatter.fact.Discharged;

/**
 * How far an unfinished proof has come. Its parts cover points and links of chains, so no labeling counts until all are done.
 *
 * @param fingerprint that of the instance when the parts were checked
 * @param seconds summed over tasks
 */
public record ProofProgressRow(String instance, String fingerprint, List<Part> parts, double seconds)
        implements KeyedRow {
    /** As in {@link Discharged}. */
    public record Part(String claim, int first, int end) {}

    public static ProofProgressRow of(InstanceRow instance, List<Discharged> met, double seconds) {
        return new ProofProgressRow(
                instance.instance(),
                instance.fingerprint(),
                Lists.map(met, part -> new Part(part.claim(), part.first(), part.end())),
                seconds);
    }

    public List<Discharged> met() {
        return Lists.map(parts, part -> Discharged.restore(part.claim, part.first, part.end));
    }

    @Override
    public String key() {
        return instance;
    }
}
