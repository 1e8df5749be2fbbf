package shatter.number;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Collection;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shatter.InputException;
import shatter.Lists;
import shatter.PublicApi;
import shatter.Text;

/**
 * An exact number: a fraction times a power of two. The power is never expanded, so 2^(10^55) is as cheap as 2.
 * Only adding numbers of hugely different size is refused, with an {@link ArithmeticException}.
 */
@PublicApi
public final class Rational implements Real, Comparable<Rational> {
    private static final int SHARED_BITS = 10;
    /** A BigInteger takes twice the room of a Rational, and most exponents and many of the other parts are this small. */
    private static final BigInteger[] SHARED = IntStream.range(-(1 << SHARED_BITS), 1 << SHARED_BITS)
            .mapToObj(BigInteger::valueOf)
            .toArray(BigInteger[]::new);

    public static final Rational ZERO = new Rational(BigInteger.ZERO, BigInteger.ONE, BigInteger.ZERO);
    public static final Rational ONE = of(1);
    public static final Rational HALF = of(1, 2);

    private static final int MAX_TEXT = 20_000;
    private static final int MAX_SHIFT_BITS = 22;
    private static final int PLAIN_EXPONENT = 128;
    private static final int MAX_PLACES = 40;
    private static final List<BigInteger> POWERS_OF_FIVE = Lists.of(MAX_PLACES + 1, BigInteger.valueOf(5)::pow);

    private static final Pattern FORM = Pattern.compile("(-?[0-9]+)(?:\\.([0-9]+)|/([0-9]+))?(?:\\*2\\^(-?[0-9]+))?");

    // Zero over one, or odd over odd and positive in lowest terms, so equal numbers have equal fields.
    final BigInteger oddNumerator;
    final BigInteger oddDenominator;
    final BigInteger exponent;

    private @Nullable String text;

    private Rational(BigInteger oddNumerator, BigInteger oddDenominator, BigInteger exponent) {
        this.oddNumerator = shared(oddNumerator);
        this.oddDenominator = shared(oddDenominator);
        this.exponent = shared(exponent);
    }

    private static BigInteger shared(BigInteger number) {
        return number.bitLength() <= SHARED_BITS ? SHARED[number.intValue() + (1 << SHARED_BITS)] : number;
    }

    public static Rational of(long value) {
        return of(BigInteger.valueOf(value));
    }

    public static Rational of(BigInteger value) {
        return dyadic(value, BigInteger.ZERO);
    }

    public static Rational of(long numerator, long denominator) {
        return of(numerator).divide(of(denominator));
    }

    public static Rational powerOfTwo(long exponent) {
        return ONE.shift(exponent);
    }

    /** The exact value of a finite double. */
    public static Rational from(double value) {
        if (!Double.isFinite(value)) {
            throw new ArithmeticException("not a finite number: " + value);
        }
        int exponent = Math.max(Math.getExponent(value), Double.MIN_EXPONENT) - 52;
        return of((long) Math.scalb(value, -exponent)).shift(exponent);
    }

    /** Only fives can cancel, and dividing them out is far quicker than a gcd. Files have millions of decimals. */
    public static Rational from(BigDecimal value) {
        Rational twos = dyadic(value.unscaledValue(), BigInteger.valueOf(-(long) value.scale()));
        if (value.scale() <= 0 || value.signum() == 0) {
            return twos.multiply(of(powerOfFive(Math.abs(value.scale()))));
        }
        BigInteger top = twos.oddNumerator;
        int places = value.scale();
        for (; places > 0 && isMultipleOfFive(top); places--) {
            top = top.divide(powerOfFive(1));
        }
        return new Rational(top, powerOfFive(places), twos.exponent);
    }

    private static boolean isMultipleOfFive(BigInteger number) {
        return number.bitLength() < Long.SIZE
                ? number.longValue() % 5 == 0
                : number.mod(powerOfFive(1)).signum() == 0;
    }

    private static BigInteger powerOfFive(int power) {
        return power <= MAX_PLACES
                ? POWERS_OF_FIVE.get(power)
                : BigInteger.valueOf(5).pow(power);
    }

