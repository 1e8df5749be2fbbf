package shatter.operation;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import shatter.InputException;
import shatter.catalog.ClassDefinition;
import shatter.construct.Arguments;
import shatter.input.PointSet;
import shatter.model.Problem;
import shatter.search.SubsetSearch;
import shatter.search.orbit.CheckedSymmetry;
import shatter.solve.linear.IndependentPoints;
import shatter.spark.Keep;
import shatter.spark.Plan;
import shatter.spark.Request;
import shatter.store.InstanceResult;

/** A class as the user named it, on the user's points, with the plan that counts its labelings there. */
public record ClassOnPoints(ClassDefinition kind, Arguments arguments, PointSet points, Request request, Plan plan) {
    /** @throws InputException if a search cannot take the problem */
    public ClassOnPoints(ClassDefinition kind, Arguments arguments, PointSet points, Request request, Problem problem) {
        this(kind, arguments, points, request, Plan.of(kind, arguments, problem, points, request));
    }

    /** Decides the labelings of each, and stores an instance for each. */
    public static List<InstanceResult> count(Engine engine, List<ClassOnPoints> members) {
        Map<String, InstanceResult> results = new HashMap<>();
        List<Plan> rest = new ArrayList<>();
        for (ClassOnPoints member : members) {
            member.independent()
                    .flatMap(points -> Prove.here(engine, member.plan, points.family()))
                    .ifPresentOrElse(result -> results.put(member.plan.id(), result), () -> rest.add(member.plan));
        }
        engine.run(rest).forEach(result -> results.put(result.id(), result));
        return members.stream()
                .map(member -> requireNonNull(results.get(member.plan.id())))
                .distinct()
                .toList();
    }

    /** Whether the points are independent, so that one family will realize every labeling, with no labeling visited. */
    public boolean isImmediate() {
        return independent().isPresent();
    }

    private Optional<IndependentPoints> independent() {
        boolean wantsEach = request.keep() == Keep.ALL && problem().labels() <= SubsetSearch.MAX_SIZE;
        return plan.labelings().isSample() || wantsEach ? Optional.empty() : IndependentPoints.allOf(problem());
    }

    public ClassOnPoints withSymmetry(CheckedSymmetry.Use use) {
        Plan chosen = plan.withSymmetry(use);
        return chosen.checkedSymmetry().isEmpty() || isImmediate()
                ? this
                : new ClassOnPoints(kind, arguments, points, request, chosen);
    }

    public Problem problem() {
        return plan.problem();
    }

    ClassOnPoints on(List<Integer> subset) {
        PointSet some = points.subset(problem().pointsOf(subset));
        return new ClassOnPoints(kind, arguments, some, request, problem().on(subset));
    }
}
