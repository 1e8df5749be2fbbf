package shatter.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;

/** Splices the text of a well-formed JSON object, whose values may be too large to build for that. */
public final class JsonText {
    private static final JsonFactory FACTORY = new JsonFactory();

    private JsonText() {}

    /** The object with each element of a member changed. It stays as it is unless that member is a list. */
    public static String withElements(String object, String key, UnaryOperator<String> change) {
        try (JsonParser parser = FACTORY.createParser(object)) {
            parser.nextToken();
            while (parser.nextToken() == JsonToken.FIELD_NAME && !key.equals(parser.currentName())) {
                parser.nextToken();
                parser.skipChildren();
            }
            if (parser.nextToken() != JsonToken.START_ARRAY) {
                return object;
            }
            String before = object.substring(0, start(parser));
            StringJoiner list = new StringJoiner(",", before + "[", "");
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                list.add(change.apply(value(parser, object)));
            }
            return list + object.substring(start(parser));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static int start(JsonParser parser) {
        return Math.toIntExact(parser.currentTokenLocation().getCharOffset());
    }

    private static String value(JsonParser parser, String object) throws IOException {
        if (parser.currentToken().isScalarValue()) {
            return parser.currentToken() == JsonToken.VALUE_STRING
                    ? JsonObject.text(parser.getText())
                    : parser.getText();
        }
        int from = start(parser);
        return object.substring(from, start(parser.skipChildren()) + 1);
    }
}
