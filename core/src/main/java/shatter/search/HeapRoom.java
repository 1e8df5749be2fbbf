package shatter.search;

import java.util.concurrent.CancellationException;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import shatter.InputException;

/**
 * Lets large pieces of work take turns, so that what fits in the heap on one core also fits on many. They share half of it,
 * and one that needs more than that runs alone. The other half is for what they have in common, and for the collector.
 */
public final class HeapRoom {
    public static final HeapRoom OF_THIS_JVM = new HeapRoom(Runtime.getRuntime().maxMemory() / 2);

    private final int megabytes;
    private final Semaphore free;

    HeapRoom(long bytes) {
        megabytes = Math.toIntExact(bytes >> 20);
        free = new Semaphore(megabytes, true);
    }

    /** Refuses at once what would otherwise fill the heap for minutes and then fail. */
    public static void require(long bytes, String what) {
        if (bytes > Runtime.getRuntime().maxMemory()) {
            throw new InputException(
                    "%s would not fit in memory; give --driver-memory %dg before the command, and on a cluster as much"
                            + " --executor-memory",
                    what, ((2 * bytes) >> 30) + 1);
        }
    }

    /** Waits until about this many bytes are free, and does the work. That must not ask for room again. */
    public <T> T using(long bytes, Supplier<T> work) {
        int share = (int) Math.min(megabytes, bytes >> 20);
        if (share == 0) {
            return work.get();
        }
        try {
            free.acquire(share);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("stopped while waiting for memory");
        }
        try {
            return work.get();
        } finally {
            free.release(share);
        }
    }
}
