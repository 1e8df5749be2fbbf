package shatter.store;

import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import shatter.Internal;
import shatter.certificate.JsonObject;
import shatter.check.Outcome;
import shatter.tally.Counts;

/**
 * One row of a table. Values are strings, booleans, numbers, instants, maps of strings, rows, and lists of these. A null
 * is written out, and reads back as one.
 */
@Internal
public final class Row {
    private static final int DECIMAL_DIGITS = 38;
    private static final BigInteger DECIMAL_LIMIT = BigInteger.TEN.pow(DECIMAL_DIGITS);

    private final Map<String, @Nullable Object> values = new LinkedHashMap<>();

    public Row put(String column, @Nullable Object value) {
        values.put(column, value);
        return this;
    }

    Row copy(Row other, String... columns) {
        Arrays.stream(columns).forEach(column -> put(column, other.get(column)));
        return this;
    }

    /** The five counts, each as a number and again in the map {@code counts}. */
    Row putCounts(BigInteger labelings, Counts counts) {
        Map<String, String> digits = new LinkedHashMap<>(Map.of("labelings", labelings.toString()));
        put("labelings", labelings);
        for (Outcome outcome : Outcome.values()) {
            put(outcome.toString(), counts.get(outcome));
            digits.put(outcome.toString(), counts.get(outcome).toString());
        }
        return put("counts", digits).put("on_solvers_word", counts.unchecked().toString());
    }

    Counts counts() {
        Function<Outcome, BigInteger> count =
                outcome -> new BigInteger(requireNonNull(map("counts").get(outcome.toString())));
        return new Counts(
                count.apply(Outcome.REALIZED),
                count.apply(Outcome.IMPOSSIBLE),
                count.apply(Outcome.UNDECIDED),
                count.apply(Outcome.REJECTED),
                new BigInteger(text("on_solvers_word")));
    }

    public @Nullable Object get(String column) {
        return values.get(column);
    }

    /** As {@link #get}, but null for a count too long for a decimal column. */
    @Nullable
    Object stored(String column) {
        return get(column) instanceof BigInteger count && count.compareTo(DECIMAL_LIMIT) >= 0 ? null : get(column);
    }

    public boolean has(String column) {
        return get(column) != null;
    }

    public <T> T get(String column, Class<T> type) {
        return type.cast(requireNonNull(get(column), column));
    }

    public String text(String column) {
        return get(column, String.class);
    }

    public long number(String column) {
        return get(column, Number.class).longValue();
    }

    public boolean flag(String column) {
        return get(column, Boolean.class);
    }

    public <T> List<T> list(String column, Class<T> type) {
        return ((List<?>) get(column, List.class)).stream().map(type::cast).toList();
    }

    public Map<String, String> map(String column) {
        Map<String, String> map = new LinkedHashMap<>();
        ((Map<?, ?>) get(column, Map.class)).forEach((key, value) -> map.put((String) key, (String) value));
        return map;
    }

    /** A hash of what is stored of the row, its seal aside. It shows damage, not forgery. */
    String digest() {
        Map<String, @Nullable Object> sorted = new TreeMap<>();
        values.keySet().stream()
                .filter(column -> !column.equals("seal") && stored(column) != null)
                .forEach(column -> {
                    // Java versions spell some doubles differently.
                    Object value = get(column) instanceof Double real ? Double.toHexString(real) : plain(get(column));
                    sorted.put(column, value);
                });
        return Digests.of(JsonObject.text(sorted));
    }

    Row sealed() {
        return put("seal", digest());
    }

    boolean isIntact() {
        return digest().equals(get("seal"));
    }

    public JsonObject json() {
        JsonObject json = new JsonObject();
        values.forEach((column, value) -> json.putIf(!column.equals("seal"), column, plain(value)));
        return json;
    }

    private static @Nullable Object plain(@Nullable Object value) {
        if (value instanceof List<?> list) {
            return list.stream().map(Row::plain).toList();
        }
        return value instanceof Row row ? row.json() : value;
    }
}
