package shatter.sql;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import shatter.InputException;
import shatter.Text;
import shatter.input.sheet.Cells;
import shatter.input.sheet.Sheet;
import shatter.number.Rational;
import shatter.space.Labeling;
import shatter.space.Points;

/** The rows of one group that a task has met so far, in no order. It refuses to grow past the limits. */
final class GroupRows {
    record Sorted(Points points, Labeling labeling) {}

    private static final int MAX_PACKED = 32 << 20;

    private final int maxPoints;
    /**
     * Each is a label, and then for each coordinate its scale, the length of its digits and those digits in binary. That is
     * half the size of text, and Spark holds several copies of a group on its way.
     */
    private final List<byte[]> rows = new ArrayList<>();

    private int dimension;

    /** The size of the rows that are {@linkplain #addPacked packed}, as far as they have come through this object. */
    private long packedBytes;

    GroupRows(int maxPoints) {
        this.maxPoints = maxPoints;
    }

    /** @param label -1, 0 or 1 */
    void add(List<String> cells, int label) {
        makeRoom(1, cells.size());
        byte[][] digits = new byte[dimension][];
        short[] scales = new short[dimension];
        int length = 1;
        for (int j = 0; j < dimension; j++) {
            String cell = cells.get(j);
            if (!Cells.isPlain(cell)) {
                throw new InputException(
                        "a row's features hold %s at index %d; leave such rows out with WHERE or FILTER",
                        cell.isEmpty() ? "null" : Text.printable(cell), j);
            }
            // Spark's numbers have 38 digits at most, and exponents of three.
            BigDecimal number = new BigDecimal(cell);
            digits[j] = number.unscaledValue().toByteArray();
            scales[j] = (short) number.scale();
            length += Short.BYTES + 1 + digits[j].length;
        }
        ByteBuffer row = ByteBuffer.allocate(length).put((byte) label);
        for (int j = 0; j < dimension; j++) {
            row.putShort(scales[j]).put((byte) digits[j].length).put(digits[j]);
        }
        rows.add(row.array());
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

    /** By their coordinates and then their labels, so that nothing after this depends on the order in which they came. */
    Sorted sorted() {
        if (rows.stream().anyMatch(row -> row[0] == 0) && rows.stream().anyMatch(row -> row[0] < 0)) {
            throw new InputException("one group has both the labels 0 and -1; labels are 0 and 1, or -1 and 1");
        }
        List<byte[]> ordered = rows.stream().sorted(GroupRows::compare).toList();
        return new Sorted(
                new Points(ordered.stream().map(this::point).toList()),
                Labeling.of(size(), i -> ordered.get(i)[0] > 0));
    }

    private static int compare(byte[] one, byte[] other) {
        ByteBuffer left = coordinates(one);
        ByteBuffer right = coordinates(other);
        int order = 0;
        while (order == 0 && left.hasRemaining()) {
            order = next(left).compareTo(next(right));
        }
        return order != 0 ? order : Byte.compare(one[0], other[0]);
    }

    private List<Rational> point(byte[] row) {
        ByteBuffer in = coordinates(row);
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
