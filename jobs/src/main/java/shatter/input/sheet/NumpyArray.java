package shatter.input.sheet;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import shatter.InputException;
import shatter.Lists;
import shatter.Text;
import shatter.json.Json;
import shatter.search.HeapRoom;
import shatter.space.LazyList;

/**
 * One array in NumPy's .npy format: a vector, a matrix with a point in each row, a stack of such matrices, or a vector of records.
 * Only the rows that are asked for are held, and none before a cell is.
 */
final class NumpyArray {
    static final String MAGIC = "\u0093NUMPY";

    /** Where Python's literals differ from JSON: strings, truth values, tuples, last commas, and Python 2's 4L and u'x'. */
    private static final Pattern PYTHON =
            Pattern.compile("u?(['\"])((?:\\\\.|(?!\\1).)*+)\\1|True|False|[()L]|,(?=\\s*+[)}\\]])");

    private static final int MAX_HEADER = 1 << 24;

    /**
     * One of a record. One with no name is padding.
     *
     * @param shape empty for a single value
     */
    private record Field(String name, NumpyType type, List<Integer> shape) {
        static Field of(List<Json> parts) {
            List<Integer> shape = parts.size() > 2 ? parts.get(2).list(Json::count) : List.of();
            if (parts.size() < 2
                    || !(parts.get(0).value() instanceof String name
                            && parts.get(1).value() instanceof String type)
                    || shape.size() > 1) {
                throw new InputException("its records are nested; save the numbers as a matrix");
            }
            return new Field(name, NumpyType.of(type), shape);
        }

        long bytes() {
            return type.size() * (shape.isEmpty() ? 1L : shape.get(0));
        }

        /** Its column, in rows that lie one after another. */
        Column column(Column.Name own, int rows, Supplier<byte[]> data, int offset, int rowBytes) {
            Memo<ByteBuffer> buffer =
                    new Memo<>(() -> ByteBuffer.wrap(data.get()).order(type.order()));
            if (shape.isEmpty()) {
                return new Column.Plain(own, type.type(), type.cells(buffer, rows, offset, rowBytes));
            }
            int width = shape.get(0);
            return new Column.Vector(
                    own,
                    type.type(),
                    () -> new LazyList<>(rows, i -> type.cells(buffer, width, offset + i * rowBytes, type.size())));
        }
    }

    private final Bytes source;
    private final int start;
    /** The name of its dtype. Empty for records. */
    private final String description;
    /** Of each field of a record: its name, its dtype and perhaps its shape. */
    private final List<List<Json>> fields;

    private final boolean byColumn;
    private final List<Long> shape;

    private boolean floats;

    NumpyArray(Bytes source) {
        this.source = source;
        byte[] lead = source.peek(in -> in.readNBytes(12));
        if (lead.length < 12 || !new String(lead, 0, MAGIC.length(), ISO_8859_1).equals(MAGIC)) {
            throw new InputException("it is no NumPy array");
        }
        ByteBuffer buffer = ByteBuffer.wrap(lead).order(ByteOrder.LITTLE_ENDIAN);
        int version = lead[6];
        int from = version == 1 ? 10 : 12;
        int length = version == 1 ? Short.toUnsignedInt(buffer.getShort(8)) : buffer.getInt(8);
        start = from + length;
        byte[] bytes = length < 0 || length > MAX_HEADER ? lead : source.peek(in -> in.readNBytes(start));
        try {
            String literal = length < 0 || length > bytes.length - from
                    ? ""
                    : new String(bytes, from, length, version < 3 ? ISO_8859_1 : UTF_8);
            Json header = Json.parse(PYTHON.matcher(literal).replaceAll(NumpyArray::asJson));
            header.allowOnly("descr", "fortran_order", "shape");
            Json type = header.get("descr");
            description = type.value() instanceof String name ? name : "";
            fields = description.isEmpty() ? type.list(field -> field.list(part -> part)) : List.of();
            byColumn = header.flag("fortran_order", false);
            shape = header.get("shape").list(size -> (long) size.count());
        } catch (InputException e) {
            throw new InputException("its NumPy header is damaged");
        }
    }

    private static String asJson(MatchResult python) {
        String text = python.group(2);
        return text != null
                ? Matcher.quoteReplacement('"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"')
                : switch (python.group()) {
                    case "(" -> "[";
                    case ")" -> "]";
                    case ",", "L" -> "";
                    default -> python.group().toLowerCase(Locale.ROOT);
                };
    }

    /** The length of the first axis, or 0 for a lone number. */
    long length() {
        return shape.isEmpty() ? 0 : shape.get(0);
    }

    /** Whether it has three axes: groups, the rows of each, and their coordinates. */
    boolean isStack() {
        return shape.size() == 3 && !description.isEmpty();
    }

    /** The rows that each entry of the first axis has. */
    int depth() {
        return isStack() ? shape.get(1).intValue() : 1;
    }

    private long width() {
        return shape.size() > 1 ? shape.get(shape.size() - 1) : 1;
    }

    /** Whether a stack may as well be of square images, or of vectors with one channel. */
    boolean mayBeImages() {
        return isStack() && (depth() == width() || width() == 1);
    }

