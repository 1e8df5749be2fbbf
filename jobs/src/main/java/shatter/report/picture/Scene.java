package shatter.report.picture;

import java.util.List;
import java.util.Optional;
import shatter.Lists;
import shatter.check.Checker;
import shatter.check.Outcome;
import shatter.check.Reading;
import shatter.model.Problem;
import shatter.model.Witness;
import shatter.number.Precision;
import shatter.number.Undefined;
import shatter.proof.Fit;
import shatter.proof.Refutation;
import shatter.proof.Statement;
import shatter.space.LabelPattern;

/** One entry of a certificate, as something to draw. */
public record Scene(Problem problem, LabelPattern labels, Statement proposal) {
    /** The witness, if there is one and it lies in the class. */
    Optional<Witness> witness() {
        return proposal instanceof Fit fit
                        && new Checker(problem, Precision.DEFAULT)
                                .violation(fit.witness())
                                .isEmpty()
                ? Optional.of(fit.witness())
                : Optional.empty();
    }

    /** The points that the witness gets wrong, or that the refutation uses. */
    List<Integer> marked() {
        if (proposal instanceof Refutation refutation) {
            return refutation.points().stream().filter(labels::isFixed).toList();
        }
        try {
            List<Reading> readings = witness()
                    .map(new Checker(problem, Precision.DEFAULT)::readings)
                    .orElse(List.of());
            return Lists.where(readings.size(), i -> readings.get(i).against(labels.isPositive(i)) == Outcome.REJECTED);
        } catch (Undefined e) {
            return List.of();
        }
    }

    String style(int point) {
        return labels.isFixed(point) ? "label-" + labels.text().charAt(point) : "label-any";
    }
}
