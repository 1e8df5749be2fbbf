package shatter.construct;

import java.util.List;
import shatter.bound.Bound;

/** One of our own constructions, which states its name, source and parameters at once. */
public abstract class Theorem implements Construction {
    private final String name;
    private final String source;
    private final List<Parameter> parameters;

    protected Theorem(String name, String source, List<Parameter> parameters) {
        this.name = name;
        this.source = source;
        this.parameters = parameters;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public String source() {
        return source;
    }

    @Override
    public List<Parameter> parameters() {
        return parameters;
    }

    /** The earlier lower bounds for the same class and sizes, where its paper compares it with them. */
    public List<Bound> earlierBounds(Arguments arguments) {
        return List.of();
    }
}
