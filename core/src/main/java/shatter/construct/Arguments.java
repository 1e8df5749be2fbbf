package shatter.construct;

import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import shatter.InputException;
import shatter.PublicApi;
import shatter.Text;
import shatter.number.Rational;

/** The values given for some parameters. Each getter throws an {@link InputException} that says what is allowed. */
@PublicApi
public final class Arguments {
    private final String owner;
    private final List<Parameter> parameters;
    private final Map<String, String> values = new LinkedHashMap<>();

    /** Internal. */
    public Arguments(String owner, List<Parameter> parameters, Map<String, String> given) {
        this.owner = owner;
        this.parameters = parameters;
        given.keySet().forEach(this::parameter);
        for (Parameter parameter : parameters) {
            Optional<String> value = Optional.ofNullable(given.get(parameter.name()))
                    .or(parameter::fallback)
                    .map(parameter::canonical);
            if (parameter.isRequired() || (value.isPresent() && !value.equals(parameter.fallback()))) {
                values.put(parameter.name(), value.orElseThrow(() -> missing(parameter)));
            }
        }
    }

    private Parameter parameter(String name) {
        List<String> names = parameters.stream().map(Parameter::name).toList();
        if (!names.contains(name)) {
            throw new InputException(
                    "%s has no parameter %s. It takes %s.",
                    owner, Text.quote(name), names.isEmpty() ? "none" : String.join(", ", names));
        }
        return parameters.get(names.indexOf(name));
    }

    private InputException missing(Parameter parameter) {
        return new InputException("%s needs %s= (%s)", owner, parameter.name(), parameter.description());
    }

    /** Whether a value other than the default was given. */
    public boolean has(String name) {
        return values.containsKey(name);
    }

    public String text(String name) {
        Parameter parameter = parameter(name);
        return Optional.ofNullable(values.get(name)).or(parameter::fallback).orElseThrow(() -> missing(parameter));
    }

    public int integer(String name, int least, int most) {
        long value = Long.parseLong(text(name));
        if (value < least || value > most) {
            throw new InputException("%s needs %s from %,d to %,d, not %d", owner, name, least, most, value);
        }
        return (int) value;
    }

    public Rational rational(String name) {
        return Rational.parse(text(name));
    }

    public boolean flag(String name) {
        return text(name).equals("true");
    }

    /** The same arguments with one more value. */
    public Arguments with(String name, String value) {
        Map<String, String> more = new HashMap<>(values);
        more.put(name, value);
        return new Arguments(owner, parameters, more);
    }

    /** Internal. The values that name an instance, in the order of the parameters. */
    public Map<String, String> values() {
        return Collections.unmodifiableMap(values);
    }
}
