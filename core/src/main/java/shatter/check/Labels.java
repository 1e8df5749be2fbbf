package shatter.check;

import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import shatter.model.Model;
import shatter.number.Sign;

/** The one place where signs become labels. */
final class Labels {
    private Labels() {}

    /** One certainly wrong point rejects, whatever is unknown about the others. */
    static Outcome judge(Model model, int count, IntFunction<Sign> sign, IntPredicate wanted) {
        Outcome outcome = Outcome.REALIZED;
        for (int i = 0; i < count; i++) {
            Sign found = sign.apply(i);
            if (found == Sign.UNKNOWN) {
                outcome = Outcome.UNDECIDED;
            } else if (found == Sign.ZERO
                    ? model.zero() != (wanted.test(i) ? Model.Zero.LABEL_1 : Model.Zero.LABEL_0)
                    : wanted.test(i) != (found == Sign.POSITIVE)) {
                return Outcome.REJECTED;
            }
        }
        return outcome;
    }
}
