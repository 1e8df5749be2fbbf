package shatter.search;

import java.util.Comparator;
import java.util.Optional;
import java.util.stream.IntStream;
import shatter.InputException;
import shatter.Text;
import shatter.certificate.Certificate;
import shatter.check.linear.Balances;
import shatter.check.linear.FeatureRows;
import shatter.check.linear.Lifting;
import shatter.check.linear.ScaledRows;
import shatter.model.Problem;
import shatter.proof.Refutation;
import shatter.space.LabelPattern;
import shatter.space.Positions;

/** Turns entries that give only a refutation's support into entries with its exact multipliers. */
public final class Restatement {
    /** What fits in the longest number that a certificate may hold. */
    private static final int MAX_BITS = 66_000;

    private final Problem problem;
    private final Balances balances;

    /**
     * @param problem one whose class has multipliers
     * @throws InputException if they may be too long for a certificate
     */
    public Restatement(Problem problem) {
        ScaledRows filter = new ScaledRows(problem.model().linear().orElseThrow(), problem.points());
        if (!haveShortMultipliers(filter.rows())) {
            throw new InputException(
                    "on these points a multiplier might pass the limit of 20,000 characters; leave out --multipliers");
        }
        this.problem = problem;
        this.balances = new Balances(filter);
    }

    /** A multiplier is a minor of the whole rows times a row's scale. Hadamard's bound limits the minor. */
    private static boolean haveShortMultipliers(FeatureRows rows) {
        int rank = Lifting.of(rows.columns(), Balances.MAX_RANK).basis().size();
        long bits = IntStream.range(0, rows.size())
                .mapToObj(row -> Math.max(
                        Lifting.lengthBits(rows.whole(row)),
                        rows.scale(row).numerator().bitLength()))
                .sorted(Comparator.reverseOrder())
                .limit(rank + 1L)
                .mapToLong(Long::longValue)
                .sum();
        return bits <= MAX_BITS;
    }

    /** @throws InputException unless the line is a support that holds */
    public String withMultipliers(String line) {
        Certificate.Entry entry = Certificate.readEntry(problem, line);
        LabelPattern labels = entry.pointLabels();
        Optional<Refutation.Multipliers> found = entry.statement() instanceof Refutation.Support support
                        && support.points().stream().allMatch(labels::isFixed)
                ? balances.multipliers(support, labels::isPositive)
                : Optional.empty();
        Refutation multipliers = found.orElseThrow(
                () -> new InputException("the support stored for %s does not hold", Text.shorten(labels.text(), 70)));
        return Certificate.entry(
                problem, entry.labelings(), Renumbering.of(multipliers, Positions.upTo(problem.size())));
    }
}
