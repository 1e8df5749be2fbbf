package shatter.solve.sat;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.sat4j.core.VecInt;
import org.sat4j.minisat.SolverFactory;
import org.sat4j.specs.ContradictionException;
import org.sat4j.specs.ISolver;
import org.sat4j.specs.TimeoutException;
import shatter.Lists;
import shatter.fact.Unsatisfiable;
import shatter.leaves.Prefix;
import shatter.model.Witness;
import shatter.number.Rational;
import shatter.proof.Fit;
import shatter.proof.GaveUp;
import shatter.proof.Proposal;
import shatter.proof.Refutation;
import shatter.solve.Solver;
import shatter.space.Points;
import shatter.theory.Oracle;

/**
 * Monotone DNF. A one below a zero is an obstacle. Otherwise a term for each minimal one works, and terms are merged
 * greedily; if too many remain, Sat4j decides whether fewer will do.
 */
public final class DnfSolver implements Solver {
    private static final int CONFLICTS = 200_000;

    private final int terms;
    private final int n;
    private final int effort;
    private final List<BitSet> points = new ArrayList<>();

    public DnfSolver(int terms, Points points, int effort) {
        this.terms = terms;
        this.n = points.dimension();
        this.effort = effort;
        for (List<Rational> point : points.rows()) {
            BitSet bits = new BitSet();
            IntStream.range(0, n).filter(j -> point.get(j).signum() != 0).forEach(bits::set);
            this.points.add(bits);
        }
    }

    @Override
    public Proposal propose(Prefix prefix, int level) {
        List<BitSet> ones = new ArrayList<>();
        List<BitSet> zeros = new ArrayList<>();
        for (int i = prefix.depth() - 1; i >= 0; i--) {
            (prefix.get(i) ? ones : zeros).add(points.get(i));
            for (int j = 0; j < i; j++) {
                if (prefix.get(i) != prefix.get(j)
                        && isBelow(points.get(prefix.get(i) ? i : j), points.get(prefix.get(i) ? j : i))) {
                    return new Refutation.Obstacle(List.of(j, i));
                }
            }
        }
        List<BitSet> minimal = ones.stream()
                .distinct()
                .filter(one -> ones.stream().noneMatch(other -> !other.equals(one) && isBelow(other, one)))
                .toList();
        List<BitSet> formula = minimal.size() <= terms ? minimal : merge(minimal, zeros);
        return formula.size() <= terms ? new Fit(witness(formula)) : satisfy(minimal, zeros);
    }

    private static List<BitSet> merge(List<BitSet> ones, List<BitSet> zeros) {
        List<BitSet> formula = new ArrayList<>();
        for (BitSet one : ones) {
            formula.stream()
                    .filter(term -> zeros.stream().noneMatch(zero -> isBelow(meet(term, one), zero)))
                    .findFirst()
                    .ifPresentOrElse(term -> term.and(one), () -> formula.add(meet(one, one)));
        }
        return formula;
    }

    private static BitSet meet(BitSet left, BitSet right) {
        BitSet both = (BitSet) left.clone();
        both.and(right);
        return both;
    }

    private static boolean isBelow(BitSet low, BitSet high) {
        for (int j = low.nextSetBit(0); j >= 0; j = low.nextSetBit(j + 1)) {
            if (!high.get(j)) {
                return false;
            }
        }
        return true;
    }

    /** Variable t n + j + 1 says that term t has x_j. The later ones say which term covers which one. */
    private Proposal satisfy(List<BitSet> ones, List<BitSet> zeros) {
        ISolver sat = SolverFactory.newDefault();
        sat.setTimeoutOnConflicts((int) Math.min(Integer.MAX_VALUE, (long) CONFLICTS * effort));
        sat.newVar(terms * (n + ones.size()));
        try {
            int next = terms * n;
            for (int i = 0; i < ones.size(); i++) {
                VecInt covered = new VecInt();
                // Terms can be renumbered so that the i-th one is covered by one of the first i + 1.
                for (int t = 0; t < Math.min(terms, i + 1); t++) {
                    covered.push(++next);
                    for (int variable : absent(t, ones.get(i))) {
                        sat.addClause(new VecInt(new int[] {-next, -variable}));
                    }
                }
                sat.addClause(covered);
            }
            for (BitSet zero : zeros) {
                for (int t = 0; t < terms; t++) {
                    sat.addClause(new VecInt(absent(t, zero)));
                }
            }
            if (!sat.isSatisfiable()) {
                return new Unsatisfiable(Oracle.SAT4J);
            }
        } catch (ContradictionException e) {
            return new Unsatisfiable(Oracle.SAT4J);
        } catch (TimeoutException e) {
            return new GaveUp("Sat4j ran out of steps; raise --effort");
        }
        return new Fit(new Witness(Lists.of(terms * n, slot -> sat.model(slot + 1) ? Rational.ONE : Rational.ZERO)));
    }

    private int[] absent(int term, BitSet point) {
        return IntStream.range(0, n)
                .filter(j -> !point.get(j))
                .map(j -> term * n + j + 1)
                .toArray();
    }

    private Witness witness(List<BitSet> formula) {
        return new Witness(Lists.of(
                formula.size() * n, slot -> formula.get(slot / n).get(slot % n) ? Rational.ONE : Rational.ZERO));
    }

    @Override
    public boolean isQuick() {
        return true;
    }
}
