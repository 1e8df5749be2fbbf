package shatter.store;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.Stream;
import shatter.Lists;
import shatter.model.Model;
import shatter.store.format.Format;
import shatter.store.format.ResultTable;
import shatter.store.format.StoredRow;
import shatter.store.row.Link;
import shatter.store.row.OrbitRow;
import shatter.store.row.OrderTypeRow;

/**
 * The rows of one proof by orbits or by order types. Each commit adds a file with rows of that proof alone. Their digests form a
 * chain from a seed, so a row that is altered, lost or of another run breaks it.
 */
public final class RowChain<R extends Record & Link<R>> {
    /** The stored rows are no chain. */
    public static final class Broken extends RuntimeException {
        private static final long serialVersionUID = 1;

        Broken(String how) {
            super(how);
        }
    }

    /** More text than this is committed without being asked, since a reader holds a whole file. */
    private static final long HELD_CHARACTERS = 32 << 20;

    private final Snapshot snapshot;
    private final ResultTable<R> table;
    private final Predicate<StoredRow<R>> isOwn;
    private final List<R> held = new ArrayList<>();
    private long characters;
    private String lastDigest;
    private long steps;
    private double seconds;

    private RowChain(Snapshot snapshot, ResultTable<R> table, String column, String owner, String seed) {
        this.snapshot = snapshot;
        this.table = table;
        this.isOwn = row -> owner.equals(row.cells().get(column));
        this.lastDigest = seed;
    }

    static RowChain<OrbitRow> ofOrbits(Snapshot snapshot, InstanceResult result) {
        return new RowChain<>(
                snapshot,
                Format.ORBITS,
                "instance",
                result.id(),
                result.instance().fingerprint());
    }

    static RowChain<OrderTypeRow> ofOrderTypes(Snapshot snapshot, String enumeration, Model model) {
        return new RowChain<>(snapshot, Format.ORDER_TYPES, "enumeration", enumeration, enumeration + model.json());
    }

    /**
     * The stored rows in order, a file's at a time. Go through them once, and before adding any.
     *
     * @throws Broken when it comes to the damage
     */
    public Stream<List<R>> read() {
        return snapshot.parts(table).stream().map(this::rows).filter(rows -> !rows.isEmpty());
    }

    private List<R> rows(TableFile<R> file) {
        List<StoredRow<R>> stored = new ArrayList<>();
        BooleanSupplier anothers = () -> !stored.isEmpty() && !isOwn.test(stored.get(0));
        return snapshot.folder().attempt("read", () -> {
            try {
                snapshot.read(file, stored::add, anothers);
            } catch (Unreadable e) {
                // If it was this proof's, the chain breaks or ends early.
                return List.of();
            }
            return anothers.getAsBoolean() ? List.of() : Lists.map(stored, row -> follow(file, row));
        });
    }

    private R follow(TableFile<R> file, StoredRow<R> stored) {
        return stored.intact()
                .filter(row -> row.equals(extend(row)))
                .orElseThrow(() -> new Broken(file + " was altered, or a file before it is lost"));
    }

    /** Adds a row of about so many characters. It is safe from the next {@link #commit} on. */
    void add(TableWriter writer, R row, long length) {
        held.add(extend(row));
        characters += length;
        if (characters > HELD_CHARACTERS) {
            commit(writer);
        }
    }

    void commit(TableWriter writer) {
        if (!held.isEmpty()) {
            writer.append(table, held);
            held.clear();
            characters = 0;
        }
    }

    /** The row as the next link. */
    private R extend(R row) {
        R link = row.after(lastDigest);
        lastDigest = link.digest();
        steps++;
        seconds += link.seconds();
        return link;
    }

    /** How many rows have been read or added. */
    long steps() {
        return steps;
    }

    double seconds() {
        return seconds;
    }
}
