package shatter.search;

import java.util.function.BooleanSupplier;

/** Wall-clock seconds since it was made. They size rounds and end searches, and no count depends on them. */
public final class Stopwatch {
    private final long start = System.nanoTime();

    /** Becomes true so many seconds from now. */
    public static BooleanSupplier after(double seconds) {
        Stopwatch clock = new Stopwatch();
        return () -> clock.seconds() > seconds;
    }

    public double seconds() {
        return (System.nanoTime() - start) / 1e9;
    }
}
