package shatter.solve;

import java.util.concurrent.CancellationException;

/** Lets long work on one thread be stopped. The work is abandoned, so it never becomes an answer. */
public final class Interrupts {
    private Interrupts() {}

    /** @throws CancellationException if this thread was interrupted */
    public static void check() {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException("interrupted");
        }
    }
}
