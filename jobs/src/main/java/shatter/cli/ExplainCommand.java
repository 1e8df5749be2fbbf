package shatter.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import shatter.InputException;
import shatter.Text;
import shatter.check.Outcome;
import shatter.construct.Arguments;
import shatter.construct.Catalog;
import shatter.construct.Recipe;
import shatter.input.PointReader;
import shatter.input.PointSet;
import shatter.input.Sweep;
import shatter.operation.Explanation;
import shatter.space.Labeling;

@Command(
        description =
                "Show one labeling of a construction, or with --points of a class: the parameters and each point's output, or why none exist.",
        footer = {
            "",
            "Examples:",
            "  ./submit.sh explain linear-threshold-rnn nu=1 kappa=3 variant=printed --labeling 101",
            "  ./submit.sh explain halfspace --points cube:2 --labeling 0110"
        })
final class ExplainCommand extends JsonCommand {
    /** Past this many points, multipliers are slow to work out and too long to read. */
    private static final int MAX_MULTIPLIERS = 18;

    @Mixin
    private ClassSweep sweep;

    @Mixin
    private LabelOptions labels;

    @Mixin
    private GroupOption group;

    @Mixin
    private BudgetOptions budget;

    @Option(names = "--svg", paramLabel = "FILE", description = "Also draw it.")
    private @Nullable Path svg;

    @Option(
            names = "--point",
            paramLabel = "N",
            description =
                    "For a net's drawing: the point to follow, from 0 (default: a wrong one, or one with label 1).")
    private @Nullable Integer point;

    /** What it found, which no folder keeps. */
    @Nullable
    ExplanationPrinter answer;

    @Override
    int run() {
        labels.requireSound();
        if (point != null && svg == null) {
            throw new InputException("--point says what --svg draws, so it needs --svg FILE");
        }
        boolean isClass = sweep.hasPoints()
                || sweep.architecture != null
                || sweep.formula.isGiven()
                || labels.rule != null
                || group.column != null;
        Explanation found = isClass ? ofClass() : ofConstruction();
        answer = new ExplanationPrinter(found);
        if (svg != null) {
            draw(answer, svg);
        }
        boolean rejected = found.outcome() == Outcome.REJECTED;
        if (json) {
            session.printJson(answer.json());
        } else {
            answer.print(session.out);
            if (rejected && svg == null && answer.view().showsRun()) {
                session.out.println("\n--svg FILE draws every unit's state at every step.");
            }
            if (rejected && sweep.words.contains("variant=printed")) {
                session.out.println("docs/papers.md says why the printed proof fails.");
            }
        }
        return Exit.unless(rejected || (!isClass && found.outcome() == Outcome.UNDECIDED));
    }

    private void draw(ExplanationPrinter printer, Path file) {
        int points = printer.found().problem().size();
        if (point != null && (point < 0 || point >= points)) {
            throw new InputException("--point must be from 0 to %d", points - 1);
        }
        try {
            boolean named = file.toString().toLowerCase(Locale.ROOT).endsWith(".svg");
            if (!named && Files.isRegularFile(file) && Files.size(file) > 0) {
                throw new InputException("%s exists, and is no .svg file", Text.quote(file.toString()));
            }
            Files.writeString(file, printer.svg(point));
        } catch (IOException e) {
            throw new InputException("cannot write the drawing: %s", Text.rootCause(e));
        }
    }

    private Explanation ofConstruction() {
        if (ClassSweep.isOnlyAClass(sweep.name)) {
            throw new InputException("%s is a class, so it needs --points", sweep.name);
        }
        Map<String, String> given = Sweep.single(sweep.words);
        Recipe recipe = Catalog.build(sweep.name, given);
        Labeling labeling = labels.typedFor(recipe.problem().scope());
        return Explanation.of(Text.title(sweep.name, given), recipe, labeling, budget.budget());
    }

    private Explanation ofClass() {
        PointReader.Limit limit = sweep.limit(size -> {});
        var unused = Sweep.single(sweep.words);
        PointReader reader = new PointReader(sweep.reading.options(labels.column(), group), limit, session::notice);
        PointSet points = sweep.read(session, reader, budget.seed, labels.rule == null);
        Arguments arguments = sweep.members(session, List.of(points)).get(0);
        Explanation found = Explanation.search(
                Text.title(sweep.name, arguments.values()),
                sweep.model(arguments, points),
                points,
                labels.onPoints(points, session),
                budget.budget(),
                json ? Integer.MAX_VALUE : MAX_MULTIPLIERS);
        session.announce(points);
        return found;
    }
}
