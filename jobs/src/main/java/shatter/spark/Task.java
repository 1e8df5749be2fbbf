package shatter.spark;

import java.io.Serializable;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shatter.InputException;
import shatter.Text;
import shatter.check.Outcome;
import shatter.construct.ConstructionFailure;
import shatter.leaves.Range;
import shatter.search.Chunk;
import shatter.search.Footprint;
import shatter.search.HeapRoom;
import shatter.search.Job;
import shatter.search.Recorder;

/**
 * What one Spark task does: it settles slices in order until its time is up, and reports how far it got. What it did not
 * reach is dealt again, so no task is long, however uneven the work.
 *
 * @param characters how much text its kept entries may take
 */
record Task(List<Slice> slices, long nanoseconds, long characters) implements Serializable {
    /** @param room how many more entries of each outcome are wanted */
    record Slice(int instance, Range range, Map<Outcome, Long> room) implements Serializable {}

    /** @param failure why a construction's own code failed, which no retry would mend */
    record Done(List<Chunk> chunks, @Nullable String failure) implements Serializable {}

    private record Idle(Spec spec, SoftReference<Job> job) {}

    /** Jobs that this executor has built, the last used first. Building one can take seconds. */
    private static final ConcurrentLinkedDeque<Idle> IDLE = new ConcurrentLinkedDeque<>();

    Done run(List<Spec> specs) {
        long bytes = slices.stream()
                .flatMap(slice -> Stream.ofNullable(specs.get(slice.instance()).problem()))
                .mapToLong(portable -> Footprint.ofSolving(portable.problem()))
                .max()
                .orElse(0);
        return HeapRoom.OF_THIS_JVM.using(bytes, () -> settle(specs));
    }

    private Done settle(List<Spec> specs) {
        List<Chunk> chunks = new ArrayList<>();
        long deadline = System.nanoTime() + nanoseconds;
        long textLeft = characters;
        for (Slice slice : slices) {
            Spec spec = specs.get(slice.instance());
            try {
                long start = System.nanoTime();
                Job job = take(spec);
                job.prepare();
                // The first set-up does not count against the time, or a costly one would leave none for work.
                deadline += chunks.isEmpty() ? System.nanoTime() - start : 0;
                Recorder recorder = new Recorder(job.problem(), slice.room(), deadline - System.nanoTime(), textLeft);
                chunks.add(job.run(slice.range(), recorder));
                giveBack(spec, job);
                textLeft = recorder.charactersLeft();
                if (recorder.hasHadEnough()) {
                    break;
                }
            } catch (ConstructionFailure | InputException e) {
                return new Done(chunks, Text.title(spec.name(), spec.params()) + ": " + e.getMessage());
            }
        }
        return new Done(chunks, null);
    }

    private static Job take(Spec spec) {
        for (Idle idle : IDLE) {
            Job job = idle.spec.equals(spec) ? idle.job.get() : null;
            // Only one thread can remove it.
            if (job != null && IDLE.remove(idle)) {
                return job;
            }
        }
        return spec.job();
    }

    private static void giveBack(Spec spec, Job job) {
        IDLE.addFirst(new Idle(spec, new SoftReference<>(job)));
        if (IDLE.size() > 2 * Runtime.getRuntime().availableProcessors()) {
            IDLE.pollLast();
        }
    }
}
