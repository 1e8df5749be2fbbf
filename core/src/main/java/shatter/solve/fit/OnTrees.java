package shatter.solve.fit;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shatter.model.Cases;
import shatter.model.Witness;
import shatter.solve.fit.Fitter.Leads;
import shatter.solve.fit.Fitter.Placed;
import shatter.solve.tree.TreeSearch;
import shatter.theory.Theory;

/** A class that has {@link Cases}, on given points. Fits are sought by descent, which is cheap, and then by the search of its trees. */
final class OnTrees extends GaussNewton {
    private static final int DESCENTS = 2;
    private static final long FIRST_STEPS = 128;
    private static final long STEPS = 2048;
    private static final long STEPS_AGAIN = 512;

    private final CaseSurface byCases;
    private final Map<Integer, TreeSearch> searches = new HashMap<>();

    OnTrees(CaseSurface surface, LatticePoints lattice) {
        super(surface, lattice);
        byCases = surface;
    }

    @Override
    public double @Nullable [] find(int labels, Leads leads, int effort) {
        double[] found = tryOften(labels, leads, DESCENTS * effort);
        return found != null ? found : search(labels, STEPS * effort * surface.effort);
    }

    @Override
    public double @Nullable [] findAgain(int labels, Leads leads, Placed before) {
        double[] found = tryOften(labels, leads, DESCENTS);
        return found != null ? found : search(labels, STEPS_AGAIN * surface.effort);
    }

    /** The cases take turns under growing budgets, since one of them is often easy. */
    private double @Nullable [] search(int labels, long mostSteps) {
        double[] activity = new double[lattice.size()];
        Arrays.fill(activity, 1);
        int[] points = IntStream.range(0, lattice.size()).toArray();
        TreeSearch.Task task = new TreeSearch.Task(points, point -> (labels >> point & 1) != 0, activity);
        BitSet open = new BitSet();
        open.set(0, byCases.cases.all().size());
        for (long steps = FIRST_STEPS; steps <= mostSteps && !open.isEmpty(); steps *= 4) {
            for (int index = open.nextSetBit(0); index >= 0; index = open.nextSetBit(index + 1)) {
                TreeSearch search = searches.computeIfAbsent(index, key -> byCases.treeSearch(key, features));
                TreeSearch.Answer answer = search.run(task, steps);
                double[] unknowns = answer == TreeSearch.Answer.FOUND ? search.unknowns() : null;
                if (unknowns != null && gives(byCases.fit(index, unknowns), labels, lattice.all())) {
                    return byCases.fit(index, unknowns);
                }
                open.set(index, answer == TreeSearch.Answer.GAVE_UP);
            }
        }
        return null;
    }

    @Override
    public Stream<Witness> witnesses(double[] fit, int labels) {
        if (!byCases.isComplement(fit)) {
            return super.witnesses(fit, labels);
        }
        return super.witnesses(surface.complement().orElseThrow().apply(fit), labels ^ lattice.all())
                .map(Theory.of(byCases.model).complement(lattice.exact()).orElseThrow());
    }
}
