package shatter.store;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.example.data.Group;
import org.jspecify.annotations.Nullable;
import shatter.Text;
import shatter.store.format.Format;
import shatter.store.format.ResultTable;
import shatter.store.format.ResultTable.Role;
import shatter.store.format.StoredRow;

/**
 * One version of one file of a table.
 *
 * @param name its name in the table. It lies under another while it is being moved in, on some stores.
 */
public record TableFile<R extends Record>(
        Folder folder, ResultTable<R> table, String name, Path path, long length, long modified) {
    /** Hears of each row in turn. */
    public interface RowConsumer<R extends Record> {
        void accept(StoredRow<R> row) throws IOException;
    }

    /**
     * Only bulk files can be large. Others are fetched first, so that a failure of the storage is not taken for damage.
     *
     * @param copy its bytes, if they have been fetched
     */
    ParquetRecords open(byte @Nullable [] copy) throws IOException {
        if (copy == null && table.role() == Role.BULK) {
            FileStatus status = new FileStatus(length, false, 1, 0, modified, path);
            return decode(() -> new ParquetRecords(status, folder.configuration()));
        }
        byte[] bytes = copy == null ? folder.read(path) : copy;
        return decode(() -> new ParquetRecords(toString(), bytes, folder.configuration()));
    }

    void read(RowConsumer<R> consumer) throws IOException {
        read(null, consumer, () -> false);
    }

    /** @throws Unreadable if the file is not one of this table */
    void read(byte @Nullable [] copy, RowConsumer<R> consumer, BooleanSupplier enough) throws IOException {
        try (ParquetRecords records = open(copy)) {
            Format.requireKnownVersion(
                    records.metadata().getKeyValueMetaData().getOrDefault(Format.VERSION_KEY, "1"),
                    folder + "/" + this);
            if (!table.canRead(records.metadata().getSchema())) {
                throw new Unreadable(this, "it lacks some of the table's columns");
            }
            Folder.Work<Optional<StoredRow<R>>> next =
                    () -> Optional.<Group>ofNullable(records.next()).map(table::read);
            for (var row = decode(next); row.isPresent() && !enough.getAsBoolean(); row = decode(next)) {
                consumer.accept(row.get());
            }
        }
    }

    Optional<StoredRow<R>> first() throws IOException {
        List<StoredRow<R>> rows = new ArrayList<>();
        read(null, rows::add, () -> !rows.isEmpty());
        return rows.stream().findFirst();
    }

    /** @throws Unreadable if this row of it is not intact */
    R sound(StoredRow<R> row) throws Unreadable {
        return row.intact().orElseThrow(() -> new Unreadable(this, "a row was altered"));
    }

    private <T> T decode(Folder.Work<T> work) throws Unreadable {
        try {
            return work.run();
        } catch (IOException | RuntimeException e) {
            throw new Unreadable(this, Text.rootCause(e));
        }
    }

    /** Writes the file anew with the rows that take each row's place, and then some more. */
    void rewrite(Function<StoredRow<R>, List<StoredRow<R>>> change, List<R> more) throws IOException {
        PartWriter<R> writer = new PartWriter<>(folder, table, name);
        read(row -> writer.addAll(change.apply(row)));
        writer.publish(more);
    }

    void delete() throws IOException {
        folder.files().delete(path, false);
    }

    /** Moves a file that cannot be read out of its table. It is kept, in case its owner can rescue something. */
    void setAside() throws IOException {
        Replacement.publish(
                folder, path, folder.path(Format.DAMAGED + "/" + table + "-" + UUID.randomUUID() + "-" + name));
    }

    /** Some stores give a file another time in a listing than when asked for it alone, so a listing has the last word. */
    boolean isCurrent() throws IOException {
        try {
            FileStatus status = folder.files().getFileStatus(path);
            return (status.getLen() == length && status.getModificationTime() == modified)
                    || folder.parts(table).contains(this);
        } catch (FileNotFoundException e) {
            return false;
        }
    }

    @Override
    public String toString() {
        return table + "/" + Text.printable(name);
    }
}
