package shatter.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import shatter.report.Report;
import shatter.store.Folder;
import shatter.store.Results;
import shatter.store.StaleSnapshotException;

@Command(description = "Write report.html into the results folder.")
final class ReportCommand extends Subcommand {
    private static final String NAME = "report.html";

    @Mixin
    private ResultsOption results;

    @Override
    int run() {
        Folder folder = session.folder(results.location);
        return StaleSnapshotException.retrying(() -> {
            Results stored = Results.read(folder);
            byte[] page = Report.html(stored).getBytes(UTF_8);
            folder.run("write to", () -> folder.replace(NAME, page));
            stored.damage().forEach(what -> session.notice("damage: " + what));
            session.out.println(folder.toString().replaceFirst("/*$", "/") + NAME);
            return Exit.FINISHED;
        });
    }
}
