package shatter.catalog;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shatter.InputException;
import shatter.Text;
import shatter.bound.Bound;
import shatter.construct.Arguments;
import shatter.construct.Catalog;
import shatter.construct.Parameter;
import shatter.model.Lifted;
import shatter.model.Model;
import shatter.model.PolynomialThreshold;
import shatter.model.Problem;
import shatter.model.RecurrentNet;
import shatter.model.RoundedHalfspace;
import shatter.solve.RepeatedPoints;
import shatter.solve.Solver;
import shatter.solve.SolverContext;
import shatter.solve.fit.CaseSurface;
import shatter.solve.fit.Domain;
import shatter.solve.fit.Fitter;
import shatter.solve.fit.SolverFitter;
import shatter.solve.linear.LinearSolver;
import shatter.solve.linear.RoundedSolver;
import shatter.solve.margin.MarginSolver;
import shatter.solve.numeric.NetSearch;
import shatter.solve.numeric.Restarts;
import shatter.solve.tree.Stages;
import shatter.space.DoubleRow;
import shatter.space.Points;
import shatter.theory.Subject;

/**
 * The one home of what the search needs to know of a class, beside its {@link Model}: its name and parameters on the command
 * line, its limits, its solver and its fitter. Each registers itself with {@code @AutoService}. A model gets the solver and
 * the fitter of any definition of its type, so where there are several, a common superclass must give those.
 */
public abstract class ClassDefinition {
    /** For the classes that are searched numerically. */
    static final int MAX_SEARCHED_WEIGHTS = NetSearch.MAX_DESCENT_WEIGHTS;

    static final int MAX_SIZE = 1_000_000_000;
    static final Parameter N = Parameter.integer("n", "coordinates of a point");
    private static final int MAX_BITS = 30_000;

    private static final class Known {
        static final SortedMap<String, ClassDefinition> BY_NAME =
                new TreeMap<>(Registry.of(ClassDefinition.class).stream()
                        .collect(Collectors.toMap(ClassDefinition::name, Function.identity())));
    }

    private final Class<? extends Model> type;
    private final String name;
    private final String method;
    private final List<Parameter> parameters;

    ClassDefinition(Class<? extends Model> type, String name, String method, Parameter... parameters) {
        this.type = type;
        this.name = name;
        this.method = method;
        this.parameters = List.of(parameters);
    }

    public static List<ClassDefinition> all() {
        return List.copyOf(Known.BY_NAME.values());
    }

    public static List<String> names() {
        return List.copyOf(Known.BY_NAME.keySet());
    }

    public static ClassDefinition find(String name) {
        ClassDefinition found = Known.BY_NAME.get(name);
        if (found == null) {
            throw new InputException("unknown class %s. %s", Text.quote(name), Text.suggest(name, names()));
        }
        return found;
    }

    static ClassDefinition of(Model model) {
        return Known.BY_NAME.values().stream()
                .filter(kind -> kind.type.isInstance(model))
                .findFirst()
                .orElseThrow();
    }

    /**
     * Linear programming decides a {@link Lifted} class, and any other has the solver of its definition.
     *
     * @throws InputException if the problem is past the solver's limits
     */
    public static Solver solverFor(SolverContext context) {
        Model model = context.problem().model();
        if (model.margin().isPresent()) {
            return new MarginSolver(context.checker().margins(), model.margin().get());
        }
        if (!model.radii().isEmpty()) {
            return new RoundedSolver(context.problem(), context.checker());
        }
        return model.lifted()
                .<Solver>map(lifted -> new LinearSolver(lifted, context.checker()))
                .orElseGet(() -> new RepeatedPoints(context.points(), of(model).solver(model, context)));
    }

    /**
     * A class that has no fitter of its own is fitted by its cases, or else by its ordinary solver.
     *
     * @param effort multiplies its budgets
     */
    public static Fitter fitterFor(Model model, int dimension, int effort) {
        if (model.margin().isPresent()) {
            throw new InputException(
                    "margin= needs given points: points that may be chosen can lie as far apart as any margin asks");
        }
        return of(model)
                .fitter(model, dimension, effort)
                .or(() -> model.cases(dimension).map(cases -> new CaseSurface(model, cases, dimension, effort)))
                .orElseGet(() -> new SolverFitter(model, ClassDefinition::solverFor, Domain.ANCHORED, effort));
    }

    /** For a model of its type. This one needs to know nothing: case trees if there are cases, and descent from random starts. */
    Solver solver(Model model, SolverContext context) {
        return new Stages(context, new Restarts(context), null);
    }

