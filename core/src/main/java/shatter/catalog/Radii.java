package shatter.catalog;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import shatter.Lists;
import shatter.number.Rational;
import shatter.space.DoubleRow;
import shatter.space.Points;

/**
 * How far each column's numbers may be from those that were meant. Whole numbers, fractions and typed decimals have radius 0. A
 * column that uses all the digits of a floating-point format has one unit in the last place of its largest entry, since a computed
 * number's error goes by the size of the terms and not of the result. Doubles have 2^-36 of that entry's leading bit, which leaves
 * room for long computations. Two limits keep a radius small beside what the column says: one for values that lie close together
 * far from 0, as times do, and one for an outlier among 16-bit floats.
 *
 * <p>It goes by the values, so that a table gets the same reading in any kind of file. A declared format only settles the tables
 * that are too small to speak for themselves.
 */
public record Radii(List<Rational> byColumn) {
    private static final int DOUBLE_BITS = 36;

    /** Text with 15 digits is right to so many bits. */
    private static final int WRITTEN_BITS = 46;

    /** In 16 bits, an entry of more than so many times the top decile would have its last place where the others have their first. */
    private static final int OUTLIER = 8;

    /** Of each column, whole numbers aside. */
    private static final int MAX_EXAMINED = 256;

    /** A format is believed if typed numbers would fit it as well once in 2^16 tables. */
    private static final int ENOUGH_SURPRISE = 16;

    /** Among many typed columns some fit by chance. They gain fewer bits than this for each that does not. */
    private static final int COST_OF_MISFIT = 2;

    /** People seldom type this many places, and then not just as float32 prints them. */
    private static final int MANY_PLACES = 7;

    public Radii {
        byColumn = List.copyOf(byColumn);
    }

    /** Takes every number at its word. */
    public static Radii exact(int columns) {
        return new Radii(Collections.nCopies(columns, Rational.ZERO));
    }

    /** For points whose source declares no format. */
    public static Radii of(Points points) {
        return of(points, Collections.nCopies(points.dimension(), null));
    }

    /** @param declared for each column, the format that its source gives it, if any */
    public static Radii of(Points points, List<@Nullable FloatFormat> declared) {
        int width = points.dimension();
        double[] least = DoubleRow.near(points.get(0));
        double[] greatest = least.clone();
        int[] lowest = new int[width];
        int[] highest = new int[width];
        List<ColumnDigits> columns = Lists.of(width, j -> new ColumnDigits(declared.get(j), MAX_EXAMINED));
        for (int i = 0; i < points.size(); i++) {
            List<Rational> row = points.get(i);
            double[] near = DoubleRow.near(row);
            for (int j = 0; j < width; j++) {
                lowest[j] = near[j] < least[j] ? i : lowest[j];
                highest[j] = near[j] > greatest[j] ? i : highest[j];
                least[j] = Math.min(least[j], near[j]);
                greatest[j] = Math.max(greatest[j], near[j]);
                // Only a short whole number is sure to be passed over.
                boolean plain = row instanceof DoubleRow && near[j] == Math.rint(near[j]) && Math.abs(near[j]) < 2048;
                if (!plain && columns.get(j).wantsMore()) {
                    columns.get(j).examine(row.get(j));
                }
            }
        }
        List<FloatFormat> believed = Arrays.stream(FloatFormat.values())
                .filter(format -> isBelieved(format, columns))
                .toList();
        return new Radii(Lists.of(width, j -> {
            // From the exact values, so that it does not matter how the rows are held.
            double low = points.get(lowest[j]).get(j).approximate();
            double high = points.get(highest[j]).get(j).approximate();
            return radius(columns.get(j), low, high, believed);
        }));
    }

    private static Rational radius(ColumnDigits column, double least, double greatest, List<FloatFormat> believed) {
        double largest = Math.max(-least, greatest);
        for (FloatFormat format : FloatFormat.values()) {
            if ((believed.contains(format) || column.isDeclared(format))
                    && column.fits(format)
                    && column.clues(format).findAny().isPresent()) {
                double size = format == FloatFormat.FLOAT32 ? largest : Math.min(largest, OUTLIER * column.topDecile());
                return Rational.from(format.ulp(format.nearest(size)));
            }
        }
        int byRange = Math.getExponent(Math.min(largest, 2 * (greatest - least))) - DOUBLE_BITS;
        return column.holdsDoubles()
                ? Rational.powerOfTwo(Math.max(byRange, Math.getExponent(largest) - WRITTEN_BITS))
                : Rational.ZERO;
    }

