package shatter.store.format;

import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.jspecify.annotations.Nullable;
import shatter.json.JsonObject;
import shatter.store.row.KeyedRow;

/**
 * A row as a file has it, which may be damaged. Copying one to another file keeps its seal, so damage is never sealed in.
 *
 * @param cells by column, and not to be changed: plain Java values, with a map of the same kind for each struct
 */
public record StoredRow<R extends Record>(ResultTable<R> table, Map<String, @Nullable Object> cells) {

    /** Empty if its seal is broken, or if it has a value that no run writes. */
    public Optional<R> intact() {
        boolean broken = table.isSealed() && !digest().equals(cells.get(Columns.SEAL));
        return broken ? Optional.empty() : decoded();
    }

    private Optional<R> decoded() {
        try {
            return Optional.of(table.type.cast(table.columns.value(cells)));
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    /** The seal is not asked, so that running again replaces an altered row. */
    public boolean hasKey(String key) {
        return decoded().orElse(null) instanceof KeyedRow row && row.key().equals(key);
    }

    /** The id that it names, whether or not it is intact. */
    public String instance() {
        return String.valueOf(cells.get("instance"));
    }

    public Group toGroup() {
        return table.columns.write(new SimpleGroup(table.schema()), cells);
    }

    /** The columns in which the two differ. */
    public Set<String> differences(StoredRow<R> other) {
        return cells.keySet().stream()
                .filter(column -> !agree(cells.get(column), other.cells.get(column)))
                .collect(Collectors.toSet());
    }

    /** Doubles may differ in their last bits from one machine to another, and a release may compute limits in another way. */
    private static boolean agree(@Nullable Object left, @Nullable Object right) {
        if (left instanceof Double a && right instanceof Double b) {
            return Math.abs(a - b) <= 1e-9 * Math.max(a, b) + 1e-12;
        }
        return JsonObject.text(left).equals(JsonObject.text(right));
    }

    /** A hash of its cells, the seal and nulls aside. It shows damage, not forgery. */
    String digest() {
        Map<String, @Nullable Object> sorted = new TreeMap<>(table.columns.hashed(cells));
        sorted.remove(Columns.SEAL);
        sorted.values().removeIf(Objects::isNull);
        return Digests.of(JsonObject.text(sorted));
    }
}
