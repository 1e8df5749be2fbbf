package shatter.cli;

import static java.util.Objects.requireNonNull;

import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import shatter.Text;
import shatter.operation.ClassInSpace;
import shatter.operation.PlaneDimension;
import shatter.proof.OrderType;
import shatter.store.Results;
import shatter.store.format.Format;
import shatter.store.row.DimensionRow;

/** Answers {@code vcdim --inputs}: by order types where they reach, and else at once with the bounds that are known. */
record PlaneAnswers(Session session, EngineCommand job) {
    int run(List<ClassInSpace> spaces, PlaneDimension plane) {
        if (job.dryRun) {
            return job.describe(
                    spaces,
                    (space, probe) -> new Row("class", space.title())
                            .both("method", PlaneDimension.obstacle(space).isEmpty() ? "order types" : "known bounds"));
        }
        if (spaces.stream().allMatch(space -> PlaneDimension.obstacle(space).isPresent())) {
            return print(spaces, space -> {
                throw new IllegalStateException("nothing is to be enumerated");
            });
        }
        return job.withEngine(engine -> {
            Results stored = job.stored();
            return print(spaces, space -> plane.run(engine, stored, space));
        });
    }

    private int print(List<ClassInSpace> spaces, Function<ClassInSpace, DimensionRow> enumerate) {
        return job.each(spaces, space -> {
            Optional<String> obstacle = PlaneDimension.obstacle(space);
            if (obstacle.isPresent()) {
                printBounds(space, obstacle.get());
            } else if (job.json) {
                session.printJson(Format.json(enumerate.apply(space)));
            } else {
                print(session.out, enumerate.apply(space));
            }
        });
    }

    private void printBounds(ClassInSpace space, String obstacle) {
        String name = space.kind().name();
        Map<String, String> given = new LinkedHashMap<>(space.arguments().values());
        given.put("n", requireNonNull(given.remove(ClassInSpace.INPUTS)));
        BoundsPrinter bounds = BoundsPrinter.of(name, given);
        if (job.json) {
            session.printJson(bounds.json().put("reason", obstacle));
        } else {
            bounds.print(session.out);
            session.out.println("Nothing was run: " + obstacle + ".");
        }
    }

    /** The first line of an answer. */
    static String claim(DimensionRow row) {
        return Text.printable(Text.title(row.name(), row.params())) + ": the VC dimension in the plane is "
                + row.claim() + " (" + row.basis() + ").";
    }

    private static void print(PrintWriter out, DimensionRow row) {
        out.println(claim(row));
        List<Integer> survivors = row.survivors();
        if (survivors == null) {
            out.println("Run it again to go on.");
            return;
        }
        TextTable table = new TextTable("points", "order types that survive");
        for (int level = 0; level < survivors.size(); level++) {
            table.add(OrderType.TRIANGLE.points() + level, survivors.get(level));
        }
        table.print(out);
        if (row.instance() != null) {
            out.println("\nInstance " + row.instance() + " has the shattered set. "
                    + (row.keepsAllTrees()
                            ? "Its export holds the upper bound too."
                            : "The upper bound was checked as it was found; --keep all keeps its certificate."));
        }
    }
}
