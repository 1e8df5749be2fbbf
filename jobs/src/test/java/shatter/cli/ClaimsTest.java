package shatter.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.auto.service.AutoService;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shatter.construct.Arguments;
import shatter.construct.Catalog;
import shatter.construct.Construction;
import shatter.construct.Parameter;
import shatter.construct.Recipe;
import shatter.fact.Evidence;
import shatter.json.Json;
import shatter.model.Witness;
import shatter.number.Precision;
import shatter.number.Rational;
import shatter.search.Job;
import shatter.search.RecipeJob;
import shatter.search.Recorder;
import shatter.space.Points;
import shatter.store.Folder;
import shatter.store.Folders;
import shatter.store.InstanceResult;
import shatter.store.Results;
import shatter.store.Store;
import shatter.store.format.Format;
import shatter.store.row.DimensionRow;
import shatter.store.row.GrowthCell;
import shatter.store.row.InstanceRow;
import shatter.verify.ClaimFailure;

/** Every claim on a dimension is checked, or says whose word it is. */
class ClaimsTest {
    /** Says that one monomial of degree 1 shatters any number of points on a line. */
    @AutoService(Construction.class)
    public static final class Boast implements Construction {
        @Override
        public String name() {
            return "boast";
        }

        @Override
        public String source() {
            return "a test";
        }

        @Override
        public List<Parameter> parameters() {
            return List.of(Parameter.integer("n", "points"));
        }

        @Override
        public Recipe build(Arguments arguments) {
            return Recipe.of(
                    "{\"kind\":\"higher-order-neuron\",\"terms\":1,\"degree\":1}",
                    Points.of(arguments.integer("n", 1, 100), 1, (i, j) -> Rational.of(i)),
                    labeling -> new Witness(List.of(Rational.ONE)));
        }
    }

    @TempDir
    Path folder;

    @Test
    void aConstructionsSizeIsAClaimAndMayNotPassTheUpperBound() {
        Cli cli = Cli.in(folder);
        // A polynomial of degree 1 shatters two points of a line.
        assertThat(cli.run("bounds boast n=2").expect(0).out())
                .startsWith("boast n=2: the VC dimension is exactly 2.")
                .containsPattern("lower +2 +claimed");
        assertThat(cli.run("bounds boast n=3").expect(1).out()).startsWith("boast n=3: the claim of 3 points is false");
    }

    @ParameterizedTest
    @CsvSource({
        "halfspace n=3, 4",
        "halfspace n=3 bias=false, 3",
        "polynomial n=2 degree=3, 10",
        "ball n=4, 5",
        "box n=3, 6",
        "intervals k=4, 8"
    })
    void textbookDimensionsAreExact(String words, int dimension) {
        assertThat(Cli.in(folder).run("bounds " + words).expect(0).out())
                .startsWith(words + ": the VC dimension is exactly " + dimension + ".");
    }

    /** Every unit of the chain reads one other, so its labels are those of a half-line, which shatter two points. */
    @Test
    void aClaimAboutAnotherNetOfTheSameSizeIsNoBoundOnThisOne() throws IOException {
        String units = IntStream.range(0, 12)
                .mapToObj(i -> "{'name':'h%d','gate':'threshold','from':['%s'],'bias':true}"
                        .formatted(i, i == 0 ? "u" : "h" + (i - 1)))
                .collect(Collectors.joining(","));
        Path chain = Files.writeString(
                folder.resolve("chain.json"),
                ("{'kind':'recurrent-net','inputs':['u'],'units':[" + units + "],'output':'h11','repeat':12}")
                        .replace('\'', '"'));
        Cli cli = Cli.in(folder);
        assertThat(cli.run("bounds rnn k=1 --architecture", chain).expect(0).out())
                .startsWith("rnn k=1: the VC dimension is exactly 2.")
                .contains("Another net of this size");
        assertThat(cli.run("bounds rnn k=1 --json --architecture", chain)
                        .expect(0)
                        .out())
                .contains("\"lower_bound\":2", "\"upper_bound\":2");
    }

