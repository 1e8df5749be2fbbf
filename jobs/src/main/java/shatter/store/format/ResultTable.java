package shatter.store.format;

import java.util.List;
import java.util.Map;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.jspecify.annotations.Nullable;
import shatter.Lazy;
import shatter.json.JsonObject;
import shatter.store.row.KeyedRow;

/** One table of a results folder, whose rows are records of one type. */
public final class ResultTable<R extends Record> {
    /** What a table is to the folder, which settles how it is written and audited. */
    public enum Role {
        /** One file, drawn anew from the ledger at each commit. */
        DERIVED,
        /** One file of sealed {@link KeyedRow}s. */
        KEYED,
        /** Parts with sealed rows, each of one instance. They are the record of what was asked and done. */
        LEDGER,
        /** Parts of any size, whose rows each belong to an instance. Hashes in the ledger, or chained to it, vouch for them. */
        BULK
    }

    private final String name;
    private final Role role;
    final Columns columns;
    public final Class<R> type;
    private final Lazy<MessageType> schema;

    public ResultTable(String name, Class<R> type, Role role) {
        this.name = name;
        this.role = role;
        this.type = type;
        this.columns = new Columns(type, isSealed());
        this.schema = new Lazy<>(() -> MessageTypeParser.parseMessageType("message " + name + columns.fields()));
    }

    public Role role() {
        return role;
    }

    boolean isSealed() {
        return role == Role.KEYED || role == Role.LEDGER;
    }

    public boolean isSingleFile() {
        return role == Role.DERIVED || role == Role.KEYED;
    }

    /** The file that it has even when it has no rows. */
    public String firstFile() {
        return isSingleFile() ? Format.WHOLE_FILE : Format.partName(0);
    }

    public synchronized MessageType schema() {
        return schema.get();
    }

    /** Such as {@code dimensions.growth} and {@code dimensions.growth.size}. */
    public List<String> qualifiedColumns(boolean withAdded) {
        return columns.paths(name, withAdded);
    }

    /** By column, the value other than null that rows of files without it have. */
    public Map<String, Object> earlierValues() {
        return columns.earlierValues();
    }

    /** Whether a file with these fields is one of this table, of whatever age. */
    public boolean canRead(GroupType fields) {
        return columns.canRead(fields);
    }

    /** The row as it will be stored, with its seal if the table has seals. */
    public StoredRow<R> store(R row) {
        Map<String, @Nullable Object> cells = columns.cell(row, false);
        StoredRow<R> stored = new StoredRow<>(this, cells);
        if (isSealed()) {
            cells.put(Columns.SEAL, stored.digest());
        }
        return stored;
    }

    public StoredRow<R> read(Group group) {
        return new StoredRow<>(this, columns.read(group));
    }

    /** Its keys are the columns, but for the seal, and its counts are exact at any length. */
    public JsonObject json(R row, String... leftOut) {
        JsonObject json = new JsonObject();
        columns.cell(row, true)
                .forEach((key, cell) -> json.putIf(
                        !key.equals(Columns.SEAL) && !List.of(leftOut).contains(key), key, cell));
        return json;
    }

    @Override
    public String toString() {
        return name;
    }
}
