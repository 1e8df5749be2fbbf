package shatter.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;
import shatter.Internal;
import shatter.certificate.Json;
import shatter.certificate.ModelJson;
import shatter.check.Outcome;
import shatter.model.Problem;
import shatter.number.Rational;
import shatter.space.Points;
import shatter.sweep.Chunk;
import shatter.tally.Counts;
import shatter.tally.Verdict;

/** What a results folder holds, read from its instances and chunks. Rows that are not sound are left out and noted. */
@Internal
public final class Results {
    /** Lists the instances that are being removed. While it exists, they count as gone. */
    static final String FORGETTING = "_forgetting";

    /** The file without rows that lets readers open an empty table. */
    static final String EMPTY = "part-00000000.parquet";

    /** The one file of a table that is replaced whole. */
    static final String WHOLE = "part-whole.parquet";

    final Folder folder;
    final Map<String, Account> accounts = new LinkedHashMap<>();
    final Set<String> forgetting = new HashSet<>();
    final Set<String> damage = new LinkedHashSet<>();
    /** Ids in the chunks table that have no instance. */
    final Set<String> strays = new HashSet<>();
    /** Parts of the instances and chunks tables that could not be read. */
    final List<String> unreadable = new ArrayList<>();

    Results(Folder folder) throws IOException {
        this.folder = folder;
        Path marker = folder.path(FORGETTING);
        if (folder.files().exists(marker)) {
            new String(folder.read(marker), UTF_8).lines().forEach(forgetting::add);
        }
        load(Table.INSTANCES, this::addInstance);
        load(Table.CHUNKS, this::addChunk);
        List<String> certificates = folder.parts(Table.CERTIFICATES);
        List<String> points = folder.parts(Table.POINTS);
        for (Account account : accounts.values()) {
            account.holdings.keySet().stream()
                    .filter(name -> Collections.binarySearch(certificates, name) < 0)
                    .forEach(name -> damaged(account, "certificates/" + name + " is missing"));
            if (Collections.binarySearch(points, account.part) < 0) {
                damaged(account, "points/" + account.part + " is missing");
            }
        }
    }

    public static Results read(Folder folder) {
        folder.requireResults();
        return folder.attempt("read", () -> new Results(folder));
    }

    private void load(Table table, BiConsumer<String, Row> add) throws IOException {
        for (String name : folder.parts(table)) {
            try {
                folder.read(table, name, row -> {
                    if (!forgetting.contains(String.valueOf(row.get("instance")))) {
                        add.accept(name, row);
                    }
                });
            } catch (Unreadable e) {
                unreadable.add(e.getMessage());
                damage.add(e.getMessage());
            }
        }
    }

    private void addInstance(String name, Row row) {
        if (!row.isIntact()) {
            damage.add("instances/" + name + " has an altered row");
            strays.add(String.valueOf(row.get("instance")));
            return;
        }
        Account account = new Account(row);
        account.part = name;
        Account earlier = accounts.putIfAbsent(account.id(), account);
        if (earlier != null) {
            damaged(earlier, "instances/" + name + " repeats an instance of instances/" + earlier.part);
        }
    }

    private void addChunk(String name, Row row) {
        Account account = accounts.get(String.valueOf(row.get("instance")));
        if (account == null) {
            strays.add(String.valueOf(row.get("instance")));
            damage.add("chunks/" + name + " has chunks of an instance that the instances table lacks");
        } else if (!row.isIntact()) {
            damaged(account, "chunks/" + name + " has an altered row");
        } else {
            try {
                account.add(row);
            } catch (IllegalArgumentException e) {
                damaged(account, "chunks/" + name + " has a chunk that overlaps another, or does not add up");
            }
        }
    }

    private void damaged(Account account, String how) {
        account.markDamaged();
        damage.add(how);
    }

    public Folder folder() {
        return folder;
    }

    /** In the order in which they were first run. */
    public List<Account> accounts() {
        return List.copyOf(accounts.values());
    }

    /** What is wrong with the instances and chunks, in words. */
    public List<String> damage() {
        return List.copyOf(damage);
    }

    public List<Row> dimensions() {
        return folder.attempt(
                "read",
                () -> folder.parts(Table.DIMENSIONS).contains(WHOLE)
                        ? folder.rows(Table.DIMENSIONS, WHOLE)
                        : List.of());
    }

