package shatter.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.io.JsonEOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import shatter.InputException;
import shatter.Text;
import shatter.number.Rational;

/**
 * A JSON value with its place in the document, so that every complaint can say where.
 *
 * @param value null, a string, a number, a boolean, or a list or a map of these
 */
public record Json(@Nullable Object value, String place) {
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();

    public static Json parse(String text) {
        return parse(text, key -> true);
    }

    /** As {@link #parse(String)}, but the top object's other keys are passed over, and take no memory. */
    public static Json parse(String text, Predicate<String> wanted) {
        try (JsonParser parser = FACTORY.createParser(text)) {
            if (parser.nextToken() == null) {
                throw new InputException("there is no JSON");
            }
            Object root = new Tree(parser, Runtime.getRuntime().maxMemory() / 2).read(wanted);
            if (parser.nextToken() != null) {
                throw new InputException("more text follows the JSON value");
            }
            return new Json(root, "");
        } catch (JsonEOFException e) {
            throw new InputException("the JSON is cut short");
        } catch (JsonProcessingException e) {
            String reason = String.valueOf(e.getOriginalMessage())
                    .replaceAll("(?s)\\s*(: enable `|: maybe a |\\(for |\\(start |\n).*", "");
            String where = e.getLocation() == null || text.indexOf('\n') < 0
                    ? ""
                    : " at line " + e.getLocation().getLineNr();
            throw new InputException("not valid JSON%s: %s", where, Text.printable(Text.shorten(reason, 160)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public boolean has(String key) {
        return object().containsKey(key);
    }

    public Json get(String key) {
        Object child = object().get(key);
        if (child == null && !has(key)) {
            throw fault("has no key " + Text.quote(key));
        }
        return new Json(child, place.isEmpty() ? Text.printable(key) : place + "." + Text.printable(key));
    }

    /** The member as it is read, or a default if it is not there. */
    public <T> T get(String key, Function<Json, T> read, T otherwise) {
        return has(key) ? read.apply(get(key)) : otherwise;
    }

    public Optional<Json> find(String key) {
        return has(key) ? Optional.of(get(key)) : Optional.empty();
    }

    public List<String> keys() {
        return object().keySet().stream().map(String::valueOf).toList();
    }

    public void allowOnly(String... known) {
        for (String key : keys()) {
            if (!List.of(known).contains(key)) {
                throw new InputException(
                        "%s has the unknown key %s. %s", name(), Text.quote(key), Text.suggest(key, List.of(known)));
            }
        }
    }

    public <T> List<T> list(Function<Json, T> element) {
        List<?> items = as(List.class, "must be a list");
        List<T> result = new ArrayList<>(items.size());
        for (int i = 0; i < items.size(); i++) {
            result.add(element.apply(new Json(items.get(i), place + "[" + i + "]")));
        }
        return result;
    }

    public <T> List<T> list(int size, Function<Json, T> element) {
        if (value instanceof List<?> items && items.size() != size) {
            throw fault("must have " + Text.count(size, "element") + ", not " + items.size());
        }
        return list(element);
    }

    public List<Json> items() {
        return list(item -> item);
    }

    public String text() {
        return as(String.class, "must be a string");
    }

    public Rational number() {
        if (value instanceof Number) {
            throw fault("must be written as a string, such as \"0.1\" or \"5/16\", so that it is exact");
        }
        String text = text();
        return within(() -> Rational.parse(text));
    }

    public BigInteger bigCount() {
        Object whole = value instanceof Integer small ? BigInteger.valueOf(small) : value;
        if (!(whole instanceof BigInteger count) || count.signum() < 0) {
            throw fault("must be a whole number, 0 or more");
        }
        return count;
    }

    public int count() {
        BigInteger count = bigCount();
        if (count.bitLength() > 31) {
            throw fault("must be at most " + Integer.MAX_VALUE);
        }
        return count.intValue();
    }

    public boolean flag(String key, boolean otherwise) {
        return get(key, member -> member.as(Boolean.class, "must be true or false"), otherwise);
    }

    /** Adds this value's place to any complaint about what is made from it. */
    public <T> T within(Supplier<T> make) {
        try {
            return make.get();
        } catch (InputException e) {
            throw new InputException("%s: %s", name(), e.getMessage());
        }
    }

    public InputException fault(String problem) {
        return new InputException("%s %s", name(), problem);
    }

    private String name() {
        return place.isEmpty() ? "the JSON value" : Text.shorten(place, 120);
    }

    private Map<?, ?> object() {
        return as(Map.class, "must be an object");
    }

    private <T> T as(Class<T> type, String problem) {
        if (value == null || !type.isInstance(value)) {
            throw fault(problem);
        }
        return type.cast(value);
    }

    /**
     * Builds one JSON value from the parser's tokens. A tree can take fifty times the memory of its text, so one that would take
     * more than so many bytes is refused on the way.
     */
    static final class Tree {
        /** About the bytes that each part takes. */
        private static final int OBJECT_BYTES = 96;

        private static final int MEMBER_BYTES = 96;
        private static final int VALUE_BYTES = 64;

        private final JsonParser parser;
        private long room;

        Tree(JsonParser parser, long bytes) {
            this.parser = parser;
            this.room = bytes;
        }

        /** The value that starts at the parser's token. If it is an object, it keeps only the wanted keys. */
        @Nullable
        Object read(Predicate<String> wanted) throws IOException {
            take(parser.currentToken() == JsonToken.START_OBJECT ? OBJECT_BYTES : VALUE_BYTES);
            return switch (parser.currentToken()) {
                case START_OBJECT -> members(wanted);
                case START_ARRAY -> {
                    List<@Nullable Object> array = new ArrayList<>();
                    while (parser.nextToken() != JsonToken.END_ARRAY) {
                        array.add(read(key -> true));
                    }
                    yield array;
                }
                case VALUE_STRING -> parser.getText();
                case VALUE_NUMBER_INT ->
                    parser.getNumberType() == JsonParser.NumberType.INT
                            ? Integer.valueOf(parser.getIntValue())
                            : parser.getBigIntegerValue();
                case VALUE_NUMBER_FLOAT -> parser.getDoubleValue();
                case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
                default -> null;
            };
        }

        private Map<String, @Nullable Object> members(Predicate<String> wanted) throws IOException {
            Map<String, @Nullable Object> object = new LinkedHashMap<>();
            while (parser.nextToken() != JsonToken.END_OBJECT) {
                String key = parser.currentName();
                parser.nextToken();
                if (wanted.test(key)) {
                    take(MEMBER_BYTES);
                    object.put(key, read(any -> true));
                } else {
                    parser.skipChildren();
                }
            }
            return object;
        }

        private void take(int bytes) {
            room -= bytes;
            if (room < 0) {
                throw new InputException("the JSON holds more values than fit in memory; raise --driver-memory");
            }
        }
    }
}
