package shatter.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import shatter.certificate.Certificate;
import shatter.check.Outcome;
import shatter.json.Json;
import shatter.leaves.Range;
import shatter.model.Problem;
import shatter.search.Budget;
import shatter.search.Recorder;
import shatter.search.SearchJob;
import shatter.search.orbit.CheckedSymmetry;
import shatter.store.Folder;
import shatter.store.Folders;
import shatter.store.InstanceResult;
import shatter.store.OrbitLog;
import shatter.store.Results;
import shatter.store.Store;
import shatter.verify.Step;

class SymmetryTest {
    private static final String COUNT = "count halfspace --points cube:5 --json";
    private static final String COUNTS = "94572 4294872724 0 0";

    @TempDir
    Path folder;

    private Path file(List<String> lines) throws IOException {
        return Files.write(folder.resolve("mine.jsonl"), lines);
    }

    private List<Path> orbitFiles() throws IOException {
        try (Stream<Path> files = Files.list(folder.resolve("results/orbits"))) {
            return files.filter(file -> file.getFileName().toString().matches("part-0*[1-9]\\d*\\.parquet"))
                    .sorted()
                    .toList();
        }
    }

    private static List<String> proof(Cli cli) {
        return cli.run("export").expect(0).out().lines().toList();
    }

    @Test
    void theInstanceIsTheOneThatTheWalkGives() {
        Cli cli = Cli.in(folder);
        Cli.Result walked = cli.run(COUNT + " --symmetry none").expect(0);
        assertThat(orbitRows(cli)).isZero();
        Cli.Result counted = cli.run(COUNT + " --partitions 3").expect(0);
        assertThat(counted.err()).contains("46,080 symmetries").doesNotContain("reused");
        assertThat(counted.counts()).isEqualTo(walked.counts()).isEqualTo(COUNTS);
        assertThat(counted.row().get("instance")).isEqualTo(walked.row().get("instance"));
        assertThat(cli.run(COUNT).expect(0).err()).contains("reused");

        assertThat(cli.accounts().get(0).kept(Outcome.REALIZED)).isEqualTo(32);
        Json audited = cli.run("verify --json").expect(0).row();
        assertThat(audited.get("rechecked").bigCount()).isEqualTo(1L << 32);
        assertThat(audited.get("not_kept").count()).isZero();
        cli.run("report").expect(0);

        assertThat(cli.run(COUNT + " --symmetry none --force").expect(0).err()).doesNotContain("reused");
        assertThat(orbitRows(cli)).isZero();
        cli.run("verify").expect(0);
    }

    private static long orbitRows(Cli cli) {
        Results stored = Results.read(new Folder(cli.results()));
        return stored.orbits(stored.instances().get(0))
                .read()
                .mapToLong(List::size)
                .sum();
    }

    @Test
    void whatNeedsSingleLabelingsWalks() {
        Cli cli = Cli.in(folder);
        for (String line : List.of(
                "count halfspace --points cube:3",
                "count halfspace --points cube:3 --keep all --symmetry always",
                COUNT + " --sample 10")) {
            assertThat(cli.run(line).expect(0).err()).doesNotContain("symmetries");
        }
        assertThat(cli.accounts()).noneMatch(result -> result.instance().byOrbits());
    }

    @Test
    void smallSetsKeepEveryCertificateEitherWay() throws IOException {
        Cli cli = Cli.in(folder);
        assertThat(cli.run("count ball --points grid:3x3 --symmetry always --json")
                        .expect(0)
                        .counts())
                .isEqualTo("108 404 0 0");
        Path file = file(proof(cli));
        assertThat(file).content().doesNotContain("orbits");
        assertThat(cli.run("verify --json", file).expect(0).counts()).isEqualTo("108 404 0 0");
    }

    @Test
    void theProofVerifiesAndImports() throws IOException {
        Cli cli = Cli.in(folder);
        cli.run(COUNT).expect(0);
        List<String> proof = proof(cli);
        Path file = file(proof);
        assertThat(cli.run("verify --json", file).expect(0).counts()).isEqualTo(COUNTS);
        assertThat(cli.run("import --json", file).expect(0).counts()).isEqualTo(COUNTS);
        assertThat(cli.run("export mine").out().lines()).isEqualTo(proof);
        cli.run("verify").expect(0);
        cli.run("report").expect(0);

        file(proof.subList(0, proof.size() - 1));
        assertThat(cli.run("verify", file).expect(1).err()).contains("is not closed: labeling ", "are missing");
        assertThat(cli.run("verify --json --partial", file)
                        .expect(0)
                        .row()
                        .get("impossible")
                        .count())
                .isZero();
        assertThat(cli.run("import --json", file).expect(0).row().get("verdict").text())
                .isEqualTo("inconclusive");
        cli.run("verify").expect(0);
    }

    @Test
    void aForgedFileIsRefusedByLine() throws IOException {
        Cli cli = Cli.in(folder);
        cli.run(COUNT).expect(0);
        List<String> proof = proof(cli);
        record Forgery(int line, UnaryOperator<String> change, int status, String message) {}
        for (Forgery forgery : List.of(
                new Forgery(
                        1, line -> line.replace("\"format\":2", "\"format\":1"), 2, "line 2: this kind of entry needs"),
                new Forgery(
                        2,
                        line -> line.replaceFirst("\"signs\":\"\\+", "\"signs\":\"-"),
                        1,
                        "line 2: generator 0 takes"),
                new Forgery(2, line -> "", 2, "line 3: orbits belongs in a proof by orbits"),
                new Forgery(4, line -> line.replaceFirst("\"size\":", "\"size\":1"), 1, "line 4: labeling "),
                new Forgery(4, line -> line + "\n" + line, 1, "line 5: the orbit of labeling"),
                new Forgery(
                        4, line -> "{\"labeling\":\"" + "*".repeat(32) + "\",\"undecided\":\"\"}", 2, "line 4: "))) {
            List<String> lines = new ArrayList<>(proof);
            lines.set(forgery.line() - 1, forgery.change().apply(lines.get(forgery.line() - 1)));
            for (String command : List.of("verify --partial", "import")) {
                Cli.Result refused = cli.run(command, file(lines)).expect(forgery.status());
                assertThat(refused.err()).contains(forgery.message());
                assertThat(refused.out()).isEmpty();
            }
        }
        assertThat(cli.accounts().get(1).counts().total()).isZero();
        cli.run("verify").expect(0);
    }