    /** Whether the columns together show that they were stored in this format. A value that repeats counts once. */
    private static boolean isBelieved(FloatFormat format, List<ColumnDigits> columns) {
        List<ColumnDigits> fitting = Lists.filter(columns, column -> column.fits(format));
        long misfits = columns.stream().filter(ColumnDigits::hasDecimals).count() - fitting.size();
        Set<Double> seen = new HashSet<>();
        double surprise = 0;
        int lengthy = 0;
        for (ColumnDigits column : fitting) {
            for (ColumnDigits.Clue clue : column.clues(format).toList()) {
                if (seen.add(clue.size())) {
                    surprise += clue.surprise();
                    lengthy += clue.places() >= MANY_PLACES && clue.isFinerThanFormat() ? 1 : 0;
                }
            }
            if (surprise >= ENOUGH_SURPRISE + COST_OF_MISFIT * misfits) {
                return true;
            }
        }
        return format == FloatFormat.FLOAT32 && misfits == 0 && lengthy >= 2;
    }

    /**
     * The same points, with the stored values in each declared column that holds only halves, quarters and the like. The shortest
     * decimal of 1/128 as a float16 is 0.007812, which is another number.
     */
    public static Points withShortFractions(Points points, List<@Nullable FloatFormat> declared) {
        List<Integer> changed = new ArrayList<>();
        for (int j : misprinted(points, declared).stream().toArray()) {
            ColumnDigits column = new ColumnDigits(declared.get(j), Integer.MAX_VALUE);
            points.rows().stream().takeWhile(row -> column.wantsMore()).forEach(row -> column.examine(row.get(j)));
            if (column.fits(requireNonNull(declared.get(j)))) {
                changed.add(j);
            }
        }
        return changed.isEmpty() ? points : new Points(Lists.map(points.rows(), row -> stored(row, changed, declared)));
    }

    /** The columns on a grid that takes half their format's bits at most, and with a decimal that is off it. */
    private static BitSet misprinted(Points points, List<@Nullable FloatFormat> declared) {
        BitSet coarse = new BitSet();
        IntStream.range(0, declared.size()).forEach(j -> coarse.set(j, declared.get(j) != null));
        BitSet off = new BitSet();
        double[] largest = new double[declared.size()];
        double[] grid = new double[declared.size()];
        Arrays.fill(grid, Double.POSITIVE_INFINITY);
        for (int i = 0; i < points.size() && !coarse.isEmpty(); i++) {
            double[] row = DoubleRow.near(points.get(i));
            for (int j = coarse.nextSetBit(0); j >= 0; j = coarse.nextSetBit(j + 1)) {
                FloatFormat format = requireNonNull(declared.get(j));
                double stored = format.nearest(row[j]);
                largest[j] = Math.max(largest[j], Math.abs(stored));
                grid[j] = Math.min(grid[j], FloatFormat.lowestBit(stored));
                coarse.set(j, largest[j] <= Math.scalb(grid[j], format.bits / 2));
                off.set(j, off.get(j) || stored != row[j]);
            }
        }
        off.and(coarse);
        return off;
    }

    private static List<Rational> stored(
            List<Rational> row, List<Integer> changed, List<@Nullable FloatFormat> declared) {
        double[] near = DoubleRow.near(row);
        boolean compact = row instanceof DoubleRow;
        for (int j : changed) {
            near[j] = requireNonNull(declared.get(j)).nearest(near[j]);
            // Twelve bits within this range have at most 15 digits, so they are their double's shortest decimal.
            compact &= FloatFormat.lowestBit(near[j]) >= 0x1p-15 && Math.abs(near[j]) < 1e15;
        }
        if (compact) {
            return new DoubleRow(near);
        }
        List<Rational> exact = new ArrayList<>(row);
        changed.forEach(j -> exact.set(j, Rational.from(near[j])));
        return exact;
    }

    public boolean isExact() {
        return byColumn.stream().allMatch(radius -> radius.signum() == 0);
    }
}
