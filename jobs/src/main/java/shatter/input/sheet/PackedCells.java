package shatter.input.sheet;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** A growing list of cells, in which a binary number takes nine bytes and becomes text only when it is asked for. */
public final class PackedCells extends AbstractList<String> {
    /** What the 64 bits of a cell stand for. */
    enum Kind {
        WHOLE,
        UNSIGNED,
        HALF,
        FLOAT,
        DOUBLE,
        /** A place among the texts. */
        TEXT;

        String text(long bits) {
            return switch (this) {
                case WHOLE, TEXT -> Long.toString(bits);
                case UNSIGNED -> Long.toUnsignedString(bits);
                case HALF -> Floats.shortestHalf((short) bits);
                case FLOAT -> Floats.shortest(Float.intBitsToFloat((int) bits));
                case DOUBLE -> Floats.shortest(Double.longBitsToDouble(bits));
            };
        }

        double nearest(long bits) {
            if (this == DOUBLE) {
                return Double.longBitsToDouble(bits);
            }
            if (this == FLOAT) {
                return Floats.widened(Float.intBitsToFloat((int) bits));
            }
            boolean isWhole = this == WHOLE || (this == UNSIGNED && bits >= 0);
            return isWhole && bits > -(1L << 53) && bits < 1L << 53 ? (double) bits : Double.NaN;
        }
    }

    /** Cells that lie elsewhere, and know their numbers as these do. */
    abstract static class View extends AbstractList<String> {
        private final int size;

        View(int size) {
            this.size = size;
        }

        abstract double nearest(int index);

        @Override
        public int size() {
            return size;
        }
    }

    private static final Kind[] KINDS = Kind.values();

    private final List<String> texts = new ArrayList<>(0);
    private byte[] kinds;
    private long[] bits;
    private int size;

    /** @param capacity how many cells there will be, as far as that is known */
    PackedCells(int capacity) {
        kinds = new byte[capacity];
        bits = new long[capacity];
    }

    /** The double whose shortest decimal a cell of any list is, if that is known without its text, and else NaN. */
    public static double nearest(List<String> cells, int index) {
        if (cells instanceof PackedCells packed) {
            return KINDS[packed.kinds[index]].nearest(packed.bits[index]);
        }
        return cells instanceof View view ? view.nearest(index) : Double.NaN;
    }

    void addText(String value) {
        append(Kind.TEXT, texts.size());
        texts.add(value);
    }

    @SuppressWarnings("EnumOrdinal") // A reference would take four bytes.
    void append(Kind kind, long value) {
        if (size == bits.length) {
            kinds = Arrays.copyOf(kinds, 2 * size + 1);
            bits = Arrays.copyOf(bits, kinds.length);
        }
        kinds[size] = (byte) kind.ordinal();
        bits[size++] = value;
    }

    @Override
    public String get(int index) {
        Kind kind = KINDS[kinds[Objects.checkIndex(index, size)]];
        return kind == Kind.TEXT ? texts.get((int) bits[index]) : kind.text(bits[index]);
    }

    @Override
    public int size() {
        return size;
    }
}
