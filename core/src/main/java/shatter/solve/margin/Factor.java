package shatter.solve.margin;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import shatter.check.linear.Dense;
import shatter.solve.Triangle;

/**
 * Some affinely independent rows, and the Cholesky factor R of their inner products, kept up as rows come and go. Each row gets
 * one more coordinate for each side, which is {@code lift} on its own side and 0 on the other. That changes nothing while each
 * side's shares keep their sum, and makes affinely independent rows linearly independent.
 */
final class Factor {
    /** A pivot below this part of its row's length has lost half its digits, and is worked out again from the coordinates. */
    private static final double DOUBTFUL = 1e-4;

    private static final double DEPENDENT = 1e-11;
    private static final int PASSES = 4;
    private static final int TILE = 16;

    private final double[][] rows;
    private final double lift;
    private final Triangle triangle = new Triangle();
    private final double[][] held;
    private final int[] positions;
    private final int[] sides;

    /** The two sides' indicators and the slope of the objective, each solved with the transpose of R. */
    private final double[][] solved;

    private final int[] counts = new int[2];

    /** Whether it has taken a doubtful pivot, after which inner products alone would spoil any column. */
    private boolean careful;

    Factor(double[][] rows, double lift) {
        this.rows = rows;
        this.lift = lift;
        held = new double[Math.min(rows.length, rows[0].length + 2)][];
        positions = new int[held.length];
        sides = new int[held.length];
        solved = new double[3][held.length];
    }

    int size() {
        return triangle.size();
    }

    /** The position among all rows of the k-th that it holds. */
    int row(int k) {
        return positions[k];
    }

    int count(int side) {
        return counts[side];
    }

    void clear() {
        triangle.clear();
        careful = false;
        Arrays.fill(counts, 0);
    }

    /**
     * Starts with the first of these rows, up to one that nearly depends on those before it.
     *
     * @param gram the inner products of all rows, if they are at hand
     */
    void fill(int[] wanted, IntUnaryOperator sideOf, double @Nullable [][] gram) {
        int count = Math.min(held.length, wanted.length);
        for (int k = 0; k < count; k++) {
            positions[k] = wanted[k];
            held[k] = rows[wanted[k]];
            sides[k] = sideOf.applyAsInt(wanted[k]);
        }
        double[][] own = gram == null ? gram(Arrays.copyOf(held, count), rows[0].length) : gram;
        int[] places = gram == null ? IntStream.range(0, count).toArray() : positions;
        double[] lifts = {lift * lift, 0};
        ObjIntConsumer<double[]> products = (row, k) -> {
            double[] known = own[places[k]];
            for (int l = k; l < count; l++) {
                row[l] = known[places[l]] + lifts[sides[k] ^ sides[l]];
            }
        };
        triangle.fill(count, products, DOUBTFUL);
        for (int k = 0; k < size(); k++) {
            counts[sides[k]]++;
            solved[sides[k]][k] = 1;
            solved[1 - sides[k]][k] = 0;
        }
        triangle.solveTransposed(solved[0]);
        triangle.solveTransposed(solved[1]);
    }

    /** A few columns at a time serve a few rows, while both are in the cache. */
    static double[][] gram(double[][] rows, int width) {
        double[][] columns = Dense.transposed(rows, width);
        double[][] products = new double[rows.length][rows.length];
        for (int first = 0; first < rows.length; first += TILE) {
            int end = Math.min(rows.length, first + TILE);
            for (int j = 0; j < width; j += TILE) {
                for (int i = first; i < end; i++) {
                    Dense.addCombination(products[i], rows[i], columns, j, Math.min(width, j + TILE), 0, end);
                }
            }
            for (int k = 0; k < first; k++) {
                for (int i = first; i < end; i++) {
                    products[k][i] = products[i][k];
                }
            }
        }
        return products;
    }