    /** Leaves what a run that is killed would: the instance, and its first rows of orbits, each in a file of its own. */
    private void interrupt(Cli cli, int rows, UnaryOperator<Step> change) throws IOException {
        Results stored = Results.read(new Folder(cli.results()));
        InstanceResult finished = stored.instances().get(0);
        Store.Entry again = Folders.entry(stored, finished);
        List<String> proof = proof(cli);
        CheckedSymmetry checkedSymmetry = CheckedSymmetry.read(Certificate.readHeader(proof.get(0)), proof.get(1));
        try (Store store = Folders.openForced(new Folder(cli.results()))) {
            OrbitLog log =
                    new OrbitLog(store, store.register(List.of(again), true).get(0), checkedSymmetry);
            log.commit();
            for (String entry : proof.subList(2, 2 + rows)) {
                log.add(change.apply(Step.adding(
                        log.closure(), entry, checkedSymmetry.checker().check(entry), 0)));
                log.commit();
            }
        }
    }

    @Test
    void aRunGoesOnFromItsCommittedOrbits() throws IOException {
        Cli cli = Cli.in(folder);
        cli.run(COUNT).expect(0);
        interrupt(cli, 3, step -> step);
        Json unfinished = cli.run("verify --json").expect(0).row();
        assertThat(unfinished.get("verdict").text()).isEqualTo("unfinished");
        assertThat(unfinished.get("realized").count()).isZero();
        List<String> begun = proof(cli);
        Cli.Result resumed = cli.run(COUNT).expect(0);
        assertThat(resumed.err()).containsPattern("resuming halfspace after \\d+ orbits");
        assertThat(resumed.counts()).isEqualTo(COUNTS);
        assertThat(proof(cli)).startsWith(begun.toArray(String[]::new));
        cli.run("verify").expect(0);

        interrupt(cli, 3, step -> step);
        Files.delete(orbitFiles().get(1));
        assertThat(cli.run("verify").expect(1).err()).contains("a file before it is lost");
        Cli.Result again = cli.run(COUNT).expect(0);
        assertThat(again.err()).contains("starting halfspace again");
        assertThat(again.counts()).isEqualTo(COUNTS);
        cli.run("verify").expect(0);
    }

    @Test
    void unfinishedWorkIsNotDiscardedInSilence() throws IOException {
        Cli cli = Cli.in(folder);
        cli.run(COUNT).expect(0);
        interrupt(cli, 3, step -> step);
        assertThat(cli.run(COUNT + " --symmetry none").expect(0).err())
                .contains("discarding its unfinished run, which went by orbits");

        Results stored = Results.read(new Folder(cli.results()));
        InstanceResult walked = stored.instances().get(0);
        Store.Entry again = Folders.entry(stored, walked);
        Problem problem = Certificate.readHeader(
                cli.run("export").out().lines().findFirst().orElseThrow());
        try (Store store = Folders.openForced(new Folder(cli.results()))) {
            store.add(
                    store.register(List.of(again), true).get(0),
                    new SearchJob(problem, null, Budget.DEFAULT).run(Range.of(0, 8), Recorder.keeping(problem, 0)),
                    null);
        }
        Cli.Result counted = cli.run(COUNT).expect(0);
        assertThat(counted.err()).contains("discarding its unfinished run, which walked the tree");
        assertThat(counted.counts()).isEqualTo(COUNTS);
    }

    @Test
    void theAuditFindsOrbitsThatAreLostOrMiscounted() throws IOException {
        Cli cli = Cli.in(folder);
        cli.run(COUNT).expect(0);
        interrupt(
                cli,
                3,
                step -> new Step(
                        step.entry(),
                        step.listed(),
                        step.opened(),
                        step.realized().add(BigInteger.TWO),
                        0));
        assertThat(cli.run("verify").expect(1).err()).contains("not those stored");

        cli.run(COUNT + " --force").expect(0);
        interrupt(cli, 3, step -> step);
        cli.run(COUNT).expect(0);
        Files.delete(orbitFiles().get(orbitFiles().size() - 1));
        assertThat(cli.run("verify").expect(1).err()).contains("not what was counted");
        assertThat(cli.run("export").err()).contains("are damaged");
        for (Path file : orbitFiles()) {
            Files.writeString(file, "no Parquet");
        }
        assertThat(cli.run("verify").expect(1).err()).contains("its orbits are missing");
        assertThat(cli.run(COUNT + " --force").expect(0).counts()).isEqualTo(COUNTS);
        cli.run("verify").expect(0);
    }

    @Test
    void keepingNoneStoresNoEntry() {
        Cli cli = Cli.in(folder);
        assertThat(cli.run(COUNT + " --keep none").expect(0).counts()).isEqualTo(COUNTS);
        assertThat(proof(cli)).hasSize(1);
        assertThat(cli.run("verify --json").expect(0).row().get("not_kept").bigCount())
                .isEqualTo(1L << 32);
    }
}
