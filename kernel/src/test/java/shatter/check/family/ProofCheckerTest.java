package shatter.check.family;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import shatter.certificate.Certificate;
import shatter.check.Checker;
import shatter.check.Outcome;
import shatter.model.Problem;
import shatter.model.Witness;
import shatter.number.Precision;
import shatter.number.Rational;
import shatter.number.Sign;
import shatter.number.Span;
import shatter.number.SpanArithmetic;
import shatter.proof.Chain;
import shatter.proof.FamilyProof;
import shatter.space.LabelPattern;
import shatter.space.Labeling;

/** Proofs of whole families against enumeration, and at sizes where a fault hides from any sample. */
class ProofCheckerTest {
    private static final Precision PRECISION = new Precision(256);

    /** The first entry of a true certificate. */
    private record Sound(Problem problem, LabelPattern labelings, FamilyProof family) {
        static Sound in(Path file) throws IOException {
            List<String> lines = Files.readAllLines(file);
            Certificate.Entry entry = Certificate.readEntry(Certificate.readHeader(lines.get(0)), lines.get(1));
            return new Sound(entry.problem(), entry.labelings(), (FamilyProof) entry.statement());
        }
    }

    private static Sound sound(String name) throws IOException {
        return Sound.in(Path.of("../data/certificates/true", name + ".jsonl"));
    }

    private static Optional<Doubt> doubt(Problem problem, LabelPattern labelings, FamilyProof family) {
        return new FamilyCheck(problem, labelings, family, PRECISION).doubt();
    }

    private static List<Rational> nudged(List<Rational> numbers, Random random) {
        List<Rational> changed = new ArrayList<>(numbers);
        if (!numbers.isEmpty()) {
            int at = random.nextInt(numbers.size());
            Rational step = Rational.of(random.nextBoolean() ? 1 : -1).shift(-random.nextInt(7));
            changed.set(
                    at,
                    numbers.get(at)
                            .add(
                                    random.nextBoolean() && numbers.get(at).fits(1000)
                                            ? step
                                            : numbers.get(at).multiply(step)));
        }
        return changed;
    }

