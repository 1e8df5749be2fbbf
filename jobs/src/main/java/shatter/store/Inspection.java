package shatter.store;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import shatter.Internal;
import shatter.Text;
import shatter.certificate.Certificate;
import shatter.certificate.JsonObject;
import shatter.check.Outcome;
import shatter.sweep.Chunk;

/** Compares every table of a results folder with its instances and chunks. It changes nothing. */
@Internal
public final class Inspection {
    private final Results results;
    private final Folder folder;
    /** Whether a run is writing, or died. Then files may lack their commit, and the summary may lag. */
    private final boolean unsettled;

    private final Map<String, String> headers = new HashMap<>();
    private final Set<String> damage;

    public Inspection(Results results) {
        this.results = results;
        this.folder = results.folder;
        this.unsettled = folder.attempt("read", () -> folder.files().exists(folder.staging()));
        this.damage = new LinkedHashSet<>(results.damage);
        folder.attempt("read", () -> {
            for (Table table : Table.values()) {
                inspect(table);
            }
            return damage;
        });
    }

    public boolean isUnsettled() {
        return unsettled;
    }

    /** By instance: the first line of its certificate file, unless its points are damaged. */
    public Map<String, String> headers() {
        return headers;
    }

    public List<String> damage() {
        return List.copyOf(damage);
    }

    private void inspect(Table table) throws IOException {
        List<String> parts = folder.parts(table);
        String first = table.isSingleFile() ? Results.WHOLE : Results.EMPTY;
        if (!parts.contains(first) && !unsettled) {
            damage.add(table + "/" + first + " is missing");
        }
        for (String name : parts) {
            try {
                if (table.isSingleFile() && !name.equals(first)) {
                    damage.add(table + "/" + Text.printable(name) + " does not belong there");
                    continue;
                }
                switch (table) {
                    case SUMMARY -> compare(table, results.summary());
                    case SUCCESS -> compare(table, results.success());
                    case DIMENSIONS -> dimensions();
                    case POINTS -> points(name);
                    case INSTANCES, CHUNKS, CERTIFICATES -> {}
                }
            } catch (Unreadable e) {
                damage.add(e.getMessage());
            }
        }
    }

    private void compare(Table table, List<Row> derived) throws IOException {
        List<Row> stored = folder.rows(table, Results.WHOLE);
        if (stored.size() == derived.size()
                && IntStream.range(0, stored.size()).allMatch(i -> agree(table, stored.get(i), derived.get(i)))) {
            return;
        }
        if (!unsettled || (table == Table.SUMMARY && stored.stream().anyMatch(this::claimsTooMuch))) {
            damage.add(table + " does not agree with the chunks: a file of one of them was deleted or altered");
        }
    }

    /** Doubles may differ in their last bits from one machine to another. */
    private static boolean agree(Table table, Row stored, Row derived) {
        return table.schema().getFields().stream().map(field -> field.getName()).allMatch(column -> {
            Object left = stored.stored(column);
            Object right = derived.stored(column);
            if (left instanceof Double a && right instanceof Double b) {
                return Math.abs(a - b) <= 1e-9 * Math.max(a, b);
            }
            return JsonObject.text(left).equals(JsonObject.text(right));
        });
    }

    private boolean claimsTooMuch(Row row) {
        String id = String.valueOf(row.get("instance"));
        Account account = results.accounts.get(id);
        if (account == null) {
            return !results.forgetting.contains(id);
        }
        return row.has("finished_at")
                ? !agree(Table.SUMMARY, row, account.summary())
                : row.counts().total().compareTo(account.counts().total()) > 0;
    }

    private void dimensions() throws IOException {
        for (Row row : folder.rows(Table.DIMENSIONS, Results.WHOLE)) {
            if (!row.isIntact()) {
                damage.add("dimensions has an altered row");
            } else if (row.has("instance") && !unsettled && !results.accounts.containsKey(row.text("instance"))) {
                damage.add("dimensions names an instance that is not stored");
            }
        }
    }

    private void points(String name) throws IOException {
        Map<String, List<Row>> byInstance = new HashMap<>();
        folder.read(
                Table.POINTS,
                name,
                row -> byInstance
                        .computeIfAbsent(String.valueOf(row.get("instance")), id -> new ArrayList<>())
                        .add(row));
        for (Account account : results.accounts.values()) {
            if (account.part.equals(name)) {
                List<Row> rows = Objects.requireNonNullElse(byInstance.remove(account.id()), List.of());
                if (Results.digest(rows).equals(account.instance().text("points_digest"))) {
                    headers.put(account.id(), Certificate.header(Results.problem(account, rows)));
                } else {
                    damage.add("points/" + name + " was altered");
                }
            }
        }
        if (!byInstance.isEmpty() && !unsettled) {
            damage.add("points/" + Text.printable(name) + " has rows that no instance accounts for");
        }
    }

    /** Streams the committed entries, each with its instance's id, and compares each file with what its chunks say. */
    public void entries(BiConsumer<String, Chunk.Kept> consumer) {
        folder.attempt("read", () -> {
            for (String name : folder.parts(Table.CERTIFICATES)) {
                try {
                    certificates(name, consumer);
                } catch (Unreadable e) {
                    damage.add(e.getMessage());
                }
            }
            return damage;
        });
    }

    private void certificates(String name, BiConsumer<String, Chunk.Kept> consumer) throws IOException {
        Map<String, Account.Holding> found = new HashMap<>();
        Set<Object> outcomes =
                Arrays.stream(Outcome.values()).map(Outcome::toString).collect(Collectors.toCollection(HashSet::new));
        folder.read(Table.CERTIFICATES, name, row -> {
            Account account = results.accounts.get(String.valueOf(row.get("instance")));
            if (account == null || !account.holdings.containsKey(name)) {
                if (!unsettled) {
                    damage.add("certificates/" + Text.printable(name) + " has rows that no chunk accounts for");
                }
            } else if (row.has("entry") && row.has("labeling") && outcomes.contains(row.get("outcome"))) {
                Chunk.Kept kept = Results.entry(row);
                found.merge(account.id(), new Account.Holding(1, Digests.of(kept)), Account.Holding::plus);
                consumer.accept(account.id(), kept);
            } else {
                damage.add("certificates/" + name + " was altered");
            }
        });
        if (results.accounts.values().stream()
                .anyMatch(account -> !Objects.equals(account.holdings.get(name), found.get(account.id())))) {
            damage.add("certificates/" + name + " was altered");
        }
    }
}
