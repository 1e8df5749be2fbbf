package shatter.catalog;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shatter.number.Rational;

/**
 * What the digits of one column say about where its numbers came from. A decimal <em>fits</em> a format if it is one of that
 * format's numbers, rounded to the decimal's own length. That holds however the number was widened or printed. It is <em>full</em>
 * if its last digit is as fine as the format can tell apart. So 5.1 fits float32, but is not full.
 */
final class ColumnDigits {
    /** R and spreadsheets write doubles with 15 digits, and no double needs more than 17. */
    private static final int FEWEST_OF_DOUBLE = 15;

    private static final int MOST_OF_DOUBLE = 17;
    private static final int ENOUGH_OF_DOUBLES = 6;

    /** Beyond the range of doubles, with all their digits. */
    private static final int MAX_BITS = 4096;

    private static final double[] TENTHS = IntStream.range(0, 32)
            .mapToDouble(places -> StrictMath.pow(10, -places))
            .toArray();

    private static final double LOG2_OF_FIVE = StrictMath.log(5) / StrictMath.log(2);

    /**
     * @param size without its sign
     * @param places after the decimal point; negative for a whole number that ends in zeros
     * @param place the value of the last of those
     * @param isDyadic whether it is exactly a whole number over a power of two
     */
    private record Cell(double size, int places, double place, int digits, boolean isDyadic) {}

    /**
     * A full cell.
     *
     * @param surprise how unlikely a typed number of its length is to fit, in bits
     * @param isFinerThanFormat whether some decimals of its length do not fit
     */
    record Clue(double size, int places, double surprise, boolean isFinerThanFormat) {}

    private final List<Cell> cells = new ArrayList<>();
    private final @Nullable FloatFormat declared;
    private final int most;
    private boolean areDecimals = true;
    private boolean wantsMore = true;

    /** @param most how many cells to examine */
    ColumnDigits(@Nullable FloatFormat declared, int most) {
        this.declared = declared;
        this.most = most;
    }

    /** The commonest kind of column, plain doubles, needs no long look, which counts where SQL reads many small groups. */
    boolean wantsMore() {
        return wantsMore;
    }

    /** A whole number is exact, unless it is too long for the format that it is known to have. */
    void examine(Rational value) {
        if (!value.isInteger() || (declared != null && declared.ulp(value.approximate()) > 1)) {
            add(value.abs());
            boolean plain = cells.size() == ENOUGH_OF_DOUBLES && holdsDoubles() && !fits(FloatFormat.FLOAT32);
            wantsMore = areDecimals && !plain && cells.size() < most;
        }
    }

    private void add(Rational value) {
        if (!value.fits(MAX_BITS)) {
            areDecimals = false;
            return;
        }
        BigInteger denominator = value.denominator();
        int twos = denominator.getLowestSetBit();
        int fives = (int) Math.ceil((denominator.bitLength() - twos - 1) / LOG2_OF_FIVE);
        double size = value.approximate();
        areDecimals = BigInteger.valueOf(5).pow(fives).shiftLeft(twos).equals(denominator) && Double.isFinite(size);
        int places = Math.max(twos, fives);
        for (BigInteger rest = places > 0 ? BigInteger.ONE : value.numerator();
                places <= 0 && rest.mod(BigInteger.TEN).signum() == 0;
                rest = rest.divide(BigInteger.TEN)) {
            places--;
        }
        int digits = (int) Math.floor(StrictMath.log10(size)) + 1 + places;
        cells.add(new Cell(
                size,
                places,
                places >= 0 && places < TENTHS.length ? TENTHS[places] : StrictMath.pow(10, -places),
                digits,
                fives == 0));
    }

    /** Of the different sizes that were examined, of which there must be some. */
    double topDecile() {
        double[] sizes =
                cells.stream().mapToDouble(Cell::size).distinct().sorted().toArray();
        return sizes[9 * (sizes.length - 1) / 10];
    }

    /** Whether there is anything to examine. */
    boolean hasDecimals() {
        return areDecimals && !cells.isEmpty();
    }

    boolean isDeclared(FloatFormat format) {
        return declared == format;
    }

    /** One long decimal is enough: 0.30000000000000004 shows that its neighbours were computed too. */
    boolean holdsDoubles() {
        return hasDecimals()
                && cells.stream().allMatch(cell -> cell.digits <= MOST_OF_DOUBLE)
                && cells.stream().anyMatch(cell -> cell.digits >= FEWEST_OF_DOUBLE && !cell.isDyadic);
    }

    boolean fits(FloatFormat format) {
        return hasDecimals() && cells.stream().allMatch(cell -> fits(cell, format));
    }

    private static boolean fits(Cell cell, FloatFormat format) {
        if (format == FloatFormat.BFLOAT16) {
            // No program prints it at its own length.
            return isBinary(cell, format);
        }
        double nearest = format.nearest(cell.size);
        // The gap below a power of two is the narrower one, so its shortest decimal may not be the closest.
        double reach = FloatFormat.lowestBit(nearest) == nearest ? cell.place * 2 / 3 : cell.place / 2;
        return Math.abs(cell.size - nearest) <= reach + 2 * Math.ulp(cell.size);
    }

    /** Whether it is the format's number as a wider format prints it. Halves and sixteenths are, so their bits count, not their digits. */
    private static boolean isBinary(Cell cell, FloatFormat format) {
        return format == FloatFormat.FLOAT32
                ? cell.isDyadic && cell.places > 0
                : FloatFormat.FLOAT32.nearest(cell.size) == format.nearest(cell.size) && cell.places > 0;
    }

    /** The full cells, for a format that the column {@link #fits}. */
    Stream<Clue> clues(FloatFormat format) {
        double grid = cells.stream()
                .filter(cell -> isBinary(cell, format))
                .mapToDouble(cell -> FloatFormat.lowestBit(format.nearest(cell.size)))
                .min()
                .orElse(0);
        return cells.stream().flatMap(cell -> {
            boolean binary = isBinary(cell, format);
            double ulp = format.ulp(cell.size);
            double last = binary ? FloatFormat.lowestBit(format.nearest(cell.size)) : cell.place;
            double step = Math.max(cell.place, binary ? grid : 0);
            return last < 4 * ulp
                    ? Stream.of(new Clue(
                            cell.size,
                            cell.places,
                            Math.max(0, StrictMath.log(ulp / step) / StrictMath.log(2)),
                            cell.place < ulp))
                    : Stream.empty();
        });
    }
}
