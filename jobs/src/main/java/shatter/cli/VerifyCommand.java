package shatter.cli;

import java.io.File;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import shatter.InputException;
import shatter.Lists;
import shatter.Text;
import shatter.input.InputFile;
import shatter.input.LabeledTable;
import shatter.input.Provenance;
import shatter.input.Redaction;
import shatter.json.JsonObject;
import shatter.number.Precision;
import shatter.operation.Audit;
import shatter.operation.Separate;
import shatter.operation.Verification;
import shatter.search.separation.SeparationCertificate;
import shatter.spark.EntryAudit;
import shatter.store.Folder;
import shatter.store.InstanceResult;
import shatter.store.Locations;
import shatter.store.format.Format;
import shatter.verify.Conclusion;

@Command(description = "Recheck a certificate file, or with no file audit the stored results. It never solves.")
final class VerifyCommand extends JsonCommand {
    @Parameters(
            index = "0",
            arity = "0..1",
            paramLabel = "FILE",
            description = "A certificate file, or - for standard input.")
    @Nullable
    InputFile file;

    @Option(names = "--partial", description = "Accept a file that lacks some labelings.")
    private boolean partial;

    @Option(
            names = "--max-precision",
            paramLabel = "BITS",
            description = "For a file: the ceiling on precision (default: 8192).")
    private int bits = Precision.DEFAULT.ceiling();

    @Mixin
    private ResultsOption results;

    @Mixin
    private TableOptions table;

    @Override
    int run() {
        boolean describesRows =
                !table.rows.words(Redaction.of(Provenance.Kind.NONE, "")).isEmpty();
        boolean namesTable = table.hasSource() || describesRows;
        if (file == null && namesTable) {
            throw new InputException("the options for a table go with a certificate of separation, so give its file");
        }
        if (file == null) {
            return audit(session.folder(results.location));
        }
        return namesTable || Separate.isCertificate(file)
                ? separation(Separate.read(file), describesRows)
                : verify(file);
    }

    /** A certificate is not trusted to name anything that would be run or fetched, so only a local file is taken from it. */
    private int separation(SeparationCertificate certificate, boolean describesRows) {
        SeparationCertificate.Source source = certificate.source();
        if (!table.hasSource()) {
            if (!source.kind().equals(Provenance.Kind.FILE.toString())
                    || Locations.hasScheme(source.name())
                    || !new File(source.name()).exists()
                    || !InputFile.of(source.name()).isRepeatable()) {
                throw new InputException(
                        "this certificate is about the %s %s, which it does not hold; give that with --points, --table or --query",
                        Text.printable(Text.shorten(source.kind(), 20)), Text.quote(source.name()));
            }
            table.points = InputFile.of(source.name());
        }
        if (!describesRows) {
            if (source.options().stream().anyMatch(word -> word.endsWith("=***"))) {
                throw new InputException(
                        "the certificate keeps back an option that may hold a query's secret; give --labels and the others again");
            }
            table.rows = RegressionOptions.parse(source.options());
        }
        LabeledTable rows = table.read(session, false);
        Separate found = new Separate(Separate.verify(certificate, rows), List.of(), Optional.empty());
        new SeparationPrinter(session, rows, found).print(json);
        if (!json) {
            session.out.println("\nThe certificate holds for " + rows.request().title() + ".");
        }
        return Exit.FINISHED;
    }

    private int audit(Folder folder) {
        folder.requireResults();
        session.begin(folder);
        Audit audit = Audit.run(session.rounds(OptionalInt.empty()), folder);
        boolean damaged = !audit.damage().isEmpty();
        String proofs = "Rechecked the proof of " + Text.count(audit.provedDimensions(), "exact dimension") + ".\n\n";
        String verdict = (audit.provedDimensions() > 0 ? proofs : "")
                + (damaged ? "The results are damaged." : "No damage found.");
        print(Lists.map(audit.instances(), audited -> row(audited).key("folder_damaged", damaged)), List.of(verdict));
        audit.caveats().forEach(session::notice);
        audit.damage().forEach(what -> session.notice("damage: " + what));
        return Exit.unless(damaged);
    }

    private static Row row(EntryAudit.Audited audited) {
        InstanceResult result = audited.instance();
        return new Row(Format.json(result.summary()))
                .cell("instance", result.title())
                .cell("labelings", result.labelings().count())
                .cell("covered once", result.counts().total())
                .both("rechecked", audited.recount().confirmed())
                .both("not kept", "not_kept", audited.recount().notKept())
                .cell("verdict", result.verdict());
    }

    private int verify(InputFile source) {
        Verification found = Verification.run(source, new Precision(bits), session.command(), session::notice);
        Conclusion conclusion = found.conclusion();
        if (json) {
            JsonObject row = Format.json(found.result().summary()).put("missing", conclusion.missing());
            conclusion.ceiling().ifPresent(most -> row.put("dimension_at_most", most));
            session.out.println(row);
        } else {
            Summaries.printTable(session.out, List.of(found.result()), false);
            conclusion.provedInPart().ifPresent(sentence -> session.out.println("\n" + sentence));
            conclusion.provedMargins().ifPresent(session.out::println);
            conclusion.dimension().ifPresent(sentence -> session.out.println("\n" + sentence));
        }
        conclusion.lack(source.toString(), partial).ifPresent(session::notice);
        Summaries.requireWithinBounds(found.result());
        return Exit.unless(!conclusion.holds(partial));
    }
}
