package shatter.store;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shatter.Lists;
import shatter.Text;
import shatter.check.plane.CheckedGrowth;
import shatter.check.plane.Levels;
import shatter.model.Model;
import shatter.proof.OrderType;
import shatter.search.plane.LevelGrowth;
import shatter.store.format.Digests;
import shatter.store.format.Format;
import shatter.store.format.StoredRow;
import shatter.store.row.DimensionRow;
import shatter.store.row.OrderTypeRow;

/**
 * The levels of one class, on their way into the table of order types. It starts from the rows that the same code stored for the
 * same run, and takes their survivors on trust. Rows from other code stay until {@link #settle}, so no finished proof is lost.
 */
public final class Enumeration implements LevelGrowth.Log {
    private final TableWriter writer;
    private final Folder folder;
    private final String run;
    private final String id;
    private final String keep;
    private RowChain<OrderTypeRow> log;
    private Levels levels;

    /** @param origin a hash of the code, and of any imported file */
    @SuppressWarnings("NullAway.Init") // Resuming sets the log and the levels.
    Enumeration(
            TableWriter writer,
            String run,
            Model model,
            String keep,
            String origin,
            boolean force,
            Consumer<String> notices) {
        this.writer = writer;
        this.folder = writer.results().folder();
        this.run = run;
        this.id = Digests.of(run + keep + origin).substring(0, 16);
        this.keep = keep;
        if (force) {
            writer.put(Format.DIMENSIONS, run, List.of());
            drop(any -> true, true);
        } else if (drop(other -> !isNeeded(other), false)) {
            notices.accept("discarding the order types of an unfinished run, which had other options or other code");
        }
        try {
            resume(model);
        } catch (RowChain.Broken e) {
            notices.accept("growing the order types again, since the stored ones are of no use: " + e.getMessage());
            drop(id::equals, true);
            resume(model);
        }
    }

    private void resume(Model model) {
        log = RowChain.ofOrderTypes(Snapshot.listing(folder, Format.ORDER_TYPES), id, model);
        levels = new Levels(model);
        log.read().flatMap(List::stream).forEachOrdered(row -> restore(levels, row));
    }

    /** Adds a row's survivors to the levels, on the word of the run that checked and stored them. */
    public static void restore(Levels levels, OrderTypeRow row) {
        if (row.points() != levels.points() + 1
                || row.parents() > levels.waiting().size()) {
            throw new RowChain.Broken("step " + row.step() + " does not follow from those before it");
        }
        levels.restore(row.parents(), Lists.map(row.types(), code -> OrderType.parse(row.points(), code)));
    }

    /** The rows of a finished enumeration, as {@link RowChain#read} gives them. */
    public static Stream<List<OrderTypeRow>> stored(Results results, DimensionRow finished, Model model) {
        return RowChain.ofOrderTypes(results.snapshot, requireNonNull(finished.enumeration()), model)
                .read();
    }

    /** Streams the lines of one that kept all its trees. Damage is found on the way, or at the end. */
    public static void entries(Results results, DimensionRow finished, Model model, Consumer<String> out) {
        LongAdder left = new LongAdder();
        requireNonNull(finished.survivors()).forEach(left::add);
        try {
            stored(results, finished, model).flatMap(List::stream).forEachOrdered(row -> {
                if (row.entry() != null) {
                    out.accept(row.entry());
                    left.add(-row.parents());
                }
            });
        } catch (RowChain.Broken e) {
            // Then some parents are left.
        }
        if (left.sum() != 0) {
            throw new StoreException("the stored order types of "
                    + Text.printable(Text.title(finished.name(), finished.params())) + " are damaged; run it again");
        }
    }

    public String id() {
        return id;
    }

    public String keep() {
        return keep;
    }

    /** How many entries the levels have. */
    public long steps() {
        return log.steps();
    }

    /** Summed over tasks, those of earlier runs included. */
    public double seconds() {
        return log.seconds();
    }

    @Override
    public Levels levels() {
        return levels;
    }

    @Override
    public boolean keepsTrees() {
        return OrderTypeRow.keepsTrees(keep, levels.size());
    }

    @Override
    public void add(CheckedGrowth claim, @Nullable String entry, double seconds) {
        int points = levels.points() + 1;
        String kept = keepsTrees() ? entry : null;
        List<String> found = Lists.map(levels.add(claim), OrderType::toString);
        OrderTypeRow row =
                new OrderTypeRow(run, id, log.steps(), points, claim.parents().size(), found, seconds, kept, "");
        log.add(writer, row, 64L * found.size() + (kept == null ? 0 : kept.length()));
    }

    @Override
    public void commit() {
        log.commit(writer);
    }

    /** Once the row of dimensions is stored, removes the rows of any earlier enumeration that it no longer names. */
    public void settle() {
        drop(other -> !isNeeded(other), false);
    }

    private boolean isNeeded(String enumeration) {
        return enumeration.equals(id)
                || writer.results().rows(Format.DIMENSIONS, run).stream()
                        .map(DimensionRow::enumeration)
                        .anyMatch(enumeration::equals);
    }

    /**
     * Deletes the files of some of this run's enumerations, the last first, so that what a kill leaves is still a chain.
     *
     * @param mend whether to set aside the files that cannot be read, whose owner is unknown
     * @return whether any was deleted
     */
    private boolean drop(Predicate<String> enumerations, boolean mend) {
        List<TableFile<OrderTypeRow>> doomed = new ArrayList<>();
        writer.change(() -> {
            for (TableFile<OrderTypeRow> file : folder.parts(Format.ORDER_TYPES)) {
                try {
                    file.first()
                            .map(StoredRow::cells)
                            .filter(cells -> run.equals(cells.get("run")) || id.equals(cells.get("enumeration")))
                            .filter(cells -> enumerations.test(String.valueOf(cells.get("enumeration"))))
                            .ifPresent(cells -> doomed.add(0, file));
                } catch (Unreadable e) {
                    if (mend) {
                        file.setAside();
                    }
                }
            }
            for (TableFile<OrderTypeRow> file : doomed) {
                file.delete();
            }
        });
        return !doomed.isEmpty();
    }
}
