package shatter.check;

import java.util.List;
import java.util.function.Function;
import shatter.number.Unclear;

/**
 * Tries ever more precise rungs until one decides. It starts where recent attempts succeeded and wraps around, so the
 * history changes the time taken and never the outcome.
 */
public final class Ladder<R> {
    /** After this many successes on one rung, the cheaper one below gets another chance. */
    private static final int PATIENCE = 32;

    private final List<R> rungs;
    private int start;
    private int streak;

    public Ladder(List<R> rungs) {
        this.rungs = rungs;
    }

    public Outcome climb(Function<R, Outcome> attempt) {
        if (++streak > PATIENCE && start > 0) {
            start--;
            streak = 0;
        }
        for (int i = 0; i < rungs.size(); i++) {
            int rung = (start + i) % rungs.size();
            try {
                Outcome outcome = attempt.apply(rungs.get(rung));
                if (outcome != Outcome.UNDECIDED) {
                    start = rung;
                    return outcome;
                }
            } catch (Unclear e) {
                // The next rung may do better.
            }
        }
        return Outcome.UNDECIDED;
    }

    /** The rung that last decided, and those above it. */
    public List<R> remaining() {
        return rungs.subList(start, rungs.size());
    }
}
