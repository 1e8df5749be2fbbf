package shatter.sweep;

import java.math.BigInteger;
import org.jspecify.annotations.Nullable;
import shatter.InputException;
import shatter.Internal;
import shatter.check.FamilyChecker;
import shatter.check.Outcome;
import shatter.construct.ConstructionFailure;
import shatter.construct.Recipe;
import shatter.model.Problem;
import shatter.number.Precision;
import shatter.space.LabelPattern;
import shatter.space.Labeling;
import shatter.space.Range;
import shatter.space.Sample;
import shatter.tally.Extent;

/** Visits each labeling, or each of a sample, and checks the recipe's witness for it on every point. */
@Internal
public final class RecipeJob implements Job {
    public static final int MAX_EXHAUSTIVE_POINTS = 62;

    private final Recipe recipe;
    private final @Nullable Sample sample;
    private final Precision precision;
    private @Nullable FamilyChecker checker;

    public RecipeJob(Recipe recipe, @Nullable Sample sample, Precision precision) {
        if (sample == null && recipe.points().size() > MAX_EXHAUSTIVE_POINTS) {
            throw new InputException(
                    "%,d points have too many labelings to check them all; the limit is %d points. Try --sample 1000.",
                    recipe.points().size(), MAX_EXHAUSTIVE_POINTS);
        }
        this.recipe = recipe;
        this.sample = sample;
        this.precision = precision;
    }

    @Override
    public Problem problem() {
        return recipe.problem();
    }

    @Override
    public Extent extent() {
        return sample == null ? Extent.tree(problem().size(), false) : Extent.of(sample);
    }

    @Override
    public void prepare() {
        checker();
    }

    private FamilyChecker checker() {
        if (checker == null) {
            checker = FamilyChecker.of(
                    problem(), recipe.family(), precision, extent().labelings().longValueExact());
        }
        return checker;
    }

    @Override
    public BigInteger settle(Range range, Recorder recorder) {
        long leaf = range.first().longValueExact();
        long end = range.end().longValueExact();
        do {
            if (sample == null) {
                leaf = settleBatch(leaf, Math.min(end, (leaf | (FamilyChecker.BATCH - 1)) + 1), recorder);
            } else {
                settle(sample.draw(leaf++, problem().size()), recorder);
            }
        } while (leaf < end && !recorder.hasHadEnough());
        return BigInteger.valueOf(leaf);
    }

    private long settleBatch(long first, long end, Recorder recorder) {
        FamilyChecker batch = checker();
        if (batch.checkBatch(first, (int) (end - first)) && !recorder.wants(Outcome.REALIZED)) {
            recorder.count(Outcome.REALIZED, 0, end - first);
            return end;
        }
        for (long leaf = first; leaf < end; leaf++) {
            Outcome outcome = batch.inBatch(leaf);
            if (outcome != Outcome.UNDECIDED && !recorder.wants(outcome)) {
                recorder.count(outcome, 0, 1);
                continue;
            }
            settle(Labeling.at(leaf, problem().size()), recorder);
            if (recorder.hasHadEnough()) {
                return leaf + 1;
            }
        }
        return end;
    }

    private void settle(Labeling labeling, Recorder recorder) {
        try {
            FamilyChecker.Checked checked = checker().check(labeling);
            recorder.count(checked.outcome(), 0, 1);
            if (recorder.wants(checked.outcome())) {
                recorder.keep(
                        LabelPattern.of(labeling),
                        checked.outcome(),
                        checked.witness().get());
            }
        } catch (RuntimeException | AssertionError | LinkageError | StackOverflowError e) {
            throw new ConstructionFailure(labeling, e);
        }
    }
}
