package shatter.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import shatter.number.Rational;

/**
 * A JSON object to be written, with its keys in the order they were put. Values are null, strings, booleans, Java
 * numbers, {@link Rational}s (written as strings), arrays of ints, and collections, maps and objects of these.
 */
public final class JsonObject {
    private static final JsonFactory FACTORY = new JsonFactory();

    private final Map<String, @Nullable Object> members = new LinkedHashMap<>();

    public static JsonObject of(String key, @Nullable Object value) {
        return new JsonObject().put(key, value);
    }

    /** An optional value is put only if it is there. */
    public JsonObject put(String key, @Nullable Object value) {
        if (value instanceof Optional<?> optional) {
            optional.ifPresent(present -> members.put(key, present));
        } else {
            members.put(key, value);
        }
        return this;
    }

    public JsonObject putIf(boolean present, String key, @Nullable Object value) {
        return present ? put(key, value) : this;
    }

    /** One line of JSON. */
    @Override
    public String toString() {
        return text(this);
    }

    public static String text(@Nullable Object value) {
        StringWriter text = new StringWriter();
        try (JsonGenerator out = FACTORY.createGenerator(text)) {
            write(out, value);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    private static void write(JsonGenerator out, @Nullable Object value) throws IOException {
        if (value == null) {
            out.writeNull();
        } else if (value instanceof Rational number) {
            out.writeString(number.toString());
        } else if (value instanceof JsonObject object) {
            write(out, object.members);
        } else if (value instanceof Map<?, ?> map) {
            out.writeStartObject();
            for (Map.Entry<?, ?> member : map.entrySet()) {
                out.writeFieldName(String.valueOf(member.getKey()));
                write(out, member.getValue());
            }
            out.writeEndObject();
        } else if (value instanceof Collection<?> list) {
            out.writeStartArray();
            for (Object element : list) {
                write(out, element);
            }
            out.writeEndArray();
        } else if (value instanceof int[] numbers) {
            out.writeArray(numbers, 0, numbers.length);
        } else if (value instanceof BigDecimal decimal) {
            out.writeNumber(decimal.toPlainString());
        } else if (value instanceof Number || value instanceof Boolean) {
            out.writeObject(value);
        } else {
            out.writeString(value.toString());
        }
    }
}
