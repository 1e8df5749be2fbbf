package shatter.check.family;

import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import shatter.model.Gate;
import shatter.model.Problem;
import shatter.model.RecurrentNet;
import shatter.number.Precision;
import shatter.proof.FamilyProof;
import shatter.space.LabelPattern;

/**
 * That a family realizes some labelings, as a list of <em>obligations</em>, which a {@link ProofChecker} can meet apart and in any
 * order: one for each point, and then one for each link of a chain.
 *
 * @param labelings a pattern with a label for each point
 */
public record FamilyCheck(Problem problem, LabelPattern labelings, FamilyProof family, Precision precision) {
    /** Below this many obligations for each, more threads only repeat each other's set-up. */
    private static final int WORTH_A_THREAD = 64;

    /** An entry of a table, with its share of the table, as measured on the constructions. */
    private static final long BYTES_PER_ENTRY = 70;

    /** The same for an interval, which also takes a fifth of a byte for each bit of precision. */
    private static final long BYTES_PER_INTERVAL = 260;

    private static final Set<Gate> CURVED = Set.of(Gate.Simple.LOGISTIC, Gate.Simple.TANH, Gate.Simple.SOFTPLUS);

    /** @throws InputException if the family does not fit the problem or the labelings */
    public FamilyCheck {
        family.requireFits(problem, labelings);
    }

    public int obligations() {
        return problem.size()
                + family.chains().stream()
                        .mapToInt(chain -> chain.stages().size() - 1)
                        .sum();
    }

    /** Checks all obligations, on this machine's cores. Empty if the family is proved. */
    public Optional<Doubt> doubt() {
        long count = obligations();
        int parts = parts(count, footprint(), Runtime.getRuntime().maxMemory());
        return IntStream.range(0, parts)
                .parallel()
                .mapToObj(part -> new ProofChecker(this)
                        .meet((int) (count * part / parts), (int) (count * (part + 1) / parts), () -> false))
                .flatMap(progress -> Stream.ofNullable(progress.doubt()))
                .max(Comparator.comparing(Doubt::isFault));
    }

    /** One for each core, as far as each is worth a thread and their checkers fit in half of the heap together. */
    static int parts(long obligations, long bytesEach, long heap) {
        long fitting = Math.min(Runtime.getRuntime().availableProcessors(), heap / 2 / Math.max(1, bytesEach));
        return (int) Math.max(1, Math.min(fitting, obligations / WORTH_A_THREAD));
    }

    /** About how many bytes one checker holds. No verdict depends on it. */
    public long footprint() {
        long entries = 0;
        Map<Integer, Long> tables = new HashMap<>();
        for (FamilyProof.Addend block : family.blocks()) {
            entries += (long) block.rows().size() * block.slots().size();
            block.slots().forEach(slot -> tables.merge(slot, 1L, Long::sum));
        }
        RecurrentNet net = problem.model().recurrent().orElse(null);
        if (net == null || family.lifted()) {
            return entries * BYTES_PER_ENTRY;
        }
        // A run keeps each unit's state at every step, and a state that stores labels gives up about one a step.
        long steps = net.steps(problem.dimension());
        long kept = tables.values().stream()
                .mapToLong(n -> n * Math.min(steps, n) / 2)
                .sum();
        boolean curved = net.units().stream().map(RecurrentNet.Unit::gate).anyMatch(CURVED::contains);
        return entries * BYTES_PER_ENTRY
                + 2 * kept * (curved ? BYTES_PER_INTERVAL + family.bits() / 5 : BYTES_PER_ENTRY)
                + steps * net.units().size() * Integer.BYTES;
    }
}
