package shatter.search;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import shatter.Given;
import shatter.json.JsonObject;
import shatter.number.Rational;
import shatter.proof.Refutation;

class RenumberingTest {
    private static void assertMoved(Refutation refutation, String text) {
        assertThat(Renumbering.of(refutation, List.of(10, 3, 7)).addTo(new JsonObject()))
                .hasToString(Given.json(text));
    }

    @Test
    void aRefutationKeepsItsMeaning() {
        assertMoved(Given.multipliers("4 6"), "{'refutation':{'multipliers':{'3':'3','10':'2'}}}");
        assertMoved(Given.obstacle(0, 2), "{'refutation':{'points':[7,10]}}");
        assertMoved(new Refutation.Support(List.of(0, 1)), "{'support':{'points':[3,10]}}");
        assertMoved(
                new Refutation.Hulls(new TreeMap<>(Map.of(0, Rational.of(4), 1, Rational.of(6)))),
                "{'refutation':{'hulls':{'3':'6','10':'4'}}}");
    }
}