    /** For a model of its type, if there is a faster way than its solver on points of this dimension. */
    Optional<Fitter> fitter(Model model, int dimension, int effort) {
        return Optional.empty();
    }

    public final String name() {
        return name;
    }

    /** How its labelings are decided, in a few words. */
    public final String method() {
        return method;
    }

    public final List<Parameter> parameters() {
        return parameters;
    }

    public final Arguments arguments(Map<String, String> given) {
        return new Arguments(name, parameters, given);
    }

    /** The class on points of this dimension. */
    abstract Model model(Arguments arguments, int dimension);

    /** The same, for a class that may take an architecture. */
    private Model model(Arguments arguments, int dimension, @Nullable RecurrentNet architecture) {
        if (architecture != null && !needsArchitecture()) {
            throw new InputException("--architecture goes with the class rnn");
        }
        return architecture == null ? model(arguments, dimension) : architecture;
    }

    /** The parameter that takes all the text after the class's name, if it has one such. */
    public Optional<String> textParameter() {
        return Optional.empty();
    }

    public boolean needsArchitecture() {
        return false;
    }

    /** The most weights that its solver takes. */
    long maxWeights() {
        return MAX_SEARCHED_WEIGHTS;
    }

    /** Throws an {@link InputException} if the model is too large for its solver. A {@link Lifted} one has its own limits. */
    void requireSearchable(Model model, int dimension) {
        if (model.lifted().isEmpty()) {
            requireWeights(model.weights(dimension), maxWeights(), "");
        }
    }

    final void requireWeights(long weights, long most, String exception) {
        if (weights > most) {
            throw new InputException(
                    "%s has %,d weights here; the solvers take %,d at most%s", name, weights, most, exception);
        }
    }

    /** Throws an {@link InputException} for points on which the class would give an answer that nobody wants. */
    void requireSuitable(Arguments arguments, Points points) {}

    /** The class on these points, if a search can take it. */
    public final Problem problem(Arguments arguments, Points points, @Nullable RecurrentNet architecture) {
        Model model = model(arguments, points.dimension(), architecture);
        requireSearchable(model, points.dimension());
        for (int i = 0; i < points.size(); i++) {
            // The decimal of any double is far within the limit.
            if (!(points.get(i) instanceof DoubleRow) && !points.get(i).stream().allMatch(x -> x.fits(MAX_BITS))) {
                throw new InputException(
                        "point %d has a coordinate of more than %,d bits, which is the limit", i, MAX_BITS);
            }
        }
        requireSuitable(arguments, points);
        return new Problem(model, points);
    }

    /** Whether it is the class of half-spaces, under either reading. */
    public static boolean isHalfspace(Model model) {
        return model.linear()
                .filter(List.of(new PolynomialThreshold(1, true), new PolynomialThreshold(1, false))::contains)
                .isPresent();
    }

    /** The class as it reads columns with these radii. Only half-spaces take notice of them. */
    public static Model within(Model model, Radii radii) {
        return isHalfspace(model) && !radii.isExact()
                ? new RoundedHalfspace(model.weights(1) > 1, radii.byColumn())
                : model;
    }

    /** The parameter that gives {@code bounds} the dimension of the points. */
    Parameter dimension() {
        return N;
    }

    /** The class for {@code bounds}, which may take larger ones than a solver does. */
    Model modelForBounds(Arguments arguments, int dimension, @Nullable RecurrentNet architecture) {
        return model(arguments, dimension, architecture);
    }

    /** For a model of its type, the sizes that the best constructions within it say they shatter. */
    List<Bound> claims(Model model, int dimension) {
        return List.of();
    }

    /**
     * What is known of the class's VC dimension. Nothing, if the words are meant for the construction of the same name.
     */
    Optional<KnownBounds> bounds(
            Map<String, String> given, @Nullable RecurrentNet architecture, List<Precedent> precedents) {
        List<Parameter> own =
                Stream.concat(parameters.stream(), Stream.of(dimension())).toList();
        if (Catalog.all().containsKey(name)
                && !own.stream().map(Parameter::name).toList().containsAll(given.keySet())) {
            return Optional.empty();
        }
        Arguments arguments = new Arguments(name, own, given);
        int n = arguments.integer("n", 1, 100_000);
        return Optional.of(KnownBounds.of(new Subject(modelForBounds(arguments, n, architecture), n), precedents));
    }

    @Override
    public final String toString() {
        return name;
    }
}