    /** Reads {@code -3}, {@code 0.1}, {@code 5/16}, or any of these followed by a power such as {@code *2^-900}. */
    public static Rational parse(String text) {
        if (text.length() > MAX_TEXT) {
            throw new InputException("the number %s is longer than %,d characters", Text.quote(text), MAX_TEXT);
        }
        Matcher form = FORM.matcher(text);
        if (!form.matches()) {
            throw new InputException("%s is not an exact number such as -3, 0.1, 5/16 or 3*2^-900", Text.quote(text));
        }
        Rational value = form.group(2) != null
                ? from(new BigDecimal(form.group(1) + "." + form.group(2)))
                : of(new BigInteger(form.group(1)));
        if (form.group(3) != null) {
            BigInteger denominator = new BigInteger(form.group(3));
            if (denominator.signum() == 0) {
                throw new InputException("%s divides by zero", Text.quote(text));
            }
            value = value.divide(of(denominator));
        }
        return form.group(4) == null ? value : value.shift(new BigInteger(form.group(4)));
    }

    static Rational dyadic(BigInteger mantissa, BigInteger exponent) {
        if (mantissa.signum() == 0) {
            return ZERO;
        }
        int twos = mantissa.getLowestSetBit();
        return new Rational(mantissa.shiftRight(twos), BigInteger.ONE, exponent.add(BigInteger.valueOf(twos)));
    }

    private static Rational reduced(BigInteger numerator, BigInteger oddDenominator, BigInteger exponent) {
        Rational top = dyadic(numerator, exponent);
        if (top.signum() == 0 || oddDenominator.equals(BigInteger.ONE)) {
            return top;
        }
        BigInteger common = top.oddNumerator.gcd(oddDenominator);
        return new Rational(top.oddNumerator.divide(common), oddDenominator.divide(common), top.exponent);
    }

    public Rational add(Rational other) {
        if (signum() == 0 || other.signum() == 0) {
            return signum() == 0 ? other : this;
        }
        if (exponent.compareTo(other.exponent) < 0) {
            return other.add(this);
        }
        BigInteger mine = oddNumerator.shiftLeft(expandable(exponent.subtract(other.exponent)));
        if (oddDenominator.equals(other.oddDenominator)) {
            return reduced(mine.add(other.oddNumerator), oddDenominator, other.exponent);
        }
        return reduced(
                mine.multiply(other.oddDenominator).add(other.oddNumerator.multiply(oddDenominator)),
                oddDenominator.multiply(other.oddDenominator),
                other.exponent);
    }

    public Rational subtract(Rational other) {
        return add(other.negate());
    }

    public Rational multiply(Rational other) {
        return reduced(
                oddNumerator.multiply(other.oddNumerator),
                oddDenominator.multiply(other.oddDenominator),
                exponent.add(other.exponent));
    }

    public Rational multiply(long factor) {
        return multiply(of(factor));
    }

    public Rational divide(Rational other) {
        if (other.signum() == 0) {
            throw new ArithmeticException("division by zero");
        }
        BigInteger numerator = oddNumerator.multiply(other.oddDenominator);
        return reduced(
                other.signum() < 0 ? numerator.negate() : numerator,
                oddDenominator.multiply(other.oddNumerator.abs()),
                exponent.subtract(other.exponent));
    }

    public Rational pow(int power) {
        if (power <= 0) {
            return power == 0 ? ONE : ONE.divide(pow(Math.negateExact(power)));
        }
        return new Rational(
                oddNumerator.pow(power), oddDenominator.pow(power), exponent.multiply(BigInteger.valueOf(power)));
    }

    /** This times 2^twos. */
    public Rational shift(long twos) {
        return shift(BigInteger.valueOf(twos));
    }

    public Rational shift(BigInteger twos) {
        return signum() == 0 ? this : new Rational(oddNumerator, oddDenominator, exponent.add(twos));
    }

    public Rational negate() {
        return signum() == 0 ? this : new Rational(oddNumerator.negate(), oddDenominator, exponent);
    }

    public Rational abs() {
        return signum() < 0 ? negate() : this;
    }

    public int signum() {
        return oddNumerator.signum();
    }

    public boolean isInteger() {
        return exponent.signum() >= 0 && oddDenominator.equals(BigInteger.ONE);
    }

    public BigInteger numerator() {
        return oddNumerator.shiftLeft(expandable(exponent.max(BigInteger.ZERO)));
    }

    public BigInteger denominator() {
        return oddDenominator.shiftLeft(expandable(exponent.negate().max(BigInteger.ZERO)));
    }