    private static FamilyProof perturbed(Problem problem, FamilyProof family, Random random) {
        List<FamilyProof.Addend> blocks = new ArrayList<>(family.blocks());
        List<Chain> chains = new ArrayList<>(family.chains());
        List<Rational> base = family.base().parameters();
        if (random.nextBoolean()) {
            base = nudged(base, random);
        } else if (chains.isEmpty()) {
            FamilyProof.Addend block = blocks.remove(random.nextInt(blocks.size()));
            List<List<Rational>> rows = new ArrayList<>(block.rows());
            int row = random.nextInt(rows.size());
            rows.set(row, nudged(rows.get(row), random));
            blocks.add(new FamilyProof.Addend(block.reads(), block.slots(), rows));
        } else {
            Chain chain = chains.remove(0);
            List<Chain.Stage> stages = new ArrayList<>(chain.stages());
            int at = random.nextInt(stages.size());
            stages.set(
                    at,
                    new Chain.Stage(
                            stages.get(at).point(),
                            stages.get(at).time(),
                            nudged(stages.get(at).ends(), random)));
            chains.add(new Chain(chain.unit(), chain.with(), stages));
        }
        return new FamilyProof(
                new Witness(base),
                problem.model().lifted().isPresent() && random.nextBoolean(),
                blocks,
                chains,
                family.bits(),
                family.order());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "linear-threshold-net",
                "logistic-net",
                "tanh-net",
                "saturated-net",
                "threshold-net",
                "rbf",
                "rbf-line",
                "product-unit",
                "signed-neuron",
                "low-degree-neuron",
                "monomial",
                "polynomial",
                "dnf"
            })
    void whateverIsAcceptedEnumerationConfirms(String name) throws IOException {
        Sound sound = sound("family-" + name);
        Problem problem = sound.problem();
        Checker plain = new Checker(problem, PRECISION);
        Random random = new Random(name.hashCode());
        int accepted = 0;
        for (int trial = 0; trial < 30; trial++) {
            FamilyProof family = perturbed(problem, sound.family(), random);
            Optional<Doubt> doubt = doubt(problem, sound.labelings(), family);
            if (doubt.isEmpty()) {
                accepted++;
                assertThat(LongStream.range(0, 1L << problem.size())
                                .mapToObj(number -> Labeling.at(number, problem.size()))
                                .filter(labeling -> labeling.text()
                                        .matches(sound.labelings().text().replace('*', '.'))))
                        .allMatch(labeling -> plain.outcome(labeling, family.numbers(labeling)) == Outcome.REALIZED);
            } else if (doubt.get().isFault()) {
                Labeling named = new Labeling(doubt.get().suspects().get(0));
                assertThat(plain.outcome(named, family.numbers(named))).isEqualTo(Outcome.REJECTED);
            }
        }
        assertThat(accepted).isBetween(1, 29);
    }

    /** A chain names no witness, so a scan of the initial state must find one for each labeling. */
    @Test
    void whateverChainIsAcceptedAScanConfirms() throws IOException {
        Sound sound = sound("chain-logistic-map");
        Problem problem = sound.problem();
        int start = problem.model().recurrent().orElseThrow().initialSlot(2);
        SpanArithmetic doubles = SpanArithmetic.INSTANCE;
        Random random = new Random(3);
        int accepted = 0;
        for (int trial = 0; trial < 80; trial++) {
            FamilyProof family = perturbed(problem, sound.family(), random);
            if (doubt(problem, sound.labelings(), family).isEmpty()) {
                accepted++;
                List<Span> parameters = doubles.constants(family.base().parameters());
                Set<List<Sign>> found = new HashSet<>();
                for (int step = -64; step < 320; step++) {
                    parameters.set(start, doubles.constant(Rational.of(step, 257)));
                    found.add(problem.model().outputs(doubles, parameters, problem.points()).stream()
                            .map(doubles::sign)
                            .toList());
                }
                assertThat(found)
                        .filteredOn(signs -> !signs.contains(Sign.UNKNOWN) && !signs.contains(Sign.ZERO))
                        .hasSize(8);
            }
        }
        assertThat(accepted).isBetween(5, 75);
    }

    /**
     * The bit test's least positive argument is 2^-100, at the first step of the row 10...0. Every other row, and every later
     * step, gives at least twice that. So a bias that is lower by 3 * 2^-101 loses that row alone.
     */
    @Test
    void aFaultInOneRowOfTwoToTheHundredIsFound() throws IOException {
        Sound sound = sound("family-linear-threshold-net-100");
        Problem problem = sound.problem();
        FamilyProof family = sound.family();
        int bias = problem.model().recurrent().orElseThrow().biasSlot(1);
        List<Rational> base = new ArrayList<>(family.base().parameters());
        base.set(bias, base.get(bias).subtract(Rational.of(3).shift(-101)));
        FamilyProof faulty = new FamilyProof(new Witness(base), false, family.blocks(), List.of(), family.bits(), 0);
        assertThat(doubt(problem, sound.labelings(), faulty)).hasValueSatisfying(doubt -> {
            assertThat(doubt.isFault()).isTrue();
            assertThat(doubt.suspects()).containsExactly("1" + "0".repeat(99));
        });
        Checker plain = new Checker(problem, PRECISION);
        Random random = new Random(1);
        for (int draw = 0; draw < 3; draw++) {
            Labeling labeling = Labeling.of(100, point -> random.nextBoolean());
            assertThat(plain.outcome(labeling, faulty.numbers(labeling))).isEqualTo(Outcome.REALIZED);
        }
    }

    /** The last row of the last unit is moved onto the first unit's points, far from where its own points would notice. */
    @Test
    void aBlurredBlockStillCountsWithEveryRow() throws IOException {
        Sound sound = Sound.in(Path.of("src/test/resources/family-rbf-24-units.jsonl"));
        FamilyProof family = sound.family();
        assertThat(doubt(sound.problem(), sound.labelings(), family)).isEmpty();
        for (int victim = 0; victim < 4; victim++) {
            List<FamilyProof.Addend> blocks = new ArrayList<>(family.blocks());
            FamilyProof.Addend last = blocks.get(23);
            List<List<Rational>> rows = new ArrayList<>(last.rows());
            rows.set(victim, List.of(Rational.ZERO, Rational.of(9)));
            blocks.set(23, new FamilyProof.Addend(last.reads(), last.slots(), rows));
            ProofChecker checker = new ProofChecker(new FamilyCheck(
                    sound.problem(),
                    sound.labelings(),
                    new FamilyProof(family.base(), false, blocks, List.of(), 0, 0),
                    PRECISION));
            assertThat(checker.meet(0, 1, () -> false).doubt()).isNotNull().matches(Doubt::isFault);
        }
    }
}