    /** Takes in a row, unless it depends on those in hand. */
    boolean add(int row, int side, double @Nullable [][] gram) {
        int size = size();
        if (size == held.length) {
            return false;
        }
        double[] column = new double[size];
        for (int k = 0; k < size; k++) {
            column[k] = (gram == null ? Dense.dot(held[k], rows[row]) : gram[row][positions[k]])
                    + (sides[k] == side ? lift * lift : 0);
        }
        triangle.solveTransposed(column);
        double square = Dense.dot(rows[row], rows[row]) + lift * lift;
        double rest = square - Dense.dot(column, column);
        boolean doubtful = rest < DOUBTFUL * DOUBTFUL * square;
        rest = doubtful || careful ? correct(row, side, column) : rest;
        if (!(rest > DEPENDENT * DEPENDENT * square)) {
            return false;
        }
        careful |= doubtful;
        triangle.add(column, Math.sqrt(rest));
        held[size] = rows[row];
        positions[size] = row;
        sides[size] = side;
        counts[side]++;
        for (int each = 0; each < 2; each++) {
            solved[each][size] = ((each == side ? 1 : 0) - Dense.dot(column, solved[each])) / Math.sqrt(rest);
        }
        return true;
    }

    /**
     * Inner products square the condition number, but coordinates do not. Mends the column until what it missed is small beside the
     * pivot, and returns the pivot's square.
     */
    private double correct(int row, int side, double[] column) {
        double[] outside = rows[row].clone();
        double[] lifted = {side == 0 ? lift : 0, side == 1 ? lift : 0};
        takeOff(column, outside, lifted);
        double[] missed = new double[size()];
        for (int pass = 0; pass < PASSES; pass++) {
            Arrays.setAll(missed, k -> Dense.dot(held[k], outside) + lift * lifted[sides[k]]);
            triangle.solveTransposed(missed);
            Dense.add(column, 1, missed, 0, size());
            takeOff(missed, outside, lifted);
            double rest = Dense.dot(outside, outside) + Dense.dot(lifted, lifted);
            if (Dense.dot(missed, missed) < rest / 16) {
                return rest;
            }
        }
        return 0;
    }

    private void takeOff(double[] column, double[] outside, double[] lifted) {
        double[] factors = back(column);
        Dense.scale(factors, -1);
        addTo(outside, factors);
        for (int k = 0; k < size(); k++) {
            lifted[sides[k]] += lift * factors[k];
        }
    }

    /** Adds the rows in hand to a vector, each times its factor. */
    void addTo(double[] vector, double[] factors) {
        Dense.addCombination(vector, factors, held, 0, size(), 0, vector.length);
    }

    /** Lets go of the k-th row. */
    void remove(int k) {
        counts[sides[k]]--;
        for (Triangle.Rotation rotation : triangle.remove(k)) {
            for (double[] vector : solved) {
                rotation.turn(vector);
            }
        }
        System.arraycopy(held, k + 1, held, k, size() - k);
        System.arraycopy(positions, k + 1, positions, k, size() - k);
        System.arraycopy(sides, k + 1, sides, k, size() - k);
    }

    /** @param slope of the objective along each row in hand, up to a constant for each side */
    void setSlope(double[] slope) {
        triangle.solveTransposed(slope);
        System.arraycopy(slope, 0, solved[2], 0, size());
    }

    /** R times the change of the signed shares that is best among those that add so much to each side's sum. */
    double[] bestChange(double[] gains) {
        int size = size();
        double[] zeros = solved[0];
        double[] ones = solved[1];
        double a = Dense.dot(zeros, zeros, 0, size);
        double b = Dense.dot(zeros, ones, 0, size);
        double c = Dense.dot(ones, ones, 0, size);
        double p = gains[0] + Dense.dot(zeros, solved[2], 0, size);
        double q = gains[1] + Dense.dot(ones, solved[2], 0, size);
        double[] change = new double[size];
        double determinant = a * c - b * b;
        Dense.combine(
                change, new double[] {(c * p - b * q) / determinant, (a * q - b * p) / determinant, -1}, solved, 0, 3);
        return change;
    }

    /** Has the slope follow a part of a {@link #bestChange}. */
    void advance(double[] change, double part) {
        Dense.add(solved[2], part, change, 0, size());
    }

    /** Solves with R. */
    double[] back(double[] vector) {
        return triangle.solve(vector, size());
    }
}
