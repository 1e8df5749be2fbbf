package shatter.cli;

import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import picocli.CommandLine.Mixin;
import shatter.InputException;
import shatter.Lists;
import shatter.input.PointSet;
import shatter.model.Model;
import shatter.model.Problem;
import shatter.operation.ClassOnPoints;
import shatter.search.SearchJob;
import shatter.spark.Plan;
import shatter.spark.Request;

/** A command that searches a class on the user's points. */
abstract class PointsCommand extends InstanceCommand {
    @Mixin
    ClassSweep sweep;

    @Mixin
    GroupOption group;

    /**
     * Reads the points, says how, and gives the members of the sweep that are allowed on them.
     *
     * @param require throws an {@link InputException} for a member that the command cannot take
     */
    List<ClassOnPoints> read(Request request, boolean balanced, Consumer<Plan> require) {
        PointSet points =
                sweep.points(session, labels -> SearchJob.requireFew(labels, group.column != null), budget.seed, group);
        List<ClassOnPoints> members = sweep.allowed(session, List.of(points), arguments -> {
            Model model = sweep.model(arguments, points);
            Problem problem =
                    new Problem(model, points.points(), points.groups().orElse(null), balanced);
            ClassOnPoints member =
                    new ClassOnPoints(sweep.kind(), arguments, points.describedFor(model), request, problem);
            require.accept(member.plan());
            return member;
        });
        // In a sweep over degrees, only the half-spaces have more to say of the points.
        session.announce(members.stream()
                .map(ClassOnPoints::points)
                .max(Comparator.comparingInt(set -> set.notices().size()))
                .orElse(points));
        return members;
    }

    int rehearse(List<ClassOnPoints> members) {
        preview(members.get(0).points());
        return describe(Lists.map(members, ClassOnPoints::plan));
    }
}
