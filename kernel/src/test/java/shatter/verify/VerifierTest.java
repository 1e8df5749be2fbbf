package shatter.verify;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static shatter.Given.HALFSPACE;
import static shatter.Given.assertBadInput;
import static shatter.Given.assertIllegal;
import static shatter.Given.json;
import static shatter.Given.onLine;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shatter.Given;
import shatter.certificate.Certificate;
import shatter.check.EntryChecker;
import shatter.check.Outcome;
import shatter.check.symmetry.OrbitChecker;
import shatter.check.symmetry.OrbitClosure;
import shatter.model.Problem;
import shatter.number.Precision;
import shatter.proof.Symmetry;
import shatter.space.Labeling;
import shatter.space.Scope;

/** How a file is read, and what its lines add up to. */
class VerifierTest {
    private static final String HEADER = Certificate.header(onLine(HALFSPACE, 4)) + "\n";

    private final List<String> faults = new ArrayList<>();

    /** The witness is right for 0000 alone. */
    private static String entry(String labeling) {
        return json("{'labeling':'" + labeling + "','witness':{'weights':['-1','0']}}\n");
    }

    private static CertificateFile file(byte[] bytes) {
        return new CertificateFile("file", new ByteArrayInputStream(bytes));
    }

    private static CertificateFile file(String text) {
        return file(text.getBytes(UTF_8));
    }

    private Conclusion verify(CertificateFile file) {
        return Verifier.verify(file, Precision.DEFAULT, faults::add);
    }

    private static CertificateFile forgery(String name) throws IOException {
        return file(Files.readAllBytes(Path.of("../data/certificates/forged", name + ".jsonl")));
    }

    @ParameterizedTest
    @CsvSource({"UTF-8, true", "UTF-16LE, true", "UTF-16LE, false", "UTF-16BE, true", "UTF-16BE, false"})
    void aFileReadsTheSameHoweverItWasSaved(String encoding, boolean marked) throws IOException {
        String untidy = (HEADER + "\n\u00a0 "
                        + entry("0000").replace("-", "\u2212").strip() + "\u200b\ufeff\n")
                .replace("\n", "\r\n");
        byte[] plain = ((marked ? "\ufeff" : "") + untidy).getBytes(encoding);
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(plain);
        }
        CertificateFile clean = file(HEADER + entry("0000"));
        verify(clean);
        String digest = clean.digest();

