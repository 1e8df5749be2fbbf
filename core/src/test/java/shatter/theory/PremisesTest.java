package shatter.theory;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import org.junit.jupiter.api.Test;
import shatter.bound.Bound;
import shatter.model.Margin;
import shatter.model.MarginHalfspace;
import shatter.number.Rational;

/** A bound holds only as far as what it rests on does. */
class PremisesTest {
    /** Half-planes shatter three points, and realize 14 labelings of four. */
    @Test
    void theBoundsOnHalfspacesHoldForAMarginOnlyWithoutATail() {
        Theory hard = Theory.of(new MarginHalfspace(new Margin(Rational.ONE, Rational.ZERO)));
        assertThat(Bound.least(hard.upperBounds(2)).flatMap(Bound::value)).contains(BigInteger.valueOf(3));
        assertThat(hard.coverBound(4, 2)).contains(BigInteger.valueOf(14));
        Theory tailed = Theory.of(new MarginHalfspace(new Margin(Rational.ONE, Rational.HALF)));
        assertThat(tailed.upperBounds(2)).isEmpty();
        assertThat(tailed.coverBound(4, 2)).isEmpty();
    }

    @Test
    void aBoundIsAsFirmAsTheWeakerOfItselfAndItsPremise() {
        Bound argued = Bound.argued(28, "an argument", "28");
        assertThat(argued.restingOn(Bound.Basis.CLAIMED).basis()).isEqualTo(Bound.Basis.CLAIMED);
        assertThat(argued.restingOn(Bound.Basis.CHECKED).basis()).isEqualTo(Bound.Basis.ARGUED);
    }
}
