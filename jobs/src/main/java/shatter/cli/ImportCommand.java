package shatter.cli;

import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import shatter.Text;
import shatter.input.InputFile;
import shatter.operation.Import;

@Command(description = "Check a certificate file on the cluster, and store it as an instance.")
final class ImportCommand extends InstanceCommand {
    @Parameters(index = "0", paramLabel = "FILE")
    private InputFile file = InputFile.of("");

    @Override
    int run() {
        Import planned = Import.plan(file, request(null, keep));
        if (planned.missing().signum() > 0) {
            session.notice(
                    file + " lacks " + Text.number(planned.missing()) + " of the labelings; they count as undecided");
        }
        if (dryRun) {
            session.out.println(file + " is well formed, with "
                    + Text.count(planned.registration().problem().size(), "point") + ". No entry was checked.");
            return Exit.FINISHED;
        }
        Import.Imported imported = withEngine(planned::run);
        Summaries.print(session, List.of(imported.instance()), json);
        if (!json) {
            imported.dimension().ifPresent(row -> session.out.println("\n" + PlaneAnswers.claim(row)));
        }
        return Exit.unless(imported.instance().failure().isPresent());
    }
}
