package shatter.fact;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.List;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import shatter.Given;
import shatter.certificate.Certificate;
import shatter.check.CheckedEntry;
import shatter.check.EntryChecker;
import shatter.check.Outcome;
import shatter.model.MonotoneDnf;
import shatter.model.Problem;
import shatter.number.Precision;
import shatter.space.LabelPattern;
import shatter.theory.Oracle;
import shatter.verify.Counts;

class EvidenceTest {
    @Test
    void itIsThatOfTheWeakerPart() {
        assertThat(Evidence.CHECKED.and(Evidence.CHECKED)).hasToString("checked");
        assertThat(Evidence.CHECKED.and(Evidence.SOLVER)).hasToString("solver");
        assertThat(Evidence.SOLVER.and(Evidence.CHECKED)).hasToString("solver");
        Counts checked = Counts.of(Outcome.IMPOSSIBLE, BigInteger.ONE);
        assertThat(Evidence.of(checked)).isEqualTo(Evidence.CHECKED);
        assertThat(Evidence.of(checked.plus(Counts.onSolversWord(BigInteger.TWO))))
                .isEqualTo(Evidence.SOLVER);
    }

    @Test
    void aSolversWordInAFileClaimsNothing() {
        Problem dnf = Given.onLine(new MonotoneDnf(1, OptionalInt.empty()), 2);
        EntryChecker checker = new EntryChecker(dnf, Precision.DEFAULT);
        LabelPattern labels = new LabelPattern("10");
        Unsatisfiable word = new Unsatisfiable(Oracle.SAT4J);
        assertThat(checker.check(labels, word).outcome()).isEqualTo(Outcome.UNDECIDED);
        CheckedEntry entry = checker.check(Certificate.entry(dnf, labels, word));
        assertThat(entry.outcome()).isEqualTo(Outcome.UNDECIDED);
        assertThat(List.of(entry.isClaim(), entry.failed(), entry.isMalformed()))
                .containsOnly(false);
    }
}
