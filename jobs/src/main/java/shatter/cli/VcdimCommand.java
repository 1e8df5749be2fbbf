package shatter.cli;

import java.io.PrintWriter;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import shatter.InputException;
import shatter.Text;
import shatter.bound.Bound;
import shatter.input.PointSet;
import shatter.input.ReadingNotes;
import shatter.model.Problem;
import shatter.operation.ClassInSpace;
import shatter.operation.ClassOnPoints;
import shatter.operation.PlaneDimension;
import shatter.operation.Vcdim;
import shatter.space.Groups;
import shatter.space.Scope;
import shatter.store.format.Format;
import shatter.store.row.DimensionRow;
import shatter.store.row.GrowthCell;
import shatter.theory.Theory;

@Command(
        description =
                "Find a largest shattered subset of your points, or with --inputs the VC dimension among all points.",
        footer = {
            "",
            "Examples:",
            "  ./submit.sh vcdim ball --points grid:3x3 --growth",
            "  ./submit.sh vcdim mlp hidden=2 activation=relu --inputs 2"
        })
final class VcdimCommand extends PointsCommand {
    @Option(
            names = "--time-limit",
            paramLabel = "SECONDS",
            description = "Stop the search then, with the best so far. 90s, 5m and 2h work too.")
    private @Nullable String timeLimit;

    @Option(names = "--growth", description = "Also find the growth function, for the sizes that can be settled.")
    private boolean growth;

    @Option(
            names = "--inputs",
            paramLabel = "D",
            description =
                    "In place of points: all those with D coordinates. Small nets and polytopes are settled in the plane.")
    private @Nullable Integer inputs;

    @Override
    int run() {
        double seconds = timeLimit == null ? Double.POSITIVE_INFINITY : seconds(timeLimit);
        if (inputs != null) {
            return amongAllPoints(inputs, seconds);
        }
        Vcdim vcdim = new Vcdim(seconds, growth);
        List<ClassOnPoints> members = read(request(null, keep), false, plan -> {});
        return dryRun
                ? rehearse(members)
                : withEngine(engine -> each(members, member -> print(vcdim.run(engine, member), member)));
    }

    private int amongAllPoints(int coordinates, double seconds) {
        if (sweep.hasPoints() || growth || group.column != null) {
            throw new InputException(
                    "--inputs asks about all points, so it goes with no given points, --growth or --group");
        }
        if (sweep.architecture != null) {
            throw new InputException(
                    "an architecture fixes the inputs; give --points, or ask search and bounds about it");
        }
        PlaneDimension plane = new PlaneDimension(seconds, request(null, keep));
        List<ClassInSpace> spaces =
                sweep.allowed(session, List.of(), own -> ClassInSpace.of(sweep.kind(), own, null, coordinates));
        return new PlaneAnswers(session, this).run(spaces, plane);
    }

    private void print(DimensionRow row, ClassOnPoints whole) {
        if (json) {
            session.printJson(Format.json(row));
            return;
        }
        PrintWriter out = session.out;
        Scope scope = row.scope();
        out.println(Text.title(row.name(), row.params()) + ": the dimension on these "
                + Text.count(scope.labels(), scope.noun()) + " is " + row.claim() + " (" + row.basis() + ").");
        out.println(
                scope.grouped()
                        ? "It counts groups that take every labeling, with one label for all the points of a group."
                        : elsewhere(row.dimension(), whole.problem()));
        ReadingNotes.rounding(whole.problem().model()).ifPresent(note -> out.println(note + "."));
        if (row.instance() != null) {
            out.println("\nThe certificates are those of instance " + row.instance() + ", on:");
            subset(row.subset(), whole.points()).print(out);
        }
        if (row.growth() != null) {
            out.println();
            TextTable table =
                    new TextTable("size", "most labelings", "Sauer's bound", "Cover's bound", "2^size", "evidence");
            for (GrowthCell cell : row.growth()) {
                BigInteger all = Scope.all(cell.size()).count();
                table.add(cell.size(), cell.labelings(), cell.sauer(), cell.cover(), all, cell.evidence());
            }
            table.print(out);
        }
    }

    /** What a shattered set of this size shows of the class among all points of the same dimension. */
    private static String elsewhere(int size, Problem problem) {
        Theory theory = Theory.of(problem.model());
        Predicate<Bound> isMet = bound -> bound.value().equals(Optional.of(BigInteger.valueOf(size)));
        String among = "among all points with " + Text.count(problem.dimension(), "coordinate");
        return Bound.least(theory.upperBounds(problem.dimension()))
                .filter(isMet)
                .map(bound -> "That is also the VC dimension of the class " + among + ", by " + bound.source() + ".")
                .or(() -> theory.exactDimension(problem.dimension())
                        .map(bound -> "The VC dimension of the class " + among + " is "
                                + bound.value().orElseThrow() + ", by " + bound.source() + "."))
                .or(() -> Theory.upperBound(problem)
                        .filter(isMet)
                        .map(bound -> "That is also the VC dimension of the class on inputs that are 0 or 1, by "
                                + bound.source() + ". It may shatter more of other points."))
                .orElse("That is a lower bound for the class, which may shatter more points elsewhere.");
    }

    private static TextTable subset(List<Integer> subset, PointSet points) {
        Groups groups = points.groups().orElse(null);
        if (groups == null) {
            return TextTable.ofPoints(points, subset);
        }
        TextTable table = new TextTable("group", "name", "points");
        for (int group : subset) {
            List<Integer> members = groups.membersOf(List.of(group));
            table.add(group, points.groupName(groups.first(group)), members.size());
        }
        return table;
    }
}