    String shape() {
        return shape.toString().replace('[', '(').replace(']', ')');
    }

    boolean isMatrix() {
        return shape.size() == 2;
    }

    /** Whether it is one number, word or date. One pickled object is not, since it may be a whole sparse matrix. */
    boolean isSingle() {
        return shape.stream().allMatch(size -> size == 1) && description.matches(".?[biufUSM][0-9].*");
    }

    boolean isWords() {
        return shape.size() == 1 && description.matches(".?[US][0-9]+");
    }

    /** Whether the columns that were taken hold floating-point numbers. */
    boolean hasFloats() {
        return floats;
    }

    /** Some rows as a whole sheet has them: a matrix's columns are numbered, and the fields of records are named. */
    List<Column> columns(int[] rows, boolean stacked) {
        Column whole = column("", rows, stacked);
        if (whole instanceof Column.Vector matrix) {
            List<Column.Plain> elements = matrix.elements(Sheet.numberedRows(rows));
            return Lists.of(
                    elements.size(),
                    j -> new Column.Plain(
                            Column.Name.at(j, ""),
                            matrix.type(),
                            elements.get(j).source()));
        }
        return whole instanceof Column.Struct records ? records.fields() : List.of(whole);
    }

    /**
     * Some rows as one column among others.
     *
     * @param stacked whether a stack is read, with its rows counted group by group
     */
    Column column(String name, int[] rows, boolean stacked) {
        if (shape.isEmpty() || (shape.size() > (description.isEmpty() ? 1 : 2) && !(stacked && isStack()))) {
            throw new InputException(
                    "it has the shape %s, and points need one row each; reshape it to (points, coordinates)", shape());
        }
        long width = width();
        Sheet.requireSize(0, width, 0);
        if (length() * depth() * width == 0) {
            throw new InputException("it has no points");
        }
        if (description.isEmpty()) {
            return records(name, rows);
        }
        Field only = new Field(name, NumpyType.of(description), shape.size() > 1 ? List.of((int) width) : List.of());
        floats |= only.type.isFloat();
        return only.column(Column.Name.at(0, name), rows.length, loaded(rows, only.bytes()), 0, (int) only.bytes());
    }

    private Column records(String name, int[] rows) {
        List<Field> all = Lists.map(fields, Field::of);
        long rowBytes = all.stream().mapToLong(Field::bytes).sum();
        Supplier<byte[]> data = loaded(rows, rowBytes);
        List<Column> columns = new ArrayList<>();
        int offset = 0;
        for (Field field : all) {
            Column.Name own = Column.Name.of((name.isEmpty() ? "" : name + ".") + field.name);
            try {
                if (!field.name.isEmpty()) {
                    floats |= field.type.isFloat();
                    columns.add(field.column(own, rows.length, data, offset, (int) rowBytes));
                }
            } catch (InputException e) {
                columns.add(new Column.Unreadable(own, "cannot be read: " + e.getMessage()));
            }
            offset += (int) field.bytes();
        }
        return new Column.Struct(Column.Name.at(0, name), columns);
    }

    /** More data than the shape needs would be a second array, as repeated calls of np.save on one file leave it. */
    private Supplier<byte[]> loaded(int[] rows, long rowBytes) {
        BigInteger promised = BigInteger.valueOf(length() * depth()).multiply(BigInteger.valueOf(rowBytes));
        if (!promised.equals(BigInteger.valueOf(source.length() - start))) {
            throw new InputException(
                    "its header promises %,d bytes of data, but %,d follow", promised, source.length() - start);
        }
        return new Memo<>(() -> {
            long bytes = rows.length * rowBytes;
            if (bytes > Integer.MAX_VALUE - 8) {
                throw new InputException(
                        "%s of it take more than 2 GB, which is the limit", Text.count(rows.length, "row"));
            }
            HeapRoom.require(2 * bytes, "so many rows");
            return source.scan(in -> gather(in, rows, (int) rowBytes));
        });
    }

    /**
     * Reads some rows in one pass forwards, so that a compressed file is no different. In Fortran's order the first axis runs
     * fastest, and each column is a run of its own.
     *
     * @param rows may repeat
     */
    private byte[] gather(InputStream in, int[] rows, int rowBytes) throws IOException {
        int runs = byColumn ? (int) width() : 1;
        int piece = rowBytes / runs;
        long[] inStoredOrder = IntStream.range(0, rows.length)
                .mapToLong(i -> (byColumn ? rows[i] / depth() + rows[i] % depth() * length() : rows[i]) << 32 | i)
                .sorted()
                .toArray();
        byte[] data = new byte[rows.length * rowBytes];
        long at = 0;
        int last = 0;
        for (int run = 0; run < runs; run++) {
            for (long row : inStoredOrder) {
                long from = start + (run * length() * depth() + (row >> 32)) * piece;
                int to = (int) row * rowBytes + run * piece;
                if (from < at) {
                    System.arraycopy(data, last, data, to, piece);
                } else {
                    in.skipNBytes(from - at);
                    if (in.readNBytes(data, to, piece) < piece) {
                        throw new EOFException("it ends too soon");
                    }
                    at = from + piece;
                    last = to;
                }
            }
        }
        return data;
    }
}
