package shatter.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import shatter.InputException;

/**
 * Builds one JSON value from the parser's tokens. A tree can take fifty times the memory of its text, so one that would take
 * more than so many bytes is refused on the way.
 */
final class JsonTree {
    /** About the bytes that each part takes. */
    private static final int OBJECT_BYTES = 96;

    private static final int MEMBER_BYTES = 96;
    private static final int VALUE_BYTES = 64;

    private final JsonParser parser;
    private long room;

    JsonTree(JsonParser parser, long bytes) {
        this.parser = parser;
        this.room = bytes;
    }

    /** The value that starts at the parser's token. If it is an object, it keeps only the wanted keys. */
    @Nullable
    Object read(Predicate<String> wanted) throws IOException {
        take(parser.currentToken() == JsonToken.START_OBJECT ? OBJECT_BYTES : VALUE_BYTES);
        return switch (parser.currentToken()) {
            case START_OBJECT -> object(wanted);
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

    private Map<String, @Nullable Object> object(Predicate<String> wanted) throws IOException {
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
