package shatter.search.separation;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import shatter.catalog.Radii;
import shatter.fact.separation.Observation;
import shatter.number.Rational;

/**
 * The cells of one column from which {@link Radii} tells whether it is rounded, chosen by their values alone: a sample of those that are
 * not whole, and the least one with the many digits of a double, since one such is enough.
 */
final class DigitSample implements Serializable {
    static final int SIZE = 128;

    private static final long serialVersionUID = 1;

    /** The powers of ten that are exact doubles. */
    private static final double[] TENS = IntStream.rangeClosed(0, 22)
            .mapToDouble(k -> Double.parseDouble("1e" + k))
            .toArray();

    /** The least hashes in order, and at the same places their numbers. */
    private final long[] hashes = new long[SIZE];

    private final double[] numbers = new double[SIZE];
    private int count;
    private double leastLong = Double.POSITIVE_INFINITY;
    private boolean isSpelled;

    void add(Observation row, int position) {
        isSpelled |= row.isSpelled(position);
        add(row.approximate(position));
    }

    private void add(double number) {
        if (number == Math.rint(number)) {
            return;
        }
        if (number < leastLong && isLong(Math.abs(number))) {
            leastLong = number;
        }
        long hash = Observation.mix(Observation.mix(0, Double.doubleToRawLongBits(number)), 0);
        if (count < SIZE || hash < hashes[SIZE - 1]) {
            int place = ~Arrays.binarySearch(hashes, 0, count, hash);
            if (place >= 0) {
                count = Math.min(SIZE, count + 1);
                System.arraycopy(hashes, place, hashes, place + 1, count - place - 1);
                System.arraycopy(numbers, place, numbers, place + 1, count - place - 1);
                hashes[place] = hash;
                numbers[place] = number;
            }
        }
    }

    /** Whether it has more than about 14 digits. */
    private static boolean isLong(double size) {
        int places = 13 - (int) Math.floor((Math.getExponent(size) + 1) * 0.30103);
        return places >= 0 && places < TENS.length && Math.rint(size * TENS[places]) / TENS[places] != size;
    }

    void add(DigitSample other) {
        isSpelled |= other.isSpelled;
        leastLong = Math.min(leastLong, other.leastLong);
        Arrays.stream(other.numbers, 0, other.count).forEach(this::add);
    }

    /** Just a 0 if some cell is a fraction or a decimal that no double stands for, which shows that the column was not rounded to one. */
    List<Rational> cells(List<Rational> ends) {
        List<Rational> cells = new ArrayList<>(ends);
        if (Double.isFinite(leastLong)) {
            cells.add(Observation.decimal(leastLong));
        }
        Arrays.stream(numbers, 0, count).mapToObj(Observation::decimal).forEach(cells::add);
        return isSpelled ? List.of(Rational.ZERO) : cells;
    }
}
