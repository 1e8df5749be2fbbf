package shatter.construct.koiransontag;

import com.google.auto.service.AutoService;
import java.util.ArrayList;
import java.util.List;
import shatter.construct.Arguments;
import shatter.construct.Construction;
import shatter.construct.Parameter;

/** Lemma 2 as a net: point j reads off iterate j. This is the net of Theorem 9 with a single row. */
@AutoService(Construction.class)
public final class LogisticMap extends ProductRnn {
    public LogisticMap() {
        super("logistic-map", "Koiran-Sontag Lemma 2");
    }

    @Override
    public List<Parameter> parameters() {
        List<Parameter> all = new ArrayList<>(List.of(Parameter.integer("n", "iterates")));
        super.parameters().stream().filter(p -> p.fallback().isPresent()).forEach(all::add);
        return all;
    }

    @Override
    Shape shape(Arguments arguments) {
        return new Shape(1, size(arguments, "n"));
    }
}
