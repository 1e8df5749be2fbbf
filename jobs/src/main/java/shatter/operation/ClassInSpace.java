package shatter.operation;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import shatter.InputException;
import shatter.Lists;
import shatter.Text;
import shatter.catalog.ClassDefinition;
import shatter.construct.Arguments;
import shatter.construct.Parameter;
import shatter.input.PointSet;
import shatter.input.Provenance;
import shatter.json.JsonObject;
import shatter.model.Problem;
import shatter.model.RecurrentNet;
import shatter.number.Rational;
import shatter.search.points.SearchSpace;
import shatter.space.Points;
import shatter.spark.Plan;
import shatter.spark.Request;
import shatter.store.format.Digests;
import shatter.store.row.InstanceKind;
import shatter.store.row.InstanceRow;

/**
 * A class as the user named it, among all points of one dimension.
 *
 * @param arguments the class's own, and then {@code inputs} or, for an architecture, {@code length}. That keeps a record's
 *     instance apart from a count on the same points, which may find fewer witnesses.
 */
public record ClassInSpace(ClassDefinition kind, Arguments arguments, SearchSpace searchSpace) {
    public static final String INPUTS = "inputs";
    public static final String LENGTH = "length";

    private static final int MAX_COORDINATES = 10_000;

    /**
     * @param size the number of inputs, or for an architecture the length of a sequence
     * @throws InputException if a search cannot take the class there
     */
    public static ClassInSpace of(ClassDefinition kind, Arguments own, @Nullable RecurrentNet architecture, int size) {
        String key = architecture == null ? INPUTS : LENGTH;
        int width = architecture == null ? 1 : architecture.inputs().size();
        if (size < 1 || size > MAX_COORDINATES / width) {
            throw new InputException("--%s must be from 1 to %,d, not %d", key, MAX_COORDINATES / width, size);
        }
        // A point of ones is in every class's domain.
        Problem problem = kind.problem(own, Points.of(1, size * width, (i, j) -> Rational.ONE), architecture);
        Map<String, String> given = new HashMap<>(own.values());
        given.put(key, String.valueOf(size));
        return new ClassInSpace(kind, withSize(kind, key, given), SearchSpace.of(problem.model(), problem.dimension()));
    }

    /** From the name and parameters that a record has. */
    static ClassInSpace of(String name, Map<String, String> params, @Nullable RecurrentNet architecture) {
        ClassDefinition kind = ClassDefinition.find(name);
        String key = architecture == null ? INPUTS : LENGTH;
        Map<String, String> own = new HashMap<>(params);
        own.remove(key);
        int size = withSize(kind, key, params).integer(key, 1, MAX_COORDINATES);
        return of(kind, kind.arguments(own), architecture, size);
    }

    private static Arguments withSize(ClassDefinition kind, String key, Map<String, String> given) {
        List<Parameter> all = Lists.concat(kind.parameters(), List.of(Parameter.integer(key, "of a point")));
        return new Arguments(kind.name(), all, given);
    }

    /** Whether an instance is, or once was, a record. */
    public static boolean holdsRecord(InstanceRow row) {
        return row.kind() == InstanceKind.CLASS
                && (row.params().containsKey(INPUTS) || row.params().containsKey(LENGTH));
    }

    public String title() {
        return Text.title(kind.name(), arguments.values());
    }

    /** The key of its row of records. */
    String id() {
        return Digests.of(JsonObject.text(List.of(title(), searchSpace.modelText(), searchSpace.dimension())))
                .substring(0, 16);
    }

    /** @param command the one that chose the points */
    Plan plan(Points points, String command, Request request) {
        Provenance provenance = new Provenance(Provenance.Kind.GENERATED, command, List.of(), List.of());
        PointSet set = new PointSet(points, List.of(), List.of(), provenance);
        return Plan.of(kind, arguments, new Problem(searchSpace.model(), points), set, request);
    }
}
