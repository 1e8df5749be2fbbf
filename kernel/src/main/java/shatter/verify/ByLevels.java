package shatter.verify;

import java.util.OptionalInt;
import shatter.check.FalseClaim;
import shatter.check.plane.CheckedGrowth;
import shatter.check.plane.GrowthRule;
import shatter.check.plane.Levels;
import shatter.model.Problem;

/** Adds up claims about order types, as {@link Levels} argues. They are about the whole plane, and count no labeling. */
final class ByLevels extends Verifier<CheckedGrowth> {
    private final String source;
    private final Problem problem;
    private final Levels levels;

    /** @throws ClaimFailure if order types prove nothing about the class on points like these */
    private ByLevels(Line first, Problem problem) {
        this.source = first.source();
        this.problem = problem;
        this.levels = first.within(() -> Levels.about(problem));
    }

    /** Checks the order types that open a file, if any do, and leaves it at its other entries. */
    static OptionalInt ceiling(CertificateFile file) {
        Problem problem = file.problem();
        OptionalInt ceiling = file.orderTypes()
                .map(first -> new ByLevels(first, problem)
                        .run(file, () -> new GrowthRule(problem.model()))
                        .ceiling())
                .orElseGet(OptionalInt::empty);
        file.leaveOrderTypes();
        return ceiling;
    }

    @Override
    void take(Line line, CheckedGrowth claim, double seconds) {
        line.within(() -> levels.add(claim));
    }

    /** @throws ClaimFailure unless the last level is empty */
    @Override
    public Conclusion conclude() {
        try {
            return new Conclusion(problem.scope(), Counts.NONE, null).atMost(OptionalInt.of(levels.ceiling()));
        } catch (FalseClaim e) {
            throw new ClaimFailure(source + ": " + e.getMessage());
        }
    }
}
