package shatter.cli;

import static java.util.Objects.requireNonNull;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import shatter.InputException;
import shatter.Lists;
import shatter.Text;
import shatter.bound.Bound;
import shatter.construct.Arguments;
import shatter.input.PointSet;
import shatter.input.Sweep;
import shatter.model.RecurrentNet;
import shatter.operation.ClassInSpace;
import shatter.operation.Search;
import shatter.search.points.SearchSpace;
import shatter.space.Points;
import shatter.space.Positions;
import shatter.spark.Keep;
import shatter.spark.Request;
import shatter.store.Results;
import shatter.store.row.RecordRow;
import shatter.theory.Theory;

@Command(
        description = "Look for the largest set that a class shatters, among all points of a dimension.",
        footer = {
            "",
            "Examples:",
            "  ./submit.sh search mlp hidden=3 activation=threshold --inputs 2",
            "  ./submit.sh search rnn --architecture data/threshold-rnn-2.json --length 1..4"
        })
final class SearchCommand extends EngineCommand {
    private static final int MAX_LISTED = 24;

    @Option(names = "--inputs", paramLabel = "D", description = "The coordinates of a point. It may be a sweep.")
    private @Nullable String inputs;

    @Option(names = "--length", paramLabel = "K", description = "For rnn: the steps of a sequence. It may be a sweep.")
    private @Nullable String length;

    @Option(
            names = "--time-limit",
            paramLabel = "SECONDS",
            description = "How long to search for each class. 90s, 5m and 2h work too (default: 60).")
    private String timeLimit = "60";

    @Option(names = "--target", paramLabel = "N", description = "Stop once N points are shattered.")
    private int target = Integer.MAX_VALUE;

    @Mixin
    private ClassSweep sweep;

    @Override
    int maxPartitions() {
        return 1024;
    }

    @Override
    int run() {
        double seconds = seconds(timeLimit);
        if (target < 1) {
            throw new InputException("--target must be at least 1, not %d", target);
        }
        for (String word : sweep.words) {
            String key = word.split("=", 2)[0];
            if (List.of("n", ClassInSpace.INPUTS, ClassInSpace.LENGTH).contains(key)) {
                throw new InputException("write %s in place of %s=", key.equals("n") ? "--inputs" : "--" + key, key);
            }
        }
        Request request = request(null, Keep.ALL);
        PointSet from =
                sweep.hasPoints() ? sweep.points(session, Search::requireFew, budget.seed, new GroupOption()) : null;
        Search search = new Search(seconds, target, from, request);
        List<ClassInSpace> spaces = spaces(from, search);
        if (from != null) {
            session.announce(from);
        }
        if (dryRun) {
            return describe(spaces, (space, probe) -> row(space, search));
        }
        List<Search.Found> all = new ArrayList<>();
        withEngine(engine -> {
            Results stored = stored();
            for (ClassInSpace space : spaces) {
                Search.Found found = search.run(engine, stored, space);
                all.add(found);
                // JSON goes out as each search ends.
                if (json) {
                    print(List.of(row(found)));
                }
            }
            return all;
        });
        if (!json && all.size() == 1) {
            print(all.get(0), session.out);
        } else if (!json) {
            print(Lists.map(all, SearchCommand::row));
        }
        all.stream().map(Search.Found::instance).filter(Objects::nonNull).forEach(Summaries::requireWithinBounds);
        return Exit.FINISHED;
    }

    private List<ClassInSpace> spaces(@Nullable PointSet from, Search search) {
        List<Arguments> given = sweep.members(session, Stream.ofNullable(from).toList());
        List<Integer> sizes = sizes(given.get(0), sweep.net(), from);
        if ((long) sizes.size() * given.size() > Sweep.MAX_MEMBERS) {
            throw new InputException("that sweep has more than %,d instances, which is the limit", Sweep.MAX_MEMBERS);
        }
        String key = sweep.net() == null ? ClassInSpace.INPUTS : ClassInSpace.LENGTH;
        Members<ClassInSpace> spaces = new Members<>();
        for (Arguments own : given) {
            for (int size : sizes) {
                spaces.add(Text.title(sweep.name, own.values()) + " " + key + "=" + size, () -> {
                    ClassInSpace space = ClassInSpace.of(sweep.kind(), own, sweep.net(), size);
                    search.requireSuitable(space);
                    return space;
                });
            }
        }
        return spaces.allowed(session::notice);
    }

