package shatter.model;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import shatter.InputException;
import shatter.Lists;
import shatter.Text;
import shatter.json.Json;
import shatter.json.JsonObject;
import shatter.number.Algebra;
import shatter.number.Rational;
import shatter.space.Points;
import shatter.space.Positions;

/**
 * An OR of up to {@code terms} ANDs of unnegated variables, each of at most {@code width} variables if that is given.
 * An empty term is true, and no terms is false.
 *
 * <p>A witness lists, for each term and each variable, 1 if the term has the variable and 0 if not.
 */
public record MonotoneDnf(int terms, OptionalInt width) implements Model {
    static final List<ModelForm> FORMS = List.of(new ModelForm(
            "monotone-dnf",
            List.of("terms", "width"),
            json -> new MonotoneDnf(
                    json.get("terms").count(),
                    json.has("width") ? OptionalInt.of(json.get("width").count()) : OptionalInt.empty())));

    /** Limit on terms times variables of a formula that is read, since it is held as a flag for each. */
    private static final long MAX_FLAGS = 1_000_000;

    @Override
    public void requireDefinedOn(Points points) {
        for (int i = 0; i < points.size(); i++) {
            if (!points.get(i).stream().allMatch(MonotoneDnf::isBit)) {
                throw new InputException("monotone DNF needs coordinates 0 and 1, and point %d has another", i);
            }
        }
    }

    private static boolean isBit(Rational value) {
        return value.signum() == 0 || value.equals(Rational.ONE);
    }

    @Override
    public List<Restriction> restrictions(int parameters, int dimension) {
        int widest = width.orElse(dimension);
        Predicate<List<Rational>> fits = term ->
                term.stream().allMatch(MonotoneDnf::isBit) && Collections.frequency(term, Rational.ONE) <= widest;
        String violation = "a term is not a set of at most " + Text.count(widest, "variable");
        return Lists.map(
                Lists.split(Positions.upTo(parameters), dimension),
                slots -> new Restriction(slots, fits, violation, false));
    }

    /** The number of terms that hold. */
    @Override
    public <T> List<T> outputs(Algebra<T> algebra, List<T> parameters, Points points) {
        T zero = algebra.constant(Rational.ZERO);
        T one = algebra.constant(Rational.ONE);
        return Lists.map(points.rows(), point -> {
            List<T> holding = new ArrayList<>();
            for (int slot = 0; slot < parameters.size(); slot += point.size()) {
                List<T> unmet = new ArrayList<>();
                for (int j = 0; j < point.size(); j++) {
                    if (point.get(j).signum() == 0) {
                        unmet.add(parameters.get(slot + j));
                    }
                }
                holding.add(algebra.select(algebra.sum(unmet), zero, one));
            }
            return algebra.sum(holding);
        });
    }

    @Override
    public JsonObject json() {
        return JsonObject.of("kind", "monotone-dnf")
                .put("terms", terms)
                .putIf(width.isPresent(), "width", width.orElse(0));
    }

    @Override
    public Layout layout(int dimension) {
        Layout term = new Layout(
                dimension,
                json -> flags(json, dimension),
                flags -> Lists.where(dimension, j -> flags.get(j).signum() != 0));
        return Layout.OBJECT.with("terms", term.upTo(terms));
    }

    @Override
    public Witness readWitness(Json json, int variables) {
        if ((long) json.get("terms").items().size() * variables > MAX_FLAGS) {
            throw json.get("terms").fault("is too large: the limit on terms times variables is " + MAX_FLAGS);
        }
        return Model.super.readWitness(json, variables);
    }

    private static List<Rational> flags(Json term, int variables) {
        List<Rational> flags = new ArrayList<>(Collections.nCopies(variables, Rational.ZERO));
        for (int variable : term.list(Json::count)) {
            if (variable >= variables) {
                throw term.fault("names variable " + variable + ", but there are " + variables + ", from 0");
            }
            flags.set(variable, Rational.ONE);
        }
        return flags;
    }

    /** A monotone function that is 1 at a point is 1 at every point above it. */
    @Override
    public boolean isObstacle(List<List<Rational>> ones, List<List<Rational>> zeros) {
        return ones.size() == 1
                && zeros.size() == 1
                && IntStream.range(0, ones.get(0).size())
                        .allMatch(j -> ones.get(0).get(j).compareTo(zeros.get(0).get(j)) <= 0);
    }
}