    public BigInteger floor() {
        return Dyadic.quotient(numerator(), denominator(), false);
    }

    /** Internal. The numbers times the least common multiple of their denominators. */
    public static BigInteger[] wholeMultiple(List<Rational> numbers) {
        BigInteger common = commonDenominator(numbers.stream());
        return numbers.stream()
                .map(x -> x.numerator().multiply(common.divide(x.denominator())))
                .toArray(BigInteger[]::new);
    }

    /** Internal. */
    public static BigInteger commonDenominator(Stream<Rational> numbers) {
        return numbers.map(Rational::denominator)
                .reduce(
                        BigInteger.ONE,
                        (a, b) ->
                                a.mod(b).signum() == 0 ? a : a.divide(a.gcd(b)).multiply(b));
    }

    /** Internal. */
    public static Rational sum(Collection<Rational> terms) {
        return terms.stream().reduce(ZERO, Rational::add);
    }

    /** Internal. */
    public static Rational dot(List<Rational> left, List<Rational> right) {
        return sum(Lists.of(left.size(), i -> left.get(i).multiply(right.get(i))));
    }

    /** The nearest multiple of 2^-fractionBits. */
    public Rational round(int fractionBits) {
        return of(shift(fractionBits).add(HALF).floor()).shift(-fractionBits);
    }

    /** Whether numerator and denominator, written out, have at most this many bits together. */
    public boolean fits(int bits) {
        return exponent.bitLength() < 31 && Math.abs(exponent.longValue()) + size() <= bits;
    }

    @Override
    public double approximate() {
        return Dyadic.from(this, 53, false).approximate();
    }

    /** Internal. For a positive number of any size. Like {@link #approximate}, never for deciding a sign. */
    public double approximateLog2() {
        return magnitude().doubleValue()
                + StrictMath.log(shift(magnitude().negate()).approximate()) / StrictMath.log(2);
    }

    /** Bits held, the power of two aside. */
    int size() {
        return oddNumerator.bitLength() + oddDenominator.bitLength();
    }

    /** Internal. A t with 2^(t-1) &lt; |this| &lt; 2^(t+1), unless this is zero. */
    public BigInteger magnitude() {
        return exponent.add(BigInteger.valueOf(oddNumerator.abs().bitLength() - (long) oddDenominator.bitLength()));
    }

    private static int expandable(BigInteger shift) {
        if (shift.bitLength() > MAX_SHIFT_BITS) {
            throw new ArithmeticException("a power of two is too large to write out");
        }
        return shift.intValue();
    }

    @Override
    public int compareTo(Rational other) {
        if (signum() != other.signum() || signum() == 0) {
            return Integer.compare(signum(), other.signum());
        }
        BigInteger gap = magnitude().subtract(other.magnitude());
        return gap.abs().compareTo(BigInteger.TWO) >= 0
                ? signum() * gap.signum()
                : subtract(other).signum();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Rational that
                && exponent.equals(that.exponent)
                && oddNumerator.equals(that.oddNumerator)
                && oddDenominator.equals(that.oddDenominator);
    }

    @Override
    public int hashCode() {
        return (oddNumerator.hashCode() * 1_000_003 + oddDenominator.hashCode()) * 8191 + exponent.hashCode();
    }

    /** As {@link #toString}, but a short terminating decimal is written as one. */
    public String toDecimalString() {
        int fives = POWERS_OF_FIVE.indexOf(oddDenominator);
        if (isInteger() || fives < 0 || !fits(512) || -exponent.intValue() > MAX_PLACES) {
            return toString();
        }
        int places = Math.max(fives, -exponent.intValue());
        BigInteger digits = oddNumerator.multiply(powerOfFive(places - fives)).shiftLeft(places + exponent.intValue());
        return new BigDecimal(digits, places).toPlainString();
    }

    /** The text that {@link #parse} reads. */
    @Override
    public String toString() {
        if (text == null) {
            text = exponent.abs().compareTo(BigInteger.valueOf(PLAIN_EXPONENT)) <= 0
                    ? fraction(numerator(), denominator())
                    : fraction(oddNumerator, oddDenominator) + "*2^" + exponent;
        }
        return text;
    }

    private static String fraction(BigInteger numerator, BigInteger denominator) {
        return denominator.equals(BigInteger.ONE) ? numerator.toString() : numerator + "/" + denominator;
    }
}