    private List<Integer> sizes(Arguments first, @Nullable RecurrentNet net, @Nullable PointSet from) {
        String option = net == null ? "--inputs" : "--length";
        String text = net == null ? inputs : length;
        if (!sweep.formula.isGiven() && (text == null || (inputs != null && length != null))) {
            // A class that lacks its architecture, or takes none, says so first.
            var unused = ClassInSpace.of(sweep.kind(), first, net, 1);
        }
        if (net == null && length != null) {
            throw new InputException("--length goes with rnn --architecture FILE; give --inputs D");
        }
        if (net != null && inputs != null) {
            throw new InputException("the architecture fixes the inputs; give --length K");
        }
        if (text == null && from != null) {
            return List.of(
                    from.points().dimension() / (net == null ? 1 : net.inputs().size()));
        }
        if (text == null) {
            String what = net == null ? "coordinates of a point" : "steps in a sequence";
            throw new InputException("%s is needed: the number of %s", option, what);
        }
        Set<Integer> sizes = new LinkedHashSet<>();
        for (Map<String, String> member : Sweep.expand(List.of(option + "=" + text))) {
            String value = requireNonNull(member.get(option));
            if (!value.matches("-?[0-9]{1,9}")) {
                throw new InputException(
                        "%s must be a whole number, or a sweep such as 1..4, not %s", option, Text.quote(value));
            }
            sizes.add(Integer.valueOf(value));
        }
        return List.copyOf(sizes);
    }

    private static Row row(ClassInSpace space, Search search) {
        SearchSpace where = space.searchSpace();
        return new Row("class", space.title())
                .both("coordinates", where.dimension())
                .both("weights", where.model().weights(where.dimension()))
                .both(
                        "at most",
                        "upper_bound",
                        where.upperBound().flatMap(Bound::value).orElse(null))
                .both("stops at", "stops_at", search.goal(space));
    }

    private static Row row(Search.Found found) {
        RecordRow row = found.row();
        return new Row(Summaries.json(row, found.instance()).put("ended_at", found.end()))
                .cell("class", row.title())
                .cell("shatters", row.points())
                .cell(
                        "at most",
                        found.upper()
                                .map(bound -> size(bound) + (bound.isClaimed() ? " (claimed)" : ""))
                                .orElse(null))
                .cell("ended at", found.end().toString().replace('-', ' '))
                .cell("largest coordinate", row.largestCoordinate())
                .cell("instance", row.instance());
    }

    private static String size(Bound bound) {
        return Text.number(bound.value().orElseThrow());
    }

    private static void print(Search.Found found, PrintWriter out) {
        RecordRow row = found.row();
        Optional<Bound> upper = found.upper().filter(bound -> !row.exact());
        String most = upper.map(
                        bound -> ", and " + (bound.isClaimed() ? "claimed to be " : "") + "at most " + size(bound))
                .orElse("");
        out.println(row.title() + ": the VC dimension is " + (row.exact() ? "exactly " : "at least ") + row.points()
                + most + ".");
        String next = row.nextMissing() == null
                ? ""
                : ". The best try at " + Text.count(row.points() + 1L, "point") + " had no fit for "
                        + Text.count(row.nextMissing(), "labeling");
        out.println(
                switch (found.end()) {
                    case UPPER_BOUND ->
                        "No larger set can be shattered, by "
                                + row.searchSpace().upperBound().orElseThrow().source() + ".";
                    case TARGET -> "The target is reached.";
                    case SIZE_LIMIT -> "A search of this class takes no more points.";
                    case TIME_LIMIT -> "The time is up" + next + ". Run it again to go on.";
                });
        upper.ifPresent(bound -> out.println(
                "The upper bound is " + bound.basis() + ", by " + bound.source() + ": " + bound.formula() + "."));
        Theory.of(row.searchSpace().model())
                .exactDimension(row.coordinates())
                .filter(known -> !row.exact())
                .ifPresent(known -> out.println(
                        "It is known to be exactly " + known.value().orElseThrow() + ", by " + known.source() + "."));
        Points points = found.points();
        if (points != null) {
            out.println("\nThe certificates are those of instance " + row.instance() + ", on:");
            TextTable.ofPoints(PointSet.of(points), Positions.upTo(Math.min(MAX_LISTED, points.size())))
                    .print(out, points.size(), "; export --only points gives them all");
        }
    }
}
