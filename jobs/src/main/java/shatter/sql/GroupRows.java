package shatter.sql;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import shatter.InputException;
import shatter.Lists;
import shatter.Text;
import shatter.input.sheet.Cells;
import shatter.input.sheet.Floats;
import shatter.input.sheet.PackedCells;
import shatter.input.sheet.Sheet;
import shatter.number.Rational;
import shatter.space.DoubleRow;
import shatter.space.Labeling;
import shatter.space.Points;

/** The rows of one group that a task has met so far, in no order. It refuses to grow past the limits. */
final class GroupRows {
    record Sorted(Points points, Labeling labeling) {}

    private static final int MAX_PACKED = 32 << 20;

    private final int maxPoints;
    /**
     * Each is a label, and then for each coordinate its scale, the length of its digits and those digits in binary. That is
     * half the size of text, and Spark holds several copies of a group on its way. Doubles stand as they are.
     */
    private final List<byte[]> rows = new ArrayList<>();

    private int dimension;

    /** The size of the rows that are {@linkplain #addPacked packed}, as far as they have come through this object. */
    private long packedBytes;

    GroupRows(int maxPoints) {
        this.maxPoints = maxPoints;
    }

    /**
     * @param label -1, 0 or 1
     * @param areDoubles whether the numbers came from doubles, which holds for all rows or none
     */
    void add(List<String> cells, int label, boolean areDoubles) {
        makeRoom(1, cells.size());
        rows.add(areDoubles ? doubles(cells, label) : decimals(cells, label));
    }

    private byte[] doubles(List<String> cells, int label) {
        ByteBuffer row = ByteBuffer.allocate(1 + Double.BYTES * dimension).put((byte) label);
        for (int j = 0; j < dimension; j++) {
            double packed = PackedCells.nearest(cells, j);
            // The sum turns -0.0 into 0.0.
            row.putDouble((Double.isFinite(packed) ? packed : Floats.parse(number(cells, j))) + 0.0);
        }
        return row.array();
    }

    private static String number(List<String> cells, int index) {
        String cell = cells.get(index);
        if (!Cells.isPlain(cell)) {
            throw new InputException(
                    "a row's features hold %s at index %d; leave such rows out with WHERE or FILTER",
                    cell.isEmpty() ? "null" : Text.printable(cell), index);
        }
        return cell;
    }

    private byte[] decimals(List<String> cells, int label) {
        byte[][] digits = new byte[dimension][];
        short[] scales = new short[dimension];
        int length = 1;
        for (int j = 0; j < dimension; j++) {
            // Spark's numbers have 38 digits at most, and exponents of three.
            BigDecimal number = new BigDecimal(number(cells, j));
            digits[j] = number.unscaledValue().toByteArray();
            scales[j] = (short) number.scale();
            length += Short.BYTES + 1 + digits[j].length;
        }
        ByteBuffer row = ByteBuffer.allocate(length).put((byte) label);
        for (int j = 0; j < dimension; j++) {
            row.putShort(scales[j]).put((byte) digits[j].length).put(digits[j]);
        }
        return row.array();
    }

    /** A row in Spark's own form. A group has only such rows or none, and then counts as one of dimension 0. */
    void addPacked(byte[] row) {
        requireRoom(size() + 1L);
        packedBytes += row.length;
        if (packedBytes > MAX_PACKED) {
            throw new InputException("a group takes more than %d MB, which is the limit", MAX_PACKED >> 20);
        }
        rows.add(row);
    }

    List<byte[]> packed() {
        return rows;
    }

    private void requireRoom(long size) {
        if (size > maxPoints) {
            throw new InputException("a group has more than %,d rows, which is the limit", maxPoints);
        }
    }

    GroupRows addAll(GroupRows other) {
        if (other.dimension == 0) {
            other.rows.forEach(this::addPacked);
        } else {
            makeRoom(other.size(), other.dimension);
            rows.addAll(other.rows);
        }
        return this;
    }

    private void makeRoom(int more, int length) {
        if (length == 0) {
            throw new InputException("a row's features are empty");
        }
        if (!rows.isEmpty() && length != dimension) {
            throw new InputException(
                    "one group has rows with %s and with %,d",
                    Text.count(Math.min(length, dimension), "feature"), Math.max(length, dimension));
        }
        dimension = length;
        long size = (long) size() + more;
        requireRoom(size);
        if (length > Sheet.MAX_COLUMNS || size * length > Sheet.MAX_CELLS) {
            throw new InputException(
                    "a row may have %,d features and a group %,d numbers in all, and a group here has more",
                    Sheet.MAX_COLUMNS, Sheet.MAX_CELLS);
        }
    }

    int size() {
        return rows.size();
    }

    int dimension() {
        return dimension;
    }

    byte[] toBytes() {
        int length = rows.stream().mapToInt(row -> Integer.BYTES + row.length).sum();
        ByteBuffer out = ByteBuffer.allocate(Integer.BYTES + length).putInt(dimension);
        rows.forEach(row -> out.putInt(row.length).put(row));
        return out.array();
    }

    static GroupRows fromBytes(byte[] bytes, int maxPoints) {
        GroupRows group = new GroupRows(maxPoints);
        ByteBuffer in = ByteBuffer.wrap(bytes);
        group.dimension = in.getInt();
        while (in.hasRemaining()) {
            group.rows.add(take(in, in.getInt()));
        }
        return group;
    }

    /**
     * By their coordinates and then their labels, so that nothing after this depends on the order in which they came.
     *
     * @param areDoubles as the rows were added
     */
    Sorted sorted(boolean areDoubles) {
        if (rows.stream().anyMatch(row -> row[0] == 0) && rows.stream().anyMatch(row -> row[0] < 0)) {
            throw new InputException("one group has both the labels 0 and -1; labels are 0 and 1, or -1 and 1");
        }
        List<byte[]> ordered = rows.stream()
                .sorted((one, other) -> compare(one, other, areDoubles))
                .toList();
        return new Sorted(
                new Points(Lists.map(ordered, row -> point(row, areDoubles))),
                Labeling.of(size(), i -> ordered.get(i)[0] > 0));
    }

    private static int compare(byte[] one, byte[] other, boolean areDoubles) {
        ByteBuffer left = coordinates(one);
        ByteBuffer right = coordinates(other);
        int order = 0;
        while (order == 0 && left.hasRemaining()) {
            order = areDoubles
                    ? Double.compare(left.getDouble(), right.getDouble())
                    : next(left).compareTo(next(right));
        }
        return order != 0 ? order : Byte.compare(one[0], other[0]);
    }

    private List<Rational> point(byte[] row, boolean areDoubles) {
        ByteBuffer in = coordinates(row);
        if (areDoubles) {
            double[] doubles = new double[dimension];
            in.asDoubleBuffer().get(doubles);
            return new DoubleRow(doubles);
        }
        Rational[] point = new Rational[dimension];
        Arrays.setAll(point, j -> Rational.from(next(in)));
        return List.of(point);
    }

    private static ByteBuffer coordinates(byte[] row) {
        return ByteBuffer.wrap(row).position(1);
    }

    private static BigDecimal next(ByteBuffer in) {
        int scale = in.getShort();
        return new BigDecimal(new BigInteger(take(in, in.get())), scale);
    }

    private static byte[] take(ByteBuffer in, int length) {
        byte[] bytes = new byte[length];
        in.get(bytes);
        return bytes;
    }
}
