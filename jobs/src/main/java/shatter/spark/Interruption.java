package shatter.spark;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import shatter.Internal;

/** Lets Ctrl-C, or a cluster's request to stop, wait for one last commit. */
@Internal
public final class Interruption {
    /** Unwinds the command once a stop was asked for. */
    public static final class Requested extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    private static final int PATIENCE_SECONDS = 25;

    private final CountDownLatch finished = new CountDownLatch(1);
    private volatile boolean requested;
    private boolean armed;

    /** From now on, the JVM does not go down before {@link #finish}. */
    public void arm() {
        if (!armed) {
            armed = true;
            Runtime.getRuntime().addShutdownHook(new Thread(this::await, "last-commit"));
        }
    }

    private void await() {
        requested = true;
        try {
            finished.await(PATIENCE_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    public boolean isRequested() {
        return requested;
    }

    public void finish() {
        finished.countDown();
    }
}
