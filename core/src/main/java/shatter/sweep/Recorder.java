package shatter.sweep;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import shatter.Internal;
import shatter.certificate.Certificate;
import shatter.check.Outcome;
import shatter.model.Problem;
import shatter.model.Proposal;
import shatter.model.Witness;
import shatter.space.LabelPattern;
import shatter.space.Range;
import shatter.tally.Counts;

/** Collects one chunk: counts every outcome, keeps entries while there is room, and says when to stop. */
@SuppressWarnings("EnumOrdinal") // Arrays by outcome, on the hottest path. Nothing is stored by ordinal.
@Internal
public final class Recorder {
    private final Problem problem;
    private final long[] room;
    private final long deadline;
    private final List<Chunk.Kept> kept = new ArrayList<>();
    private long characters;

    /** Per outcome, and last for a solver's word: how many sets of 2^i labelings there were. */
    private final long[][] sets;

    /**
     * @param room how many more entries of each outcome to keep
     * @param characters how much text the kept entries may take before it is time to stop
     */
    public Recorder(Problem problem, Map<Outcome, Long> room, long nanoseconds, long characters) {
        this.problem = problem;
        this.room = Arrays.stream(Outcome.values())
                .mapToLong(outcome -> room.getOrDefault(outcome, 0L))
                .toArray();
        this.deadline = System.nanoTime() + nanoseconds;
        this.characters = characters;
        this.sets = new long[this.room.length + 1][problem.size() + 1];
    }

    /** One that never asks to stop. */
    public static Recorder keeping(Problem problem, long entriesOfEachOutcome) {
        Map<Outcome, Long> room = new EnumMap<>(Outcome.class);
        Arrays.stream(Outcome.values()).forEach(outcome -> room.put(outcome, entriesOfEachOutcome));
        return new Recorder(problem, room, Long.MAX_VALUE / 2, Long.MAX_VALUE);
    }

    public boolean hasHadEnough() {
        return characters <= 0 || System.nanoTime() - deadline > 0;
    }

    /** Counts this many sets of 2^free labelings each. */
    public void count(Outcome outcome, int free, long number) {
        sets[outcome.ordinal()][free] += number;
    }

    /** As {@link #count(Outcome, int, long)}, for an answer that has been through the checker. */
    Outcome count(Proposal answer, int free, long number) {
        Outcome outcome = answer instanceof Proposal.GaveUp
                ? Outcome.UNDECIDED
                : answer instanceof Witness ? Outcome.REALIZED : Outcome.IMPOSSIBLE;
        sets[answer instanceof Proposal.Unsatisfiable ? room.length : outcome.ordinal()][free] += number;
        return outcome;
    }

    public boolean wants(Outcome outcome) {
        return room[outcome.ordinal()] > 0;
    }

    void keep(LabelPattern labelings, Outcome outcome, Proposal proposal) {
        keep(new Chunk.Kept(labelings.text(), outcome, Certificate.entry(problem, labelings, proposal)));
    }

    public void keep(Chunk.Kept entry) {
        kept.add(entry);
        room[entry.outcome().ordinal()]--;
        characters -= entry.entry().length() + entry.labeling().length() + 100L;
    }

    public long charactersLeft() {
        return characters;
    }

    public Chunk finish(Range range, double seconds) {
        Counts counts = Counts.onSolversWord(total(room.length));
        for (Outcome outcome : Outcome.values()) {
            counts = counts.plus(Counts.of(outcome, total(outcome.ordinal())));
        }
        return new Chunk(range, counts, seconds, List.copyOf(kept));
    }

    private BigInteger total(int row) {
        BigInteger total = BigInteger.ZERO;
        for (int free = 0; free < sets[row].length; free++) {
            if (sets[row][free] != 0) {
                total = total.add(BigInteger.valueOf(sets[row][free]).shiftLeft(free));
            }
        }
        return total;
    }
}
