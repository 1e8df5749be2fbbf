package shatter.verify;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shatter.InputException;
import shatter.check.EntryChecker;
import shatter.check.FalseClaim;
import shatter.check.ProofRule;
import shatter.check.symmetry.OrbitChecker;
import shatter.check.symmetry.OrbitClosure;
import shatter.model.Problem;
import shatter.number.Precision;
import shatter.proof.Symmetry;
import shatter.space.LazyList;

/**
 * Says what the lines of one proof show together. Each line is first {@linkplain #check checked} by its rule, on any machine. The
 * claims are then {@linkplain #add added} here in order, and {@linkplain #conclude concluded}: {@link ByCoverage} if they are about
 * patterns, {@link ByClosure} if they are about orbits, and {@link ByLevels} if they are about order types.
 *
 * @param <C> the claims that it takes
 */
public abstract sealed class Verifier<C extends Serializable> permits ByCoverage, ByClosure, ByLevels {
    /** What a rule made of one line: a claim, or else what it threw. */
    public record Checked<C>(@Nullable C claim, @Nullable RuntimeException fault, double seconds)
            implements Serializable {
        public static <C> Checked<C> of(Supplier<C> check) {
            long start = System.nanoTime();
            try {
                return new Checked<>(check.get(), null, (System.nanoTime() - start) / 1e9);
            } catch (InputException | ArithmeticException | FalseClaim e) {
                return new Checked<>(null, e, 0);
            }
        }

        public C get() {
            if (claim == null) {
                throw requireNonNull(fault);
            }
            return claim;
        }
    }

    /**
     * Checks a whole file on this machine's cores.
     *
     * @param faults hears of the first few lines that fail, as they are found, and why a list of orbits is not closed
     * @throws InputException if a line is malformed
     * @throws ClaimFailure if two entries overlap, or an entry is wrong in a proof that stands or falls as a whole
     */
    public static Conclusion verify(CertificateFile file, Precision precision, Consumer<String> faults) {
        Problem problem = file.problem();
        Line symmetry = file.symmetry().orElse(null);
        if (symmetry == null) {
            OptionalInt ceiling = ByLevels.ceiling(file);
            return new ByCoverage(file.name(), problem, faults)
                    .run(file, () -> new EntryChecker(problem, precision))
                    .atMost(ceiling);
        }
        OrbitChecker rule = symmetry.within(() -> new OrbitChecker(problem, Symmetry.read(symmetry.text())));
        return new ByClosure(file.name(), new OrbitClosure(rule), faults, step -> {}).run(file, () -> rule);
    }

    /** How much text to hold at a time, for so many cores. */
    public static long batchCharacters(int cores) {
        return Math.min(64, 2L * cores) << 20;
    }

    public static <C extends Serializable> Checked<C> check(ProofRule<C> rule, String line) {
        return Checked.of(() -> rule.check(line));
    }

    /** Takes the next lines, each with what its rule made of it. It throws at the first that ends the proof. */
    public final void add(List<Line> lines, List<Checked<C>> checked) {
        for (int i = 0; i < lines.size(); i++) {
            Line line = lines.get(i);
            Checked<C> found = checked.get(i);
            take(line, line.within(found::get), found.seconds());
        }
    }

    abstract void take(Line line, C claim, double seconds);

    /** Call it once, after the last line. */
    public abstract Conclusion conclude();

    /** Each thread keeps its rule, which may remember what it has checked, and takes every so many lines. */
    final Conclusion run(CertificateFile file, Supplier<ProofRule<C>> make) {
        int threads = Runtime.getRuntime().availableProcessors();
        List<ProofRule<C>> rules = Stream.generate(make).limit(threads).toList();
        for (List<Line> lines : file.batches(batchCharacters(threads))) {
            List<List<Checked<C>>> hands = IntStream.range(0, threads)
                    .parallel()
                    .mapToObj(thread -> IntStream.iterate(thread, i -> i < lines.size(), i -> i + threads)
                            .mapToObj(i -> check(rules.get(thread), lines.get(i).text()))
                            .toList())
                    .toList();
            add(lines, new LazyList<>(lines.size(), i -> hands.get(i % threads).get(i / threads)));
        }
        return conclude();
    }
}