    /** No more than 2^2 points of 0s and 1s differ in the plane, and the atlas has 6 others that this class shatters. */
    @Test
    void aBoundForInputsThatAre0Or1SaysSo() {
        Cli cli = Cli.in(folder);
        String net = "bounds mlp hidden=2 activation=threshold --points ";
        assertThat(cli.run(net + "cube:2").expect(0).out())
                .contains(": on inputs that are 0 or 1, the VC dimension is ")
                .containsPattern("upper +7 +argued")
                .doesNotContain("atlas")
                .contains("Among all inputs of this dimension, it is claimed to be at most 6.");
        assertThat(cli.run(net + "cube:2 --json").row().flag("boolean_inputs_only", false))
                .isTrue();
        assertThat(cli.run(net + "grid:3x3").expect(0).out())
                .contains("threshold: the VC dimension is claimed to be exactly 6.");
        assertThat(cli.run(net + "grid:3x3 --json").row().flag("boolean_inputs_only", true))
                .isFalse();
        assertThat(cli.run("bounds box --points cube:2").out()).startsWith("box: the VC dimension is exactly 4.");
        assertThat(cli.run("bounds rnn activation=threshold w=9 k=9 inputs=boolean")
                        .out())
                .contains(": on inputs that are 0 or 1, ");
    }

