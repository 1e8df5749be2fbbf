package shatter.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import shatter.input.LabeledTable;
import shatter.input.Redaction;
import shatter.operation.Separate;
import shatter.search.Budget;
import shatter.store.Folder;

@Command(
        description =
                "Say whether a logistic regression is separated, and by which columns and rows, on a table of any height.",
        footer = {
            "",
            "Examples:",
            "  ./submit.sh separation --points data/trial.csv --labels relapse",
            "  ./submit.sh separation --table visits --labels status=dead,lost --id visit"
        })
final class SeparationCommand extends JsonCommand {

    @Mixin
    private TableOptions input;

    @Mixin
    private ResultsOption results;

    @Option(names = "--effort", paramLabel = "N", description = "Multiply the solver's budgets (default: 1).")
    int effort = Budget.DEFAULT.effort();

    @Override
    int run() {
        Budget budget = new Budget(effort, Budget.DEFAULT.seed(), Budget.DEFAULT.bits());
        Folder folder = session.folder(results.location);
        // A small file needs no Spark, so none is started yet.
        folder.holdsResults();
        if (session.checkOnly) {
            session.begin(folder);
        }
        LabeledTable table = input.read(session, true);
        Redaction redaction =
                Redaction.of(table.request().kind(), table.request().source());
        Separate found = Separate.run(table, input.rows.words(redaction), budget.effort(), folder);
        new SeparationPrinter(session, table, found).print(json);
        return Exit.FINISHED;
    }
}
