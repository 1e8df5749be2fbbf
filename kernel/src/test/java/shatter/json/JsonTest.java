package shatter.json;

import static org.assertj.core.api.Assertions.assertThat;
import static shatter.Given.assertBadInput;
import static shatter.Given.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import shatter.number.Rational;

/** Text is read as what it says, or refused. */
class JsonTest {
    private static Json parse(String text) {
        return Json.parse(json(text));
    }

    private static String read(String text, long bytes) throws IOException {
        try (JsonParser parser = new JsonFactory().createParser(json(text))) {
            parser.nextToken();
            return JsonObject.text(new Json.Tree(parser, bytes).read("keep"::equals));
        }
    }

    @Test
    void anythingButOneWholeUnambiguousValueIsRefused() {
        assertBadInput("no JSON", () -> parse(" "));
        assertBadInput("more text follows", () -> parse("{} {}"));
        assertBadInput("cut short", () -> parse("{'a':['b"));
        assertBadInput("not valid JSON: Duplicate", () -> parse("{'a':1,'a':2}"));
        assertBadInput("not valid JSON at line 2", () -> parse("{\n'a' 1}"));
    }

    @Test
    void aValueOfTheWrongTypeIsNeverTakenForAnother() {
        assertBadInput(
                "a[1].b must be a string",
                () -> parse("{'a':[{'b':''},{'b':1}]}")
                        .get("a")
                        .list(item -> item.get("b").text()));
        assertBadInput("the JSON value must be a list", () -> parse("{}").list(Json::text));
        assertBadInput("must be a list", () -> parse("7").list(1, Json::text));
        assertBadInput("must have 1 element, not 2", () -> parse("[1,2]").list(1, Json::count));
        assertBadInput("must be an object", () -> parse("[]").has("a"));
        assertBadInput("has no key 'a'", () -> parse("{}").get("a"));
        assertBadInput("unknown key 'b'", () -> parse("{'a':1,'b':2}").allowOnly("a"));
        assertBadInput("so that it is exact", () -> parse("0.1").number());
        assertBadInput(
                "a: 'x' is not an exact number",
                () -> parse("{'a':'x'}").get("a").number());
        for (String text : List.of("1.5", "1.0", "-1", "'1'", "null", "true")) {
            assertBadInput("whole number", () -> parse(text).count());
        }
        for (String text : List.of("2147483648", "4294967297", "18446744073709551617")) {
            assertBadInput("at most 2147483647", () -> parse(text).count());
        }
        for (String text : List.of("'false'", "0", "null")) {
            assertBadInput("true or false", () -> parse("{'a':" + text + "}").flag("a", true));
        }
    }

    @Test
    void valuesAreReadAsWritten() {
        assertThat(parse("[0,2147483647]").list(2, Json::count)).containsExactly(0, Integer.MAX_VALUE);
        assertThat(parse("18446744073709551617").bigCount()).hasToString("18446744073709551617");
        Json flags = parse("{'yes':true,'no':false}");
        assertThat(flags.keys()).containsExactly("yes", "no");
        assertThat(List.of(
                        flags.flag("yes", false),
                        flags.flag("no", true),
                        flags.flag("other", true),
                        flags.flag("other", false)))
                .containsExactly(true, false, true, false);
    }

    @Test
    void onlyTheTopObjectsUnwantedKeysAreSkippedWithAllThatTheyHold() throws IOException {
        assertThat(read("{'a':{'keep':1},'keep':[{'a':{'b':2}},null],'b':[{'keep':3}],'c':4}", 10_000))
                .isEqualTo(json("{'keep':[{'a':{'b':2}},null]}"));
        assertThat(read("{'keep':{'a':1}}", 10_000)).isEqualTo(json("{'keep':{'a':1}}"));
    }

    @Test
    void aTreeThatWouldFillTheHeapIsRefusedAndSkippedKeysCostNothing() throws IOException {
        String list = "[" + "0,".repeat(99) + "0]";
        String members =
                IntStream.range(0, 100).mapToObj(i -> "'k" + i + "':0").collect(Collectors.joining(",", "{", "}"));
        assertThat(read("{'skip':" + list + "}", 1_000)).isEqualTo("{}");
        assertThat(read(list, 10_000)).isEqualTo(list);
        assertBadInput("fit in memory", () -> read(list, 5_000));
        assertBadInput("fit in memory", () -> read("{'keep':" + members + "}", 10_000));
    }

    @Test
    void objectsAreWrittenInOrderWithExactNumbersAsStrings() {
        JsonObject object = JsonObject.of("z", Rational.of(-1, 3))
                .put("list", List.of(1, true, "a\"b", JsonObject.of("none", null)))
                .putIf(false, "absent", 1)
                .putIf(true, "plain", new BigDecimal("1E+3"))
                .put("map", Map.of(7, BigInteger.TEN));
        assertThat(object)
                .hasToString(json("{'z':'-1/3','list':[1,true,'a\\'b',{'none':null}],'plain':1000,'map':{'7':10}}"));
    }
}
