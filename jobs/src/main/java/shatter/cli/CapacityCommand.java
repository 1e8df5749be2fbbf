package shatter.cli;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import shatter.InputException;
import shatter.Lists;
import shatter.Text;
import shatter.construct.Arguments;
import shatter.input.PointSet;
import shatter.input.ReadingNotes;
import shatter.input.Room;
import shatter.input.Source;
import shatter.input.sheet.Sheet;
import shatter.json.JsonObject;
import shatter.model.Model;
import shatter.model.Problem;
import shatter.number.Rational;
import shatter.operation.Capacity;
import shatter.operation.CapacityComparison;
import shatter.operation.CapacityCurve;
import shatter.operation.Engine;
import shatter.search.CapacityTrials;
import shatter.search.SearchJob;
import shatter.search.TimeProbe;
import shatter.space.DoubleRow;
import shatter.space.Positions;
import shatter.spark.DryRun;
import shatter.store.format.Format;
import shatter.store.row.CapacityRow;
import shatter.verify.Counts;

@Command(
        description = "Measure the share of random labelings of random subsets that a class realizes, size by size.",
        footer = {
            "",
            "Example: ./submit.sh capacity halfspace --points random:500x9",
            "Repeat --points to compare several layers, areas or models."
        })
final class CapacityCommand extends EngineCommand {
    private static final int MAX_TRIALS = 100_000_000;
    private static final Pattern RANGE = Pattern.compile("([1-9][0-9]{0,8})(?:\\.\\.([1-9][0-9]{0,8}))?");

    /** Enough for the largest trial in 2,000 dimensions. */
    private static final Room ROOM = new Room(Sheet.MAX_ROWS, 4_000_000, true);

    @Option(
            names = "--sizes",
            paramLabel = "20,40,60",
            description =
                    "The sizes of the subsets, or a range such as 5..30 (default: around the crossing of one half).")
    private @Nullable String sizes;

    @Option(names = "--sample", paramLabel = "N", description = "The trials at each size (default: 200).")
    private long sample = 200;

    @Option(names = "--balanced", description = "Draw only labelings with as many ones as zeros, within one.")
    private boolean balanced;

    @Mixin
    private ClassSweep sweep;

    @Mixin
    private Sources sources;

    @Mixin
    private GroupOption group;

    @Override
    int run() {
        requireFromOneTo(MAX_TRIALS, "--sample", sample);
        List<Integer> wanted = sizes == null ? List.of() : sizes(sizes);
        List<Source> read = sources.read(
                session, sweep, sweep.limit(size -> {}), budget.budget().seed(), null, group, ROOM);
        List<PointSet> sets = Lists.map(read, Source::points);
        List<List<Capacity>> members = sweep.allowed(session, sets, arguments -> curves(arguments, read, wanted));
        Sources.announce(session, Lists.map(members.get(0), Capacity::source));
        if (sets.get(0).groups().isPresent()) {
            Sources.mentionSizes(session, read);
        }
        read.forEach(
                source -> mentionRepeats(source.points(), read.size() > 1 ? " of " + Text.quote(source.name()) : ""));
        if (dryRun) {
            sets.forEach(this::preview);
            boolean named = members.get(0).size() > 1;
            return describe(members.stream().flatMap(List::stream).toList(), (one, probe) -> row(one, probe, named));
        }
        return withEngine(engine -> each(members, compared -> measure(engine, compared, read)));
    }

    /** The curve of each source, and after it that of its control if it has one. */
    private List<Capacity> curves(Arguments arguments, List<Source> read, List<Integer> wanted) {
        List<Capacity> curves = new ArrayList<>();
        for (Source source : read) {
            try {
                Model model = sweep.model(arguments, source.points());
                Source described = source.describedFor(model);
                for (Source each : Stream.concat(Stream.of(described), described.control(budget.seed).stream())
                        .toList()) {
                    PointSet set = each.points();
                    Problem pool = new Problem(model, set.points(), set.groups().orElse(null), false);
                    CapacityTrials trials = new CapacityTrials(pool, balanced, budget.budget());
                    curves.add(new Capacity(
                            sweep.name, arguments.values(), each, trials, wanted, sample, session.command()));
                }
            } catch (InputException e) {
                throw read.size() > 1 ? new InputException("%s: %s", Text.quote(source.name()), e.getMessage()) : e;
            }
        }
        return curves;
    }