    @Test
    void intervalsHaveNoDimensionOffTheLine() {
        assertThat(Cli.in(folder).run("bounds intervals k=2 n=2").expect(2).err())
                .contains("n must be 1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            polytope k=2 --points grid:3x3 | That is also the VC dimension of the class among all points with 2 coordinates
            box --points cube:2            | The VC dimension of the class among all points with 2 coordinates is 4,
            balls k=2 --points cube:2      | That is a lower bound for the class, which may shatter more points elsewhere.
            """)
    void vcdimSaysWhatIsKnownOfOtherPoints(String words, String sentence) {
        assertThat(Cli.in(folder)
                        .run("vcdim " + words)
                        .expect(0)
                        .out()
                        .lines()
                        .toList()
                        .get(1))
                .startsWith(sentence);
    }

    @Test
    void aSearchThatStopsShortOfATextbookDimensionNamesIt() {
        assertThat(Cli.in(folder)
                        .run("search box --inputs 2 --target 2")
                        .expect(0)
                        .out())
                .contains("It is known to be exactly 4, by the number of faces.");
    }

    @Test
    void aBiasAloneShattersOnePointWithinItsBound() throws IOException {
        Path file = Files.writeString(folder.resolve("bias.jsonl"), """
            {"format":1,"model":{"kind":"higher-order-neuron","terms":0,"degree":2},"points":[["1"]]}
            {"labeling":"0","witness":{"bias":"-1","terms":[]}}
            {"labeling":"1","witness":{"bias":"1","terms":[]}}
            """);
        Json row = Cli.in(folder).run("verify --json", file).expect(0).row();
        assertThat(row.get("verdict").text()).isEqualTo("shattered");
        assertThat(row.get("upper_bound").count()).isEqualTo(1);
    }

    @Test
    void anExactDimensionIsStoredWithItsProofAndAForgedOneIsFound() {
        Cli cli = Cli.in(folder);
        Json row = cli.run("vcdim halfspace --points grid:3x3 --growth --json")
                .expect(0)
                .row();
        assertThat(row.get("evidence").text()).isEqualTo("checked");
        assertThat(row.get("growth").list(size -> size.get("evidence").text()))
                .hasSize(9)
                .containsOnly("checked");
        assertThat(cli.run("verify").expect(0).out()).contains("Rechecked the proof of 1 exact dimension.");

        DimensionRow sound =
                Results.read(new Folder(cli.results())).rows(Format.DIMENSIONS).get(0);
        String header = sound.proof().lines().findFirst().orElseThrow();
        List<GrowthCell> tooMany = List.of(new GrowthCell(4, BigInteger.valueOf(15), null, null, Evidence.CHECKED));
        Map<DimensionRow, String> forged = Map.of(
                forge(sound, 3, null, null), "nothing checked shows that it is exact",
                forge(sound, 2, sound.proof(), null), "its instance shatters 3 points",
                forge(sound, 3, header + "\n{\"at_most\":9,\"by\":\"distinct\"}", null),
                        "nothing checked shows that it is exact",
                forge(sound, 3, header + "\n{\"at_most\":3,\"by\":\"search\",\"excluded\":[]}", null),
                        "nothing excludes the points",
                forge(sound, 3, sound.proof().replace("\"1\"", "\"7\""), null),
                        "the instance is not the class on that subset",
                forge(sound, 3, sound.proof(), tooMany), "its growth value at size 4 contradicts it");
        forged.forEach((lie, complaint) -> {
            try (Store store = Folders.open(new Folder(cli.results()))) {
                store.put(Format.DIMENSIONS, lie);
            }
            assertThat(cli.run("verify").expect(1).err()).contains(complaint);
        });
    }

    private static DimensionRow forge(DimensionRow row, int dimension, String proof, List<GrowthCell> growth) {
        return new DimensionRow(
                row.run(),
                row.name(),
                row.params(),
                row.points(),
                dimension,
                row.subset(),
                true,
                row.basis(),
                row.instance(),
                growth,
                row.seconds(),
                row.finishedAt(),
                row.command(),
                row.version(),
                Evidence.CHECKED,
                proof,
                row.provenance(),
                row.groups(),
                null,
                null,
                null);
    }

    @Test
    void aDimensionOnASolversWordSaysSo() {
        Cli cli = Cli.in(folder);
        Json row = cli.run("vcdim mlp hidden=1x2 activation=threshold --points cube:2 --growth --json")
                .expect(0)
                .row();
        assertThat(row.flag("exact", false)).isTrue();
        assertThat(row.get("evidence").text()).isEqualTo("solver");
        assertThat(row.get("growth")
                        .list(size -> size.get("labelings").count() + " "
                                + size.get("evidence").text()))
                .containsExactly("2 checked", "4 checked", "8 checked", "14 solver");
    }

    @Test
    void aShatteredSizeAboveItsUpperBoundIsAFailedClaim() {
        Cli cli = Cli.in(folder);
        cli.run("run monomial n=2").expect(0);
        InstanceResult sound = cli.accounts().get(0);
        InstanceRow row = sound.instance();
        InstanceResult bounded = new InstanceResult(new InstanceRow(
                row.instance(),
                row.kind(),
                row.name(),
                row.params(),
                row.source(),
                row.sample(),
                row.seed(),
                row.model(),
                row.points(),
                row.pointsDigest(),
                row.weights(),
                row.weightsStrict(),
                row.inputLength(),
                BigInteger.ONE,
                row.pointOrder(),
                row.mirrored(),
                row.keep(),
                row.effort(),
                row.precision(),
                row.expectedToFail(),
                row.fingerprint(),
                row.command(),
                row.version(),
                row.provenance(),
                row.proof(),
                row.byOrbits(),
                row.groups(),
                row.balanced()));
        Job job = new RecipeJob(Catalog.build("monomial", Map.of("n", "2")), null, Precision.DEFAULT);
        bounded.add(job.run(job.labelings().leaves(), Recorder.keeping(job.problem(), 0)), null, "");
        PrintWriter sink = new PrintWriter(new StringWriter());
        assertThatThrownBy(() -> Summaries.print(new Session(sink, sink, false), List.of(sound, bounded), false))
                .isInstanceOf(ClaimFailure.class)
                .hasMessageContaining("shatters 2 points, but its upper bound is 1");
    }

    @Test
    void aFormulaThatCannotFitIsRefusedBeforeAnythingIsWritten() throws IOException {
        Path net = Files.writeString(folder.resolve("net.json"), """
                {"kind": "recurrent-net", "inputs": ["u"], "output": "o",
                 "units": [{"name": "o", "gate": "threshold", "from": ["o", "u"], "bias": true}]}""");
        assertThat(Cli.in(folder)
                        .run("count rnn --points random:2000x100 --sample 1 --architecture " + net)
                        .expect(2)
                        .err())
                .contains("would have about 600,000 terms");
        assertThat(folder.resolve("results")).doesNotExist();
    }
}
