package shatter.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import shatter.InputException;
import shatter.Lists;
import shatter.Text;
import shatter.bound.Bound;
import shatter.catalog.KnownBounds;
import shatter.catalog.Precedent;
import shatter.input.Atlas;
import shatter.input.Sweep;
import shatter.operation.AtlasRecord;
import shatter.operation.AtlasUpdate;
import shatter.operation.Precedents;
import shatter.spark.Keep;
import shatter.spark.Request;
import shatter.store.InstanceResult;
import shatter.store.format.Format;
import shatter.store.row.RecordRow;

@Command(
        description = "Prove the records that come with Shatter again, and store them. With no name, prove them all.",
        footer = {"", "Example: ./submit.sh atlas mlp activation=threshold inputs=2"})
final class AtlasCommand extends EngineCommand {
    @Parameters(
            index = "0",
            arity = "0..1",
            paramLabel = "NAME",
            description = "A class, or the name of a record's file.")
    private @Nullable String name;

    @Parameters(index = "1..*", paramLabel = "key=value")
    List<String> words = new ArrayList<>();

    @Option(
            names = "--folder",
            paramLabel = "DIR",
            description = "Another atlas than the built-in one, on this machine.")
    private @Nullable Path folder;

    @Option(
            names = "--update",
            description = "Write the stored records into --folder instead, where they beat its own.")
    private boolean update;

    @Override
    int run() {
        if (update) {
            return update();
        }
        List<AtlasRecord> records =
                AtlasRecord.chosen(folder == null ? Atlas.builtIn() : Atlas.in(folder), name, Sweep.expand(words));
        if (records.isEmpty()) {
            throw new InputException(
                    name == null
                            ? "that folder holds no atlas"
                            : "the atlas has no such record; atlas --dry-run lists them");
        }
        if (dryRun) {
            list(Lists.map(records, AtlasRecord::entry));
            return Exit.FINISHED;
        }
        Request request = request(null, Keep.ALL);
        List<AtlasRecord.Proved> all = withEngine(engine -> AtlasRecord.prove(engine, stored(), records, request));
        List<Precedent> precedents = Precedents.of(null);
        print(Lists.map(all, proved -> row(proved, precedents)));
        all.forEach(proved -> Summaries.requireWithinBounds(proved.instance()));
        return Exit.unless(all.stream().anyMatch(proved -> proved.row() == null));
    }

    private int update() {
        if (folder == null || name != null || dryRun) {
            throw new InputException("--update needs --folder DIR, and takes neither a name nor --dry-run");
        }
        List<Atlas.Entry> written = AtlasUpdate.run(stored(), folder);
        if (written.isEmpty()) {
            session.notice("no stored record beats those of the atlas");
        } else {
            list(written);
        }
        return Exit.FINISHED;
    }

    private void list(List<Atlas.Entry> entries) {
        if (json) {
            entries.forEach(entry -> session.out.println(entry.line()));
            return;
        }
        TextTable table = new TextTable("record", "points", "largest coordinate", "witnesses kept");
        entries.forEach(entry -> table.add(entry.file(), entry.points(), entry.largestCoordinate(), entry.witnesses()));
        table.print(session.out);
    }

    private static Row row(AtlasRecord.Proved proved, List<Precedent> precedents) {
        InstanceResult result = proved.instance();
        RecordRow row = proved.row();
        Optional<Bound> most = proved.record().space().searchSpace().upperBound();
        return new Row(row == null ? Format.json(result.summary()).put("exact", false) : Summaries.json(row, result))
                .cell("record", proved.record().entry().file())
                .cell("points", result.instance().points())
                .cell("at most", most.flatMap(Bound::value).orElse(null))
                .cell("labelings", result.labelings().count())
                .cell("realized", result.counts().realized())
                .cell("verdict", result.verdict() + (row != null && row.exact() ? ", and exact" : ""))
                .cell("bounds cites", range(KnownBounds.of(proved.record().subject(), precedents)));
    }

    private static String range(KnownBounds known) {
        String rest = known.least().map(most -> " to " + Text.number(most)).orElse(" or more");
        return known.greatest().map(Text::number).orElse("0") + (known.meet() ? "" : rest);
    }
}
