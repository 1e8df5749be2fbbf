package shatter.input.sheet;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import shatter.InputException;
import shatter.Text;
import shatter.input.sheet.PackedCells.Kind;
import shatter.space.LazyList;

/**
 * A dtype of NumPy, such as {@code <f4}.
 *
 * @param size in bytes
 */
record NumpyType(String name, ByteOrder order, char letter, int size) {
    private static final Pattern FORM = Pattern.compile("([<>|=]?)([a-zA-Z])([0-9]{1,6})(\\[\\w+])?");

    static NumpyType of(String name) {
        Matcher form = FORM.matcher(name);
        if (!form.matches()) {
            throw unsupported(name);
        }
        char letter = form.group(2).charAt(0);
        ByteOrder order = form.group(1).equals(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
        return new NumpyType(name, order, letter, Integer.parseInt(form.group(3)) * (letter == 'U' ? 4 : 1));
    }

    boolean isFloat() {
        return letter == 'f';
    }

    private boolean isText() {
        return letter == 'U' || letter == 'S';
    }

    /** It refuses a dtype whose cells cannot be read. */
    Column.Type type() {
        return isText()
                ? Column.Type.TEXT
                : switch (letter + "" + size) {
                    case "b1", "i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "f8" -> Column.Type.NUMBER;
                    case "f2" -> Column.Type.FLOAT16;
                    case "f4" -> Column.Type.FLOAT32;
                    case "M8" -> Column.Type.OTHER;
                    default -> throw unsupported(name);
                };
    }

    /** So many values, from one byte on and so many bytes apart. The data are not asked for until one is. */
    List<String> cells(Supplier<ByteBuffer> data, int count, int start, int stride) {
        if (isText()) {
            Charset charset =
                    letter == 'S' ? UTF_8 : Charset.forName(order == ByteOrder.BIG_ENDIAN ? "UTF-32BE" : "UTF-32LE");
            return new LazyList<>(
                    count,
                    i -> Cells.clean(charset.decode(data.get().slice(start + i * stride, size))
                            .toString()
                            .replace("\0", "")));
        }
        Kind whole = letter == 'u' ? Kind.UNSIGNED : Kind.WHOLE;
        Kind kind = !isFloat() ? whole : size == 2 ? Kind.HALF : size == 4 ? Kind.FLOAT : Kind.DOUBLE;
        return new PackedCells.View(count) {
            @Override
            public String get(int index) {
                return kind.text(bits(data.get(), start + Objects.checkIndex(index, count) * stride));
            }

            @Override
            double nearest(int index) {
                return kind.nearest(bits(data.get(), start + index * stride));
            }
        };
    }

    private long bits(ByteBuffer data, int at) {
        long signed = switch (size) {
            case 1 -> letter == 'b' && data.get(at) != 0 ? 1 : data.get(at);
            case 2 -> data.getShort(at);
            case 4 -> data.getInt(at);
            default -> data.getLong(at);
        };
        return letter == 'u' ? signed & (-1L >>> (Long.SIZE - Byte.SIZE * size)) : signed;
    }

    private static InputException unsupported(String dtype) {
        String unnamed =
                dtype.matches(".?V[12]") ? ", which is how NumPy saves bfloat16 and float8 without naming them" : "";
        String other = dtype.contains("c") ? "complex numbers" : "values of the dtype " + Text.quote(dtype) + unnamed;
        return new InputException(
                "it holds %s; save real numbers, as astype(float) gives them",
                dtype.contains("O") ? "pickled Python objects" : other);
    }
}
