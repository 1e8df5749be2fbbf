package shatter.spark;

import java.io.PrintWriter;
import java.util.function.Supplier;
import shatter.Internal;
import shatter.Text;

/** Says how a long job is going: on one line of a terminal, or else on a new line every so often. */
@Internal
public final class Progress {
    private static final long FIRST_NANOS = 6_000_000_000L;

    private final PrintWriter err;
    private final boolean terminal;
    private final long start = System.nanoTime();
    private long next = start + FIRST_NANOS;
    private boolean showing;

    public Progress(PrintWriter err, boolean terminal) {
        this.err = err;
        this.terminal = terminal;
    }

    /** Asks for the text only when it is time to show it. */
    void offer(Supplier<String> text) {
        long now = System.nanoTime();
        if (now - next >= 0) {
            next = now
                    + (terminal
                            ? 500_000_000L
                            : Math.min(60_000_000_000L, Math.max(5_000_000_000L, (now - start) / 10)));
            // On a terminal, wrapping is off while the line is written, so that it can be erased.
            err.print(terminal ? "\r\033[K\033[?7l" + text.get() + "\033[?7h" : text.get() + "\n");
            err.flush();
            showing = terminal;
        }
    }

    public void clear() {
        if (showing) {
            err.print("\r\033[K");
            err.flush();
            showing = false;
        }
    }

    static String duration(double seconds) {
        if (seconds > 1e4 * 365 * 86_400) {
            return "over 10,000 years";
        }
        double[] lengths = {365 * 86_400, 86_400, 3600, 60, 1};
        String[] names = {"year", "day", "hour", "minute", "second"};
        int unit = 0;
        while (unit < lengths.length - 1 && seconds < 2 * lengths[unit]) {
            unit++;
        }
        return Text.count((long) Math.ceil(seconds / lengths[unit]), names[unit]);
    }
}
