package shatter.search;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import shatter.Lists;
import shatter.fact.FamilyClaim;

/**
 * Deals the open obligations of some proofs to workers. Tasks share nothing, and each repeats the work that all points have in
 * common, so a round has about one task a core and lasts long beside that work.
 */
public final class ProofRounds {
    /** A round is this long at first, and a tenth of the time so far if that is longer. */
    private static final double ROUND_SECONDS = 20;

    /** Fewer obligations than this are not worth a task of their own. */
    private static final int LEAST_SHARE = 16;

    /** A task works at least this many times as long as its first obligation took. */
    private static final int WORK_PER_SET_UP = 5;

    /** But no longer than this many times what the round allows. */
    private static final int MOST_STRETCH = 100;

    private record Task(int claim, BitSet obligations, double seconds) implements Serializable {
        Done run(FamilyClaim claimed) {
            return HeapRoom.OF_THIS_JVM.using(claimed.check().footprint(), () -> meet(claimed.worker()));
        }

        private Done meet(FamilyClaim.Worker worker) {
            Stopwatch clock = new Stopwatch();
            int first = obligations.nextSetBit(0);
            FamilyClaim.Attempt last = worker.meet(first, first + 1, () -> true);
            List<FamilyClaim.Attempt> attempts = new ArrayList<>(List.of(last));
            BooleanSupplier late = Stopwatch.after(
                    Math.max(seconds, Math.min(WORK_PER_SET_UP * clock.seconds(), MOST_STRETCH * seconds)));
            while (last.doubt() == null && last.met().end() < obligations.length() && !late.getAsBoolean()) {
                first = obligations.nextSetBit(last.met().end());
                last = worker.meet(first, obligations.nextClearBit(first), late);
                attempts.add(last);
            }
            return new Done(attempts, clock.seconds());
        }
    }

    private record Done(List<FamilyClaim.Attempt> attempts, double seconds) implements Serializable {}

    private record Owned(Proving proving, FamilyClaim claim) {}

    private ProofRounds() {}

    /** Meets all that is open. */
    public static void run(Rounds rounds, List<Proving> provings, Supplier<String> status, Runnable save) {
        List<Owned> claims =
                Lists.flatMap(provings, proving -> Lists.map(proving.claims(), claim -> new Owned(proving, claim)));
        List<FamilyClaim> texts = Lists.map(claims, Owned::claim);
        rounds.run(new Computation(
                () -> provings.stream().allMatch(proving -> proving.obligationsLeft() == 0),
                elapsed -> Round.Wish.even(
                        Math.max(ROUND_SECONDS, elapsed / 10),
                        provings.stream().mapToDouble(Proving::secondsLeft).sum()),
                round -> {
                    List<Task> tasks = deal(claims, round);
                    List<Done> results =
                            rounds.map(texts, tasks, (known, task) -> task.run(known.get(task.claim)), status);
                    for (int t = 0; t < tasks.size(); t++) {
                        Owned owned = claims.get(tasks.get(t).claim);
                        owned.proving.add(owned.claim, results.get(t).attempts, results.get(t).seconds);
                    }
                },
                save));
    }

    private static List<Task> deal(List<Owned> claims, Round round) {
        List<BitSet> open = Lists.map(claims, owned -> owned.proving.open(owned.claim));
        long total = open.stream().mapToLong(BitSet::cardinality).sum();
        List<Task> tasks = new ArrayList<>();
        for (int c = 0; c < claims.size(); c++) {
            int left = open.get(c).cardinality();
            int parts = (int) Math.min(
                    Math.ceil((double) round.tasks() * left / Math.max(1, total)),
                    Math.ceil((double) left / LEAST_SHARE));
            // A point and a link cost differently, so each task takes its share of both.
            int points = open.get(c)
                    .get(0, claims.get(c).claim.check().problem().size())
                    .cardinality();
            int[] all = open.get(c).stream().toArray();
            for (int part = 0; part < parts; part++) {
                BitSet share = new BitSet();
                share(0, points, part, parts).forEach(i -> share.set(all[i]));
                share(points, left - points, part, parts).forEach(i -> share.set(all[i]));
                if (!share.isEmpty()) {
                    tasks.add(new Task(c, share, round.seconds()));
                }
            }
        }
        return tasks;
    }

    private static IntStream share(int first, long count, int part, int parts) {
        return IntStream.range(first + (int) (count * part / parts), first + (int) (count * (part + 1) / parts));
    }
}
