package shatter.verify;

import java.util.function.Supplier;
import shatter.InputException;
import shatter.Text;
import shatter.check.FalseClaim;

/**
 * A line of a proof that is not blank, numbered from 1.
 *
 * @param source the name of its file, fit to print
 */
public record Line(String source, long number, String text) {
    private static final int MAX_REASON = 2500;

    public String place() {
        return source + ", line " + number;
    }

    /** Adds its place to any complaint. */
    public <T> T within(Supplier<T> read) {
        try {
            return read.get();
        } catch (InputException e) {
            throw new InputException("%s: %s", place(), e.getMessage());
        } catch (ArithmeticException e) {
            throw new InputException("%s: a number is absurd: %s", place(), String.valueOf(e.getMessage()));
        } catch (FalseClaim e) {
            throw new ClaimFailure(place() + ": " + Text.shorten(e.getMessage(), MAX_REASON));
        }
    }
}