        for (CertificateFile file : List.of(file(plain), file(packed.toByteArray()))) {
            assertThat(file.next(1000))
                    .containsExactly(new Line("file", 3, entry("0000").strip()));
            assertThat(file.digest())
                    .isEqualTo(digest)
                    .isNotEqualTo(file(HEADER + entry("0001")).digest());
        }
    }

    @Test
    void everyLineOfALongFileComesOnceAndInOrder() {
        List<Long> numbers = new ArrayList<>();
        List<Integer> sizes = new ArrayList<>();
        for (List<Line> lines :
                file(HEADER + entry("0000").repeat(3000).replace('\n', '\r')).batches(100_000)) {
            lines.forEach(line -> numbers.add(line.number()));
            sizes.add(lines.size());
            assertThat(lines).allMatch(line -> line.text().equals(entry("0000").strip()));
        }
        assertThat(numbers)
                .hasSize(3000)
                .isSorted()
                .doesNotHaveDuplicates()
                .startsWith(2L)
                .endsWith(3001L);
        assertThat(sizes).hasSizeBetween(2, 5);
    }

    @Test
    void eachWrongLineIsNamedUpToTenAndTheFirstIsKept() {
        Conclusion found = verify(file(HEADER
                + IntStream.range(0, 13)
                        .mapToObj(n -> entry(Labeling.at(n, 4).text()))
                        .collect(Collectors.joining())));

        assertThat(faults).hasSize(11).endsWith("and 2 more lines");
        for (int n = 1; n <= 10; n++) {
            assertThat(faults.get(n - 1))
                    .startsWith("file, line " + (n + 2) + ": labeling " + Labeling.at(n, 4) + " is rejected");
        }
        assertThat(found.failure().orElseThrow().labeling()).isEqualTo("0001");
        assertThat(found.counts().rejected()).isEqualTo(12);
        assertThat(found.missing()).isEqualTo(3);
        assertThat(found.holds(true)).isFalse();
        assertThat(found.provedInPart()).isEmpty();
    }

    @Test
    void aWrongEntryRejectsOneLabelingOnly() throws IOException {
        Counts counts = verify(forgery("family-one-row-lost")).counts();

        assertThat(counts.rejected()).isOne();
        assertThat(counts.undecided()).isEqualTo((1 << 14) - 1);
        assertThat(faults).singleElement().asString().contains("the entry for ************** is rejected");
    }

    /** Each family fails just where its two labels differ, or just where they agree. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            'groups':[0,0]  | *  | [],[],[],['2','0']                     | 0
            'groups':[0,1]  | ** | [],[],[],['2','0']                     | 1
            'balanced':true | ** | ['2','0'],['0','2'],['2','-2'],['2','0'] | 0
            'balanced':false| ** | ['2','0'],['0','2'],['2','-2'],['2','0'] | 1
            """)
    void aFamilyIsRejectedOnlyForALabelingInQuestion(String scope, String pattern, String rows, int rejected) {
        Conclusion found = verify(file(json("""
                {'format':2,'model':{'kind':'polynomial','degree':1},'points':[['0'],['1']],%s}
                {'labeling':'%s','family':{'base':{'weights':['-1','0']},'blocks':[\
                {'reads':[0,1],'at':[['weights',0],['weights',1]],'add':[%s]}]}}
                """.formatted(scope, pattern, rows))));

        assertThat(found.counts().rejected()).isEqualTo(rejected);
        assertThat(found.counts().realized()).isZero();
        assertThat(found.holds(true)).isFalse();
    }

    @Test
    void aClaimAboutOtherLabelingsIsNotTaken() {
        ByCoverage verifier = new ByCoverage("file", onLine(HALFSPACE, 4), faults::add);
        var claim = Verifier.check(new EntryChecker(onLine(HALFSPACE, 3), Precision.DEFAULT), entry("000"));

        assertIllegal("other labelings", () -> verifier.add(List.of(new Line("file", 2, "")), List.of(claim)));
    }

    @ParameterizedTest
    @CsvSource({
        "3, 0, 0, 0, false, unfinished",
        "1, 1, 1, 1, false, construction-fails",
        "2, 1, 1, 0, false, not-shattered",
        "3, 0, 1, 0, false, inconclusive",
        "4, 0, 0, 0, false, shattered",
        "4, 0, 0, 0, true, groups-realized"
    })
    void theVerdictIsTheFirstThatApplies(
            BigInteger realized,
            BigInteger impossible,
            BigInteger undecided,
            BigInteger rejected,
            boolean grouped,
            String verdict) {
        Counts counts = new Counts(realized, impossible, undecided, rejected, BigInteger.ZERO);

        assertThat(new Conclusion(new Scope(2, grouped, false), counts, null).verdict())
                .hasToString(verdict);
    }

    @Test
    void onlyAllLabelingsOfThePointsShatterThem() {
        Counts two = Counts.of(Outcome.REALIZED, BigInteger.TWO);

        assertThat(Verdict.of(two, BigInteger.TWO, Optional.empty())).isEqualTo(Verdict.SAMPLE_PASSED);
        assertThat(new Conclusion(new Scope(2, false, true), two, null).verdict())
                .isEqualTo(Verdict.BALANCED_REALIZED);
        assertThat(new Conclusion(new Scope(2, true, true), two, null).verdict())
                .isEqualTo(Verdict.BALANCED_GROUPS_REALIZED);
    }

    @Test
    void blankLinesAndMixedLineEndsLoseNoEntryAndNoLineNumber() {
        String line = entry("0000").strip();
        String text = HEADER + line + "\n\n \t\r" + line + "\n\r\n" + line;

        assertThat(file(text).next(1000))
                .containsExactly(new Line("file", 2, line), new Line("file", 5, line), new Line("file", 7, line));
    }

    @Test
    void anEndlessLineIsRefused() {
        InputStream endless = new ByteArrayInputStream(new byte[0]) {
            @Override
            public synchronized int read(byte[] bytes, int from, int length) {
                Arrays.fill(bytes, from, from + length, (byte) '[');
                return length;
            }
        };

        assertBadInput("line 1 is longer than 64 MB", () -> new CertificateFile("file", endless));
    }

    @Test
    void onlyAFileWithGapsAndProofsSaysWhatItProvesInPart() {
        assertThat(verify(file(HEADER + entry("0000"))).provedInPart().orElseThrow())
                .endsWith("they prove 1 realized.");
        assertThat(verify(file(HEADER)).provedInPart()).isEmpty();
        assertThat(verify(file(HEADER)).lack("file", false).orElseThrow()).endsWith("--partial accepts that");
    }

    @Test
    void countsCannotGoBad() {
        Counts word = Counts.onSolversWord(BigInteger.TWO);
        Counts checked = Counts.of(Outcome.IMPOSSIBLE, BigInteger.ONE);
        Problem balanced = new Problem(HALFSPACE, Given.points("0 1"), null, true);
        OrbitClosure closure = new OrbitClosure(new OrbitChecker(balanced, new Symmetry(List.of(0, 1), List.of())));

        assertThat(word.plus(checked).unchecked()).isEqualTo(2);
        assertThat(word.plus(word).unchecked()).isEqualTo(4);
        assertIllegal("negative", () -> Counts.of(Outcome.UNDECIDED, BigInteger.valueOf(-1)));
        assertIllegal(
                "negative",
                () -> new Counts(BigInteger.ONE, BigInteger.ONE, BigInteger.ONE, BigInteger.ONE, BigInteger.TWO));
        assertIllegal("malformed", () -> Counts.of(new EntryChecker(balanced, Precision.DEFAULT).check("{")));
        assertIllegal("orbits count all", () -> Counts.of(closure));
    }

    @Test
    void theFirstRejectionIsShownOrElseTheFirstClaimThatIsLeftOpen() {
        Failure open = new Failure("0*", Outcome.UNDECIDED, "why");
        Failure wrong = new Failure("01", Outcome.REJECTED, "why");

        assertThat(Stream.of(Outcome.values()).filter(outcome -> Failure.replaces(null, outcome)))
                .containsExactly(Outcome.UNDECIDED, Outcome.REJECTED);
        assertThat(Stream.of(Outcome.values()).filter(outcome -> Failure.replaces(open, outcome)))
                .containsExactly(Outcome.REJECTED);
        assertThat(Outcome.values()).noneMatch(outcome -> Failure.replaces(wrong, outcome));
        assertThat(open.describe()).isEqualTo("labeling 0* is undecided: why");
    }

    @Test
    void eachEntryOfOrbitsIsHandedOnAndALabelingThatIsLeftOpenIsNamed() throws IOException {
        CertificateFile file = forgery("gap-dependency-left-out");
        OrbitChecker rule = new OrbitChecker(
                file.problem(), Symmetry.read(file.symmetry().orElseThrow().text()));
        List<Step> steps = new ArrayList<>();

        new ByClosure("file", new OrbitClosure(rule), faults::add, steps::add).run(file, () -> rule);

        assertThat(steps).extracting(step -> step.realized().intValueExact()).containsExactly(10, 4);
        assertThat(faults).singleElement().asString().containsPattern("not closed: labeling (0110|1001) is next to");
    }
}
