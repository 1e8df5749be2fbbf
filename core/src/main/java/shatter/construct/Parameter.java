package shatter.construct;

import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import shatter.InputException;
import shatter.PublicApi;
import shatter.Text;
import shatter.model.Gate;
import shatter.number.Rational;

/**
 * A {@code key=value} argument that a construction or class takes. Make one with a static method: the constructor is internal,
 * as are all components but the name and the description.
 */
@PublicApi
public record Parameter(
        String name,
        String description,
        UnaryOperator<String> spelling,
        Optional<String> fallback,
        boolean isRequired) {

    /** @param canonical gives each value one spelling, and throws an {@link InputException} for text that is no value */
    public static Parameter of(String name, String description, UnaryOperator<String> canonical) {
        return new Parameter(name, description, canonical, Optional.empty(), true);
    }

    public static Parameter integer(String name, String description) {
        return of(name, description, text -> {
            if (!text.matches("[+-]?[0-9]{1,18}")) {
                throw new InputException(
                        "%s (%s) must be a whole number of up to 18 digits, not %s",
                        name, description, Text.quote(text));
            }
            return Long.toString(Long.parseLong(text));
        });
    }

    public static Parameter rational(String name, String description) {
        return of(name, description, text -> Rational.parse(text).toString());
    }

    /** One of some words. The first is the default. */
    public static Parameter choice(String name, String description, String... words) {
        return of(name, description, text -> {
                    if (!List.of(words).contains(text)) {
                        throw new InputException(
                                "%s must be %s, not %s", name, String.join(" or ", words), Text.quote(text));
                    }
                    return text;
                })
                .orElse(words[0]);
    }

    public static Parameter activation(String description) {
        return of("activation", description, text -> {
            Gate gate = Gate.activation(text);
            return Stream.of("square", "cube")
                    .filter(name -> Gate.activation(name).equals(gate))
                    .findAny()
                    .orElse(gate.toString());
        });
    }

    /** With a default, which is left out of an instance's name. */
    public Parameter orElse(String value) {
        return new Parameter(name, description, spelling, Optional.of(value), false);
    }

    /** With a default, which is spelled out in an instance's name. */
    public Parameter assuming(String value) {
        return new Parameter(name, description, spelling, Optional.of(value), true);
    }

    /** May be left out; see {@link Arguments#has}. */
    public Parameter optional() {
        return new Parameter(name, description, spelling, Optional.empty(), false);
    }

    /** Internal. */
    public String canonical(String text) {
        return spelling.apply(text);
    }
}
