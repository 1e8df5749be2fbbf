package shatter.store;

import java.math.BigInteger;
import java.util.List;
import shatter.Lists;
import shatter.check.symmetry.Chamber;
import shatter.check.symmetry.OrbitClosure;
import shatter.search.Chunk;
import shatter.search.orbit.CheckedSymmetry;
import shatter.store.format.Format;
import shatter.store.row.OrbitRow;
import shatter.tally.Segment;
import shatter.verify.Step;
import shatter.verify.Verdict;

/**
 * An instance's proof by orbits on its way into the store, with its census as far as that has come. The instance gets its one chunk at
 * the end, so until then it shows no count.
 */
public final class OrbitLog {
    private final Store store;
    private final TableWriter writer;
    private final InstanceResult result;
    private final OrbitClosure closure;
    private final RowChain<OrbitRow> chain;

    /** @throws RowChain.Broken also if the stored rows were counted under another symmetry */
    public OrbitLog(Store store, InstanceResult result, CheckedSymmetry checkedSymmetry) {
        this.store = store;
        this.writer = store.home(result);
        this.result = result;
        this.closure = new OrbitClosure(checkedSymmetry.checker());
        this.chain = RowChain.ofOrbits(Snapshot.listing(writer.results().folder(), Format.ORBITS), result);
        if (!isFinished()) {
            String symmetry = checkedSymmetry.symmetry().line();
            chain.read().flatMap(List::stream).forEachOrdered(row -> restore(row, symmetry));
            if (chain.steps() == 0) {
                add(new Step(symmetry, List.of(), List.of(), BigInteger.ZERO, 0));
            }
        }
    }

    private void restore(OrbitRow row, String symmetry) {
        if (row.step() == 0 && !symmetry.equals(row.entry())) {
            throw new RowChain.Broken("they are those of another symmetry");
        }
        closure.restore(chambers(row.listed()), chambers(row.opened()), new BigInteger(row.realized()));
    }

    public InstanceResult result() {
        return result;
    }

    public boolean isFinished() {
        return result.verdict() != Verdict.UNFINISHED;
    }

    public OrbitClosure closure() {
        return closure;
    }

    /** How many entries of orbits the census has. */
    public long entries() {
        return chain.steps() - 1;
    }

    public void add(Step step) {
        boolean keepsEntry = chain.steps() == 0 || result.instance().keepsAny();
        OrbitRow row = new OrbitRow(
                result.id(),
                chain.steps(),
                step.listed().size(),
                step.realized().toString(),
                step.seconds(),
                keepsEntry ? step.entry() : null,
                text(step.listed()),
                text(step.opened()),
                "");
        chain.add(writer, row, step.entry().length());
    }

    public void commit() {
        chain.commit(writer);
    }

    /** Counts what the census has proved. Any other labelings are undecided. */
    public InstanceResult finish(List<Chunk.Kept> examples) {
        commit();
        Segment proved = Segment.ofOrbits(closure, result.labelings().areMirrored());
        if (!proved.range().isEmpty() && result.counts().total().signum() == 0) {
            store.add(result, new Chunk(proved, chain.seconds(), examples), null);
        }
        store.leaveUndecided(result);
        store.commit();
        return result;
    }

    private static String text(List<Chamber> chambers) {
        return String.join(" ", Lists.map(chambers, Chamber::toString));
    }

    private static List<Chamber> chambers(String text) {
        return text.isEmpty() ? List.of() : Lists.map(List.of(text.split(" ", -1)), Chamber::parse);
    }
}
