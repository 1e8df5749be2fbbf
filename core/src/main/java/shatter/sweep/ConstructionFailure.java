package shatter.sweep;

import java.util.Arrays;
import shatter.Text;
import shatter.space.Labeling;

/** A construction's own code failed instead of giving a witness. */
public final class ConstructionFailure extends RuntimeException {
    private static final long serialVersionUID = 1;

    public ConstructionFailure(String message) {
        super(message);
    }

    public ConstructionFailure(Labeling labeling, Throwable cause) {
        super("the construction failed on labeling " + labeling + ": " + describe(cause), cause);
    }

    public static String describe(Throwable cause) {
        String where = Arrays.stream(cause.getStackTrace())
                .filter(frame -> !frame.getClassName().matches("(java|jdk|shatter\\.(number|space|model))\\..*"))
                .findFirst()
                .map(frame -> " at " + frame.getFileName() + ":" + frame.getLineNumber())
                .orElse("");
        return Text.printable(cause.toString()) + where;
    }
}