    private void mentionRepeats(PointSet set, String whose) {
        List<List<Rational>> rows = set.points().rows();
        long repeats = set.groups().isPresent()
                ? 0
                : rows.size()
                        - rows.stream().map(CapacityCommand::key).distinct().count();
        if (repeats > 0) {
            session.notice("of the " + Text.count(rows.size(), "point") + whose + ", "
                    + (repeats == 1 ? "1 repeats" : Text.number(BigInteger.valueOf(repeats)) + " repeat")
                    + " an earlier one. Equal points can draw different labels, which lowers the curve");
        }
    }

    /** Doubles are far quicker to compare than the exact numbers that they stand for. Adding zero drops the sign of -0. */
    private static List<?> key(List<Rational> point) {
        return point instanceof DoubleRow row
                ? Arrays.stream(row.doubles()).mapToObj(x -> x + 0.0).toList()
                : point;
    }

    private static List<Integer> sizes(String typed) {
        Set<Integer> all = new TreeSet<>();
        for (String part : typed.split(",", -1)) {
            Matcher range = RANGE.matcher(part.strip());
            int from = range.matches() ? Integer.parseInt(range.group(1)) : 0;
            int to = from > 0 && range.group(2) != null ? Integer.parseInt(range.group(2)) : from;
            if (from == 0 || to < from || to > SearchJob.MAX_POINTS) {
                throw new InputException(
                        "--sizes takes sizes from 1 to %,d, as in 20,40,60 or 5..30, not %s",
                        SearchJob.MAX_POINTS, Text.quote(part));
            }
            IntStream.rangeClosed(from, to).forEach(all::add);
        }
        return List.copyOf(all);
    }

    private Row row(Capacity member, DryRun probe, boolean named) {
        Source source = member.source();
        List<Integer> wanted = member.sizes();
        return new Row("class", Text.title(member.name(), member.params()))
                .cellIf(named, "source", source.name() + (source.shuffled() ? ", shuffled" : ""))
                .key("points_name", source.name())
                .key("shuffled", source.shuffled())
                .both("drawn from", "drawn_from", member.trials().pool().labels())
                .both("trials", "sample", sample)
                .cell("sizes", wanted.isEmpty() ? "chosen by pilot trials" : wanted.size())
                .key("sizes", wanted)
                .time(probe.seconds(
                        (patience, guesses) -> TimeProbe.run(member.trials(), wanted, sample, patience, guesses)));
    }

    /**
     * JSON is printed curve by curve, each with the notices of its own source. In words, one source gets its whole curve, and
     * several a line each.
     */
    private void measure(Engine engine, List<Capacity> compared, List<Source> read) {
        CapacityComparison answer = CapacityComparison.run(compared, engine, (member, curve) -> {
            if (json) {
                session.speakOf(member.source().points());
                print(rows(curve));
            }
        });
        if (json) {
            return;
        }
        session.out.println(answer.title());
        if (read.size() == 1) {
            print(rows(answer.curves().get(0)), answer.curves().get(0).findings());
        }
        if (answer.curves().size() > 1) {
            List<Row> lines = Lists.map(read, source -> new Row(new JsonObject()));
            for (CapacityComparison.Column column : answer.table()) {
                Positions.upTo(lines.size())
                        .forEach(i -> lines.get(i)
                                .cell(column.heading(), column.cells().get(i)));
            }
            session.out.print(read.size() == 1 ? "\n" : "");
            print(lines, answer.findings());
        }
        Sources.printSamples(session, read);
        compared.stream()
                .flatMap(member -> ReadingNotes.rounding(member.trials().pool().model()).stream())
                .distinct()
                .forEach(note -> session.out.println(note + "."));
    }

    private static List<Row> rows(CapacityCurve curve) {
        List<Row> rows = new ArrayList<>();
        for (CapacityRow row : curve.rows()) {
            Counts counts = row.counts().toCounts();
            Row line = new Row(Format.CAPACITY.json(row))
                    .cell(curve.noun() + "s", row.points())
                    .cell("labelings", counts.total())
                    .cell("realized", counts.realized())
                    .cell("impossible", counts.impossible())
                    .cell("undecided", counts.undecided())
                    .cell("success_low", share(row.successLow(), RoundingMode.FLOOR))
                    .cell("success_high", share(row.successHigh(), RoundingMode.CEILING));
            rows.add(row.cover() == null ? line : line.cell("cover", share(row.cover(), RoundingMode.HALF_EVEN)));
        }
        return rows;
    }

    private static String share(double share, RoundingMode rounding) {
        return BigDecimal.valueOf(share).setScale(3, rounding).toPlainString();
    }
}
