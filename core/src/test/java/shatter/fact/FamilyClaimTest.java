package shatter.fact;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static shatter.check.family.HandMadeFamilies.CHAIN;
import static shatter.check.family.HandMadeFamilies.PULSES;
import static shatter.check.family.HandMadeFamilies.TENT;

import java.math.BigInteger;
import java.util.List;
import org.junit.jupiter.api.Test;
import shatter.Given;
import shatter.Lists;
import shatter.certificate.Certificate;
import shatter.check.Outcome;
import shatter.model.Problem;
import shatter.number.Precision;
import shatter.space.Scope;
import shatter.tally.Segment;
import shatter.verify.Counts;

/** A family that is checked in parts counts only once they are all there. */
class FamilyClaimTest {
    private static final Problem PROBLEM =
            Certificate.readHeader(("{'format':2,'model':" + TENT + ",'points':" + PULSES + "}").replace('\'', '"'));
    private static final String ENTRY = CHAIN.replace('\'', '"');

    private final FamilyClaim claim = new FamilyClaim(PROBLEM, ENTRY, Precision.DEFAULT);
    private final List<Discharged> parts =
            Lists.of(3, n -> claim.worker().meet(n, 3, () -> true).met());

    private Counts counts(List<Discharged> met) {
        return Segment.ofAll(Scope.all(2), List.of(), List.of(claim), met).counts();
    }

    @Test
    void allPartsAreNeeded() {
        assertThat(claim.check().obligations()).isEqualTo(3);
        assertThat(counts(parts)).isEqualTo(Counts.of(Outcome.REALIZED, BigInteger.valueOf(4)));
        for (Discharged missing : parts) {
            List<Discharged> rest = parts.stream()
                    .filter(part -> part.first() != missing.first())
                    .toList();
            assertThat(counts(rest)).isEqualTo(Counts.of(Outcome.UNDECIDED, BigInteger.valueOf(4)));
        }
    }

    @Test
    void onlyPartsOfThisVeryClaimCount() {
        FamilyClaim elsewhere = new FamilyClaim(PROBLEM.on(List.of(1, 0)), ENTRY, Precision.DEFAULT);
        assertThat(elsewhere.open(parts).cardinality()).isEqualTo(3);
        assertThat(new FamilyClaim(PROBLEM, ENTRY + " ", Precision.DEFAULT)
                        .open(parts)
                        .cardinality())
                .isEqualTo(3);
        assertThat(elsewhere.worker().meet(0, 3, () -> false).met().end()).isZero();
    }

    @Test
    void aClaimCountsOnceAndInItsOwnScope() {
        assertThatThrownBy(() -> Segment.ofAll(Scope.all(2), List.of(), List.of(claim, claim), parts))
                .hasMessageContaining("overlap");
        assertThatThrownBy(() -> Segment.ofAll(new Scope(2, true, false), List.of(), List.of(claim), parts))
                .hasMessageContaining("other points");
    }

    @Test
    void labelingsOutsideAFamilyStayUndecided() {
        FamilyClaim one = new FamilyClaim(
                Given.onLine(Given.HALFSPACE, 2),
                Given.json("{'labeling':'11','family':{'base':{'weights':['1','0']}}}"),
                Precision.DEFAULT);
        Discharged all = one.worker().meet(0, 2, () -> false).met();
        assertThat(Segment.ofAll(Scope.all(2), List.of(), List.of(one), List.of(all))
                        .counts())
                .isEqualTo(Counts.of(Outcome.REALIZED, BigInteger.ONE)
                        .plus(Counts.of(Outcome.UNDECIDED, BigInteger.valueOf(3))));
    }
}