    /** The rows of the points table for some instances, by id. */
    public Map<String, List<Row>> points(Collection<Account> wanted) {
        Map<String, List<Row>> points = new HashMap<>();
        wanted.forEach(account -> points.put(account.id(), new ArrayList<>()));
        return folder.attempt("read", () -> {
            for (String name :
                    wanted.stream().map(account -> account.part).distinct().toList()) {
                folder.read(
                        Table.POINTS,
                        name,
                        row -> Optional.ofNullable(points.get(row.text("instance")))
                                .ifPresent(rows -> rows.add(row)));
            }
            return points;
        });
    }

    /** The class and points of an instance, given its rows of the points table. */
    public static Problem problem(Account account, List<Row> points) {
        if (!digest(points).equals(account.instance().text("points_digest"))) {
            throw new StoreException(
                    "the stored points of " + account.title() + " are damaged; run it again with --force");
        }
        return new Problem(
                ModelJson.read(Json.parse(account.instance().text("model"))),
                new Points(points.stream()
                        .map(row -> row.list("coordinates", String.class).stream()
                                .map(Rational::parse)
                                .toList())
                        .toList()));
    }

    public static String digest(List<Row> points) {
        return Digests.of(points.stream().map(Row::digest).collect(Collectors.joining()));
    }

    /** Streams the kept entries of some instances, each with its instance's id. */
    public void entries(Collection<Account> wanted, BiConsumer<String, Chunk.Kept> consumer) {
        Set<String> ids = wanted.stream().map(Account::id).collect(Collectors.toSet());
        folder.attempt("read", () -> {
            for (String name : wanted.stream()
                    .flatMap(account -> account.holdings.keySet().stream())
                    .distinct()
                    .sorted()
                    .toList()) {
                folder.read(Table.CERTIFICATES, name, row -> {
                    if (ids.contains(row.text("instance"))) {
                        consumer.accept(row.text("instance"), entry(row));
                    }
                });
            }
            return ids;
        });
    }

    /** The first kept entries of an instance. Reading stops once there are enough. */
    public List<Chunk.Kept> firstEntries(Account account, int most) {
        long wanted = Math.min(
                most,
                account.holdings.values().stream()
                        .mapToLong(Account.Holding::entries)
                        .sum());
        List<Chunk.Kept> entries = new ArrayList<>();
        return folder.attempt("read", () -> {
            for (String name : account.holdings.keySet()) {
                folder.read(
                        Table.CERTIFICATES,
                        name,
                        row -> {
                            if (row.text("instance").equals(account.id())) {
                                entries.add(entry(row));
                            }
                        },
                        () -> entries.size() >= wanted);
            }
            return entries;
        });
    }

    static Chunk.Kept entry(Row row) {
        return new Chunk.Kept(
                row.text("labeling"), Outcome.valueOf(row.text("outcome").toUpperCase(Locale.ROOT)), row.text("entry"));
    }

    public List<Row> summary() {
        return accounts.values().stream().map(Account::summary).toList();
    }

    /** Finished exhaustive runs of constructions, ours and imported ones, by name and variant. */
    public List<Row> success() {
        Map<String, List<Account>> groups = new TreeMap<>();
        accounts.values().stream()
                .filter(account -> !account.instance().text("kind").equals("class")
                        && !account.extent().sample()
                        && account.verdict() != Verdict.UNFINISHED)
                .forEach(account -> groups.computeIfAbsent(
                                account.instance().text("name") + " " + variant(account), key -> new ArrayList<>())
                        .add(account));
        return groups.values().stream().map(Results::success).toList();
    }

    private static String variant(Account account) {
        return account.instance().map("params").getOrDefault("variant", "default");
    }

    private static Row success(List<Account> group) {
        Counts counts = group.stream().map(Account::counts).reduce(Counts.NONE, Counts::plus);
        List<Integer> shattered = group.stream()
                .filter(account -> account.verdict() == Verdict.SHATTERED)
                .map(account -> (int) account.instance().number("points"))
                .toList();
        return new Row()
                .copy(group.get(0).instance(), "name")
                .put("variant", variant(group.get(0)))
                .copy(group.get(0).instance(), "source")
                .put("instances", group.size())
                .put("shattered_instances", shattered.size())
                .put(
                        "largest_shattered",
                        shattered.stream().max(Integer::compare).orElse(null))
                .putCounts(counts.total(), counts)
                .put("success_rate", Account.rate(counts.realized(), counts.total()))
                .put(
                        "expected_to_fail",
                        group.stream().anyMatch(account -> account.instance().flag("expected_to_fail")));
    }
}
