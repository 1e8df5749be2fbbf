package shatter.search.orbit;

import java.lang.ref.SoftReference;
import java.math.BigInteger;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import shatter.bound.Counting;
import shatter.certificate.Certificate;
import shatter.check.FalseClaim;
import shatter.check.ProofRule;
import shatter.check.symmetry.Arrangement;
import shatter.check.symmetry.CheckedOrbits;
import shatter.check.symmetry.OrbitChecker;
import shatter.model.Lifted;
import shatter.model.Problem;
import shatter.proof.Symmetry;
import shatter.search.Workers;

/** A checked symmetry of a problem, by which its labelings can be counted. */
public record CheckedSymmetry(Symmetry symmetry, OrbitChecker checker) {
    /** When to count by orbits. */
    public enum Use {
        /** Where it saves time. */
        AUTO,
        /** Wherever the checker can follow. */
        ALWAYS,
        NONE;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /**
     * An orbit needs a proof for each wall. Where those need long numbers, each costs about as much as this many labelings do
     * in the tree, so a smaller group would not pay.
     */
    private static final int LEAST_ORDER_PER_WALL = 8;

    /** The tree takes this many labelings in well under a second, and gives a proof in format 1. */
    private static final BigInteger QUICK = BigInteger.valueOf(100_000);

    /** The last checker made in this process. Making one costs as much as many tasks do. */
    private static SoftReference<OrbitChecker> last = new SoftReference<>(null);

    public static Optional<CheckedSymmetry> find(Problem problem, Use use) {
        Lifted model = problem.model().lifted().orElse(null);
        boolean always = use == Use.ALWAYS;
        if (model == null || use == Use.NONE || problem.size() > Arrangement.MAX_POINTS) {
            return Optional.empty();
        }
        return Fingerprints.of(model, problem.points())
                .filter(walls -> always || isSlow(walls))
                .flatMap(walls -> SymmetryFinder.find(walls, always ? 1 : LEAST_ORDER_PER_WALL * walls.walls()))
                .flatMap(symmetry -> checked(problem, symmetry));
    }

    /** Independent points need no walk either, since they are shattered. */
    private static boolean isSlow(Fingerprints walls) {
        return walls.rank() < walls.rows
                && Counting.cover(walls.walls(), walls.rank()).compareTo(QUICK) > 0;
    }

    /** @throws FalseClaim if this entry is no symmetry of the problem */
    public static CheckedSymmetry read(Problem problem, String entry) {
        Symmetry symmetry = Symmetry.read(entry);
        return new CheckedSymmetry(symmetry, new OrbitChecker(problem, symmetry));
    }

    /** Its rule, for workers to check entries with. */
    public Workers.Shared<ProofRule<CheckedOrbits>> rule() {
        return portable()::get;
    }

    /** Its checker, in a form that can go to an executor. */
    Workers.Shared<OrbitChecker> portable() {
        String premises = checker.premises();
        String header = Certificate.header(checker.problem());
        String entry = symmetry.line();
        cached(premises, () -> checker);
        return () -> cached(premises, () -> read(Certificate.readHeader(header), entry).checker);
    }

    private static synchronized OrbitChecker cached(String premises, Supplier<OrbitChecker> make) {
        OrbitChecker known = last.get();
        if (known == null || !known.premises().equals(premises)) {
            known = make.get();
            last = new SoftReference<>(known);
        }
        return known;
    }

    public BigInteger order() {
        return checker.order();
    }

    /** Cover's bound over the group's order. Degenerate sets have far fewer, and small orbits add some. */
    public BigInteger roughlyMostOrbits() {
        Arrangement arrangement = checker.arrangement();
        return Counting.cover(arrangement.walls(), arrangement.rank()).divide(order());
    }

    /** What holds modulo a prime may fail in fact. Then the tree is walked. */
    private static Optional<CheckedSymmetry> checked(Problem problem, Symmetry symmetry) {
        try {
            return Optional.of(new CheckedSymmetry(symmetry, new OrbitChecker(problem, symmetry)));
        } catch (FalseClaim e) {
            return Optional.empty();
        }
    }
}
