package shatter.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import shatter.InputException;
import shatter.Lists;
import shatter.Text;
import shatter.input.PointSet;
import shatter.input.Room;
import shatter.input.Source;
import shatter.model.Margin;
import shatter.model.PolynomialThreshold;
import shatter.number.Rational;
import shatter.operation.Engine;
import shatter.operation.Margins;
import shatter.search.Dichotomies;
import shatter.search.MarginSearch;
import shatter.space.Groups;
import shatter.space.Labeling;
import shatter.space.Scope;
import shatter.spark.DryRun;
import shatter.store.format.Format;
import shatter.store.row.MarginRow;

@Command(
        description = "Bound the largest margin of a labeling, or of many, between two checked numbers.",
        footer = {
            "",
            "Examples:",
            "  ./submit.sh margin --points cube:2 --labeling 0001",
            "  ./submit.sh margin --points v1.csv --points it.csv --group condition --balanced --tail 0.5"
        })
final class MarginCommand extends EngineCommand {
    private static final int MAX_ROWS = 100_000;
    private static final int MAX_CELLS = 50_000_000;

    /** So many labelings are tried to guess the time. */
    private static final int REHEARSED = 8;

    @Mixin
    private LabelOptions labels;

    @Option(names = "--balanced", description = "Only the labelings with as many ones as zeros, within one.")
    boolean balanced;

    @Option(
            names = "--sample",
            paramLabel = "N",
            description = "Draw so many labelings (default: all of up to 2,000, or else 100).")
    private @Nullable Integer sample;

    @Option(
            names = "--tail",
            paramLabel = "SHARE",
            description = "Judge each label by the mean of this share of its worst rows, such as 0.5.")
    String tail = "0";

    @Option(names = "--certificate", paramLabel = "FILE", description = "Also write the proofs, for verify.")
    private @Nullable Path certificate;

    @Mixin
    private ClassOptions input;

    @Mixin
    private Sources sources;

    @Mixin
    private GroupOption group;

    @Override
    int run() {
        requireSound();
        Rational share = new Margin(Rational.ZERO, Rational.parse(tail)).tail();
        long seed = budget.budget().seed();
        Room room = new Room(MAX_ROWS, MAX_CELLS, labels.typed == null);
        List<Source> read =
                sources.read(session, input, MarginCommand::requireNarrow, seed, labels.column(), group, room);
        List<Margins.Question> questions = Lists.map(
                read,
                source -> new Margins.Question(
                        share, balanced, dichotomies(source.points()), seed, session.command(), source));
        if (certificate != null) {
            requireWritable(certificate, read);
        }
        Sources.announce(session, read);
        Sources.mentionSizes(session, read);
        if (dryRun) {
            return describe(questions, MarginCommand::row);
        }
        List<MarginRow> rows = withEngine(engine ->
                certificate == null ? Margins.run(engine, questions, null) : runInto(certificate, engine, questions));
        if (json) {
            for (MarginRow row : rows) {
                session.speakOf(read.get(row.position()).points());
                session.printJson(Format.MARGINS.json(row));
            }
        } else {
            MarginPrinter.print(session.out, rows);
            Sources.printSamples(session, read);
            session.printFactorsLeftOut();
        }
        return Exit.FINISHED;
    }

    private void requireSound() {
        labels.requireSound();
        if (labels.areGiven() && (balanced || sample != null)) {
            throw new InputException("--balanced and --sample choose labelings, so they do not go with a given one");
        }
        requireFromOneTo(Dichotomies.MAX, "--sample", sample);
        input.formula.requireFor("margin", List.of());
        if (input.architecture != null) {
            throw new InputException("--architecture goes with the class rnn, and margin is about half-spaces");
        }
    }

    private static void requireNarrow(int points, int coordinates) {
        if (coordinates >= PolynomialThreshold.MAX_MONOMIALS) {
            throw new InputException(
                    "there are %,d coordinates; margin takes %,d at most",
                    coordinates, PolynomialThreshold.MAX_MONOMIALS - 1);
        }
    }

    private Dichotomies dichotomies(PointSet points) {
        Groups groups = points.groups().orElse(null);
        Scope scope = new Scope(groups == null ? points.points().size() : groups.size(), groups != null, balanced);
        if (labels.areGiven()) {
            Labeling rows = labels.onPoints(points, session);
            return Dichotomies.one(groups == null ? rows : ExplanationPrinter.ofGroups(groups, rows));
        }
        if (scope.isAll() && sample == null) {
            throw new InputException(
                    "give --labels or --labeling for one labeling, or --group, --balanced or --sample for many");
        }
        return Dichotomies.of(scope, sample, budget.seed);
    }

    private void requireWritable(Path file, List<Source> read) {
        PointSet points = read.get(0).points();
        if (read.size() > 1 || (long) points.points().size() * points.points().dimension() > Room.STANDARD.cells()) {
            throw new InputException(
                    "a certificate holds one set of points, of %,d numbers at most", Room.STANDARD.cells());
        }
        if (session.checkOnly) {
            throw new InputException("--certificate writes a file here, so it needs client deploy mode");
        }
        boolean named = file.toString().toLowerCase(Locale.ROOT).endsWith(".jsonl");
        if (Files.exists(file) && !(named && Files.isRegularFile(file))) {
            throw new InputException("%s exists, and is no .jsonl file", Text.quote(file.toString()));
        }
    }

    /** The file appears only when it is whole. */
    private List<MarginRow> runInto(Path file, Engine engine, List<Margins.Question> questions) {
        Path part = Path.of(file + "." + ProcessHandle.current().pid() + ".part");
        try (PrintWriter out = new PrintWriter(Files.newBufferedWriter(part))) {
            List<MarginRow> rows =
                    Margins.run(engine, questions, line -> out.append(line).append('\n'));
            out.close();
            if (out.checkError()) {
                throw new IOException("the disk refused it");
            }
            Files.move(part, file, StandardCopyOption.REPLACE_EXISTING);
            session.notice("verify --partial " + Text.printable(file.toString()) + " checks the certificate");
            return rows;
        } catch (IOException e) {
            throw new InputException("cannot write the certificate: %s", Text.rootCause(e));
        } finally {
            part.toFile().delete();
        }
    }

    private static Row row(Margins.Question question, DryRun probe) {
        List<Labeling> all = question.dichotomies().labelings();
        List<Labeling> some = all.subList(0, Math.min(REHEARSED, all.size()));
        int runs = question.control().isPresent() ? 2 : 1;
        OptionalDouble seconds = probe.seconds((patience, guesses) -> {
            double taken =
                    new MarginSearch(question.problem(), some, false).measure().seconds();
            guesses.accept(taken * runs * all.size() / some.size());
        });
        return new Row("points", question.source().name())
                .both("rows", "points", question.problem().size())
                .both("coordinates", question.problem().dimension())
                .both("labelings", all.size())
                .both("sampled", question.dichotomies().sampled())
                .time(seconds);
    }
}
