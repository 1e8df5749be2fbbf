package shatter.cli;

import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import shatter.InputException;

/** One of Shatter's commands. Its options are its fields, and those of its superclasses. */
abstract class Subcommand implements Callable<Integer> {
    @SuppressWarnings("NullAway.Init") // Main sets it, as picocli does the options.
    Session session;

    /** Returns the exit status. */
    abstract int run();

    @Override
    public Integer call() {
        int status = run();
        session.requireReader();
        return status;
    }

    /** @param value null if the option was not given */
    static void requireFromOneTo(int most, String option, @Nullable Number value) {
        if (value != null && (value.longValue() < 1 || value.longValue() > most)) {
            throw new InputException("%s must be from 1 to %,d, not %s", option, most, value);
        }
    }
}
