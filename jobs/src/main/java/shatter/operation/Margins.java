package shatter.operation;

import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import shatter.Lists;
import shatter.Text;
import shatter.certificate.Certificate;
import shatter.check.margin.Bracket;
import shatter.input.PointSet;
import shatter.input.Source;
import shatter.json.JsonObject;
import shatter.model.Margin;
import shatter.model.MarginHalfspace;
import shatter.model.Model;
import shatter.model.Problem;
import shatter.number.Rational;
import shatter.search.Dichotomies;
import shatter.search.MarginSearch;
import shatter.search.PortableProblem;
import shatter.space.Groups;
import shatter.space.Labeling;
import shatter.space.Positions;
import shatter.spark.Code;
import shatter.spark.Registration;
import shatter.store.format.Digests;
import shatter.store.format.Format;
import shatter.store.row.MarginCell;
import shatter.store.row.MarginRow;

/**
 * Measures the margins of some labelings on one set of points, and stores their row as it grows. Checked bounds stay true, so
 * those of any earlier command with the same run are taken over.
 */
public final class Margins {
    /**
     * The labelings in question on one set of points.
     *
     * @param command what the user typed, for the record
     */
    public record Question(
            Rational tail, boolean balanced, Dichotomies dichotomies, long seed, String command, Source source) {
        /** A labeling is realized in it if its margin is positive. */
        public Problem problem() {
            PointSet set = source.points();
            Model model = new MarginHalfspace(new Margin(Rational.ZERO, tail));
            return new Problem(model, set.points(), set.groups().orElse(null), balanced);
        }

        public Optional<Question> control() {
            return source.control(seed).map(rows -> new Question(tail, balanced, dichotomies, seed, command, rows));
        }
    }

    private final Question question;
    private final int position;
    private final List<Labeling> labelings;
    private final String run;
    private final List<MarginCell> cells = new ArrayList<>();
    private double radius;
    private double seconds;
    private @Nullable Instant finished;
    private boolean reused;

    private Margins(Question question, int position) {
        this.question = question;
        this.position = position;
        labelings = question.dichotomies().labelings();
        run = hash(List.of(PortableProblem.compact(question.problem()).digest(), Lists.map(labelings, Labeling::text)));
    }

    private static String hash(List<?> parts) {
        return Digests.of(JsonObject.text(parts)).substring(0, 16);
    }

    /**
     * @param certificate if given, gets the lines of a certificate file for the first set of points, which is then measured anew
     * @return for each question its row, and then that of its shuffled control if it has groups
     */
    public static List<MarginRow> run(Engine engine, List<Question> questions, @Nullable Consumer<String> certificate) {
        List<Margins> all = new ArrayList<>();
        for (int position : Positions.upTo(questions.size())) {
            all.add(new Margins(questions.get(position), position));
            questions.get(position).control().ifPresent(control -> all.add(new Margins(control, position)));
        }
        String comparison = hash(Lists.map(all, each -> List.of(each.run, each.question.source.name())));
        List<MarginRow> rows =
                Lists.of(all.size(), i -> all.get(i).complete(engine, comparison, i == 0 ? certificate : null));
        if (all.stream().anyMatch(each -> each.reused)) {
            engine.notices().accept("stored margins were reused; --force computes them again");
        }
        return rows;
    }

    private MarginRow complete(Engine engine, String comparison, @Nullable Consumer<String> certificate) {
        MarginRow stored = engine.store().rows(Format.MARGINS).stream()
                .filter(row -> row.run().equals(run) && !engine.force())
                .max(Comparator.comparingInt(row -> row.margins().size()))
                .orElse(null);
        Problem problem = question.problem();
        if (certificate != null) {
            certificate.accept(Certificate.header(problem));
        } else if (stored != null) {
            cells.addAll(stored.margins());
            radius = stored.radius();
            seconds = stored.seconds();
            finished = stored.finishedAt();
            reused = true;
        }
        Runnable save = () -> {
            if (cells.size() >= (stored == null ? 1 : stored.margins().size())) {
                engine.store().put(Format.MARGINS, row(comparison));
            }
        };
        new MarginSearch(problem, labelings, certificate != null)
                .run(engine.rounds(), cells.size(), found -> add(found, certificate), this::status, save);
        return row(comparison);
    }

    private void add(MarginSearch.Measured found, @Nullable Consumer<String> certificate) {
        for (Bracket margin : found.margins()) {
            cells.add(MarginCell.of(labelings.get(cells.size()).text(), margin));
        }
        radius = found.radius();
        seconds += found.seconds();
        finished = cells.size() < labelings.size() ? null : Instant.ofEpochMilli(System.currentTimeMillis());
        Optional.ofNullable(certificate).ifPresent(found.entries()::forEach);
    }

    private String status() {
        String name = Text.printable(question.source.name()) + (question.source.shuffled() ? ", shuffled" : "");
        return String.format(Locale.ROOT, "%s: %,d of %s", name, cells.size(), Text.count(labelings.size(), "margin"));
    }

    private MarginRow row(String comparison) {
        PointSet set = question.source.points();
        List<Bracket> margins = Lists.map(cells, MarginCell::bracket);
        List<Bracket> quartiles = Lists.of(5, quarters -> Bracket.quartile(margins, quarters));
        List<Double> low = Lists.map(quartiles, each -> each.low().doubleValue());
        List<Double> high = Lists.map(quartiles, each -> each.high().doubleValue());
        double rounding = Math.sqrt(set.radii().byColumn().stream()
                .mapToDouble(each -> each.pow(2).approximate())
                .sum());
        return new MarginRow(
                run,
                comparison,
                position,
                question.source.name(),
                question.source.shuffled(),
                Bracket.of(question.tail, question.tail).low().doubleValue(),
                set.points().size(),
                set.points().dimension(),
                set.groups().map(Groups::size).orElse(null),
                question.balanced,
                labelings.size(),
                question.dichotomies.sampled(),
                (int) cells.stream().filter(cell -> cell.low() > rounding).count(),
                low.get(2),
                high.get(2),
                shortest(quartiles.get(2)),
                radius > 0 ? low.get(2) / radius : null,
                radius > 0 ? high.get(2) / radius : null,
                low,
                high,
                radius,
                rounding,
                List.copyOf(cells),
                question.seed,
                seconds,
                finished,
                question.command,
                Code.version(),
                Registration.columns(set.provenance()));
    }

    private static double shortest(Bracket between) {
        return IntStream.rangeClosed(1, Bracket.DIGITS)
                .mapToObj(digits -> between.low().round(new MathContext(digits, RoundingMode.CEILING)))
                .filter(decimal -> decimal.compareTo(between.high()) <= 0)
                .findFirst()
                .orElseThrow()
                .doubleValue();
    }
}
