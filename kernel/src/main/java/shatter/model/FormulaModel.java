package shatter.model;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import shatter.InputException;
import shatter.Lists;
import shatter.Text;
import shatter.json.Json;
import shatter.json.JsonObject;
import shatter.number.Algebra;
import shatter.number.Curve;
import shatter.number.Rational;
import shatter.space.Points;

/**
 * A class that is given as data: some values, each defined from the inputs, the parameters and the values before it, and an output.
 * The label is 1 where the output is positive, and otherwise 0. A witness lists the parameters in their order.
 *
 * <p>Every definition and every operand is worked out, whether the output needs it or not. An arithmetic throws where a value may be
 * undefined, so no choice and no factor 0 can hide one.
 */
public record FormulaModel(int inputs, List<String> parameters, List<FormulaModel.Definition> definitions, Term output)
        implements Model {
    public static final int MAX_NODES = 10_000;
    public static final int MAX_PARAMETERS = 500;
    public static final int MAX_INPUTS = 10_000;
    public static final int MAX_POWER = 1000;

    private static final Pattern NAME = Pattern.compile("[A-Za-z_][A-Za-z0-9_.]{0,63}");

    static final List<ModelForm> FORMS = List.of(new ModelForm(
            "formula",
            List.of("inputs", "parameters", "define", "output"),
            json -> new FormulaModel(
                    json.get("inputs").count(),
                    json.get("parameters").list(Json::text),
                    json.get("define", all -> all.list(Definition::read), List.of()),
                    Term.read(json.get("output")))));

    public record Definition(String name, Term term) {
        private static Definition read(Json json) {
            List<Json> pair = json.list(2, part -> part);
            return new Definition(pair.get(0).text(), Term.read(pair.get(1)));
        }
    }

    public FormulaModel {
        parameters = List.copyOf(parameters);
        definitions = List.copyOf(definitions);
        require(inputs <= MAX_INPUTS, "has more than %,d inputs, which is the limit", MAX_INPUTS);
        require(parameters.size() <= MAX_PARAMETERS, "has more than %d parameters, which is the limit", MAX_PARAMETERS);
        Set<String> names = new HashSet<>();
        Lists.concat(parameters, inputNames(inputs)).forEach(name -> declare(name, names));
        int nodes = 0;
        for (Definition definition : definitions) {
            nodes = admit(definition.term, names, 1, nodes);
            declare(definition.name, names);
        }
        admit(output, names, 1, nodes);
    }

    private static void require(boolean holds, String fault, Object detail) {
        if (!holds) {
            throw new InputException("the formula %s", fault.formatted(detail));
        }
    }

    private static void declare(String name, Set<String> names) {
        require(NAME.matcher(name).matches(), "has %s, which is no name", Text.quote(name));
        require(names.add(name), "gives %s two meanings", Text.quote(name));
    }

    /** Returns the nodes so far, with those of this tree. */
    private static int admit(Term term, Set<String> names, int depth, int before) {
        require(depth <= Term.MAX_DEPTH, "is nested more than %d deep, which is the limit", Term.MAX_DEPTH);
        require(before < MAX_NODES, "has more than %,d nodes, which is the limit", MAX_NODES);
        int nodes = before + 1;
        if (term instanceof Term.Name name) {
            require(names.contains(name.text()), "uses %s, which has no value there", Text.quote(name.text()));
        } else if (term instanceof Term.Call call) {
            List<Term> operands = call.operands();
            require(call.operator().takes(operands.size()), "gives %s too few or many operands", call.operator());
            require(
                    call.operator() != Term.Operator.POWER || isPower(operands.get(1)),
                    "has a power that is no whole constant from -%1$,d to %1$,d",
                    MAX_POWER);
            for (Term operand : operands) {
                nodes = admit(operand, names, depth + 1, nodes);
            }
        }
        return nodes;
    }

    private static boolean isPower(Term term) {
        return term instanceof Term.Constant power
                && power.value().isInteger()
                && power.value().abs().compareTo(Rational.of(MAX_POWER)) <= 0;
    }

    @Override
    public Optional<FormulaModel> formula() {
        return Optional.of(this);
    }

    @Override
    public void requireDefinedOn(Points points) {
        require(points.dimension() == inputs, "is for points of %s", Text.count(inputs, "coordinate"));
    }

    @Override
    public <T> List<T> outputs(Algebra<T> algebra, List<T> parameters, Points points) {
        return Lists.map(points.rows(), function(algebra, parameters).compose(algebra::constants));
    }

    /** The output at one point. */
    public <T> T at(Algebra<T> algebra, List<T> weights, List<T> point) {
        return function(algebra, weights).apply(point);
    }

    /** No name is read before it is given its value, so what the last point left is never seen. */
    private <T> Function<List<T>, T> function(Algebra<T> algebra, List<T> weights) {
        Map<String, T> values = byName(weights);
        List<String> names = inputNames(inputs);
        return point -> {
            for (int j = 0; j < inputs; j++) {
                values.put(names.get(j), point.get(j));
            }
            definitions.forEach(definition -> values.put(definition.name, value(algebra, definition.term, values)));
            return value(algebra, output, values);
        };
    }

    private static List<String> inputNames(int inputs) {
        return Lists.of(inputs, j -> "x" + (j + 1));
    }

    private <T> Map<String, T> byName(List<T> weights) {
        Map<String, T> named = new LinkedHashMap<>();
        for (int slot = 0; slot < parameters.size(); slot++) {
            named.put(parameters.get(slot), weights.get(slot));
        }
        return named;
    }

    private static <T> T value(Algebra<T> algebra, Term term, Map<String, T> values) {
        if (!(term instanceof Term.Call call)) {
            return term instanceof Term.Constant constant
                    ? algebra.constant(constant.value())
                    : requireNonNull(values.get(((Term.Name) term).text()));
        }
        List<T> all = new ArrayList<>(call.operands().size());
        for (Term operand : call.operands()) {
            all.add(value(algebra, operand, values));
        }
        T x = all.get(0);
        return switch (call.operator()) {
            case SUM -> algebra.sum(all);
            case PRODUCT -> all.stream().reduce(algebra::multiply).orElseThrow();
            case NEGATIVE -> algebra.negate(x);
            case QUOTIENT -> algebra.divide(x, all.get(1));
            case POWER ->
                power(
                        algebra,
                        x,
                        ((Term.Constant) call.operands().get(1)).value().floor().intValueExact());
            case MIN -> all.stream().reduce(algebra::min).orElseThrow();
            case MAX -> all.stream().reduce(algebra::max).orElseThrow();
            case ABS -> algebra.abs(x);
            case THRESHOLD -> Activations.apply(algebra, Gate.THRESHOLD, x);
            case RELU -> algebra.relu(x);
            case EXP, LOG, SIN, COS, LOGISTIC, TANH, SOFTPLUS ->
                algebra.apply(Curve.valueOf(call.operator().name()), x);
        };
    }

    private static <T> T power(Algebra<T> algebra, T base, int power) {
        if (power <= 0) {
            T one = algebra.constant(Rational.ONE);
            return power == 0 ? one : algebra.divide(one, power(algebra, base, -power));
        }
        if (power == 1) {
            return base;
        }
        T half = power(algebra, base, power / 2);
        T square = algebra.multiply(half, half);
        return power % 2 == 0 ? square : algebra.multiply(square, base);
    }

    @Override
    public JsonObject json() {
        List<List<Object>> define = Lists.map(definitions, each -> List.of(each.name, Term.json(each.term)));
        return JsonObject.of("kind", "formula")
                .put("inputs", inputs)
                .put("parameters", parameters)
                .putIf(!define.isEmpty(), "define", define)
                .put("output", Term.json(output));
    }

    @Override
    public int format() {
        return 3;
    }

    @Override
    public Layout layout(int dimension) {
        return Layout.OBJECT.with("parameters", new Layout(parameters.size(), this::readByName, this::byName));
    }

    private List<Rational> readByName(Json given) {
        given.allowOnly(parameters.toArray(String[]::new));
        return Lists.map(parameters, name -> given.get(name).number());
    }
}
