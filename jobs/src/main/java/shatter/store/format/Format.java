package shatter.store.format;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import shatter.InputException;
import shatter.Text;
import shatter.json.JsonObject;
import shatter.store.format.ResultTable.Role;
import shatter.store.row.Added;
import shatter.store.row.CapacityRow;
import shatter.store.row.CertificateRow;
import shatter.store.row.ChunkRow;
import shatter.store.row.DimensionRow;
import shatter.store.row.InstanceRow;
import shatter.store.row.MarginRow;
import shatter.store.row.OrbitRow;
import shatter.store.row.OrderTypeRow;
import shatter.store.row.PointRow;
import shatter.store.row.ProofProgressRow;
import shatter.store.row.RecordRow;
import shatter.store.row.SuccessRow;
import shatter.store.row.SummaryRow;

/**
 * The stored format: a results folder's tables, and the names of its files.
 *
 * <p>The format only grows. A new table is a record and a constant in its place here, and a new column is a component
 * marked {@link Added}. A folder lists the columns that its files have in {@link #COLUMN_LIST}. Readers supply the ones
 * that it lacks, a writer adds them to the files, and both refuse a folder that lists one they do not know.
 */
public final class Format {
    public static final int VERSION = 3;

    private static final List<ResultTable<?>> DECLARED = new ArrayList<>();

    public static final ResultTable<SuccessRow> SUCCESS = table("success", SuccessRow.class, Role.DERIVED);
    public static final ResultTable<SummaryRow> SUMMARY = table("summary", SummaryRow.class, Role.DERIVED);
    public static final ResultTable<DimensionRow> DIMENSIONS = table("dimensions", DimensionRow.class, Role.KEYED);
    public static final ResultTable<CapacityRow> CAPACITY = table("capacity", CapacityRow.class, Role.KEYED);
    public static final ResultTable<MarginRow> MARGINS = table("margins", MarginRow.class, Role.KEYED);
    public static final ResultTable<RecordRow> RECORDS = table("records", RecordRow.class, Role.KEYED);
    public static final ResultTable<ProofProgressRow> PROOF_PROGRESS =
            table("proof_progress", ProofProgressRow.class, Role.KEYED);
    public static final ResultTable<ChunkRow> CHUNKS = table("chunks", ChunkRow.class, Role.LEDGER);
    public static final ResultTable<OrbitRow> ORBITS = table("orbits", OrbitRow.class, Role.BULK);
    public static final ResultTable<OrderTypeRow> ORDER_TYPES = table("order_types", OrderTypeRow.class, Role.BULK);
    public static final ResultTable<InstanceRow> INSTANCES = table("instances", InstanceRow.class, Role.LEDGER);
    public static final ResultTable<CertificateRow> CERTIFICATES =
            table("certificates", CertificateRow.class, Role.BULK);
    public static final ResultTable<PointRow> POINTS = table("points", PointRow.class, Role.BULK);

    /** In the order above. Rows refer only to tables further on, which a run writes first, so in this order no reference dangles. */
    public static final List<ResultTable<?>> TABLES = List.copyOf(DECLARED);

    /** Followed by a version, the name of the empty file that makes a folder ours. */
    public static final String MARKER = "_shatter-format-";
    /** The key under which a Parquet file has the version that wrote it. */
    public static final String VERSION_KEY = "shatter.format";
    /** Has a line for each column, once every file has them all. Format 1 had no such file. */
    public static final String COLUMN_LIST = "_columns";
    /** Lists the instances that are being removed. While it exists, they count as gone. */
    public static final String FORGETTING = "_forgetting";
    /** Where files are written before they are moved in. It exists while a run writes, and after one that died. */
    public static final String STAGING = "_staging";
    /** Where {@code --force} puts files that cannot be read. */
    public static final String DAMAGED = "_damaged";

    /** Has numbered results folders, for reruns that have not taken the place of a finished result. */
    public static final String RERUNS = "_reruns";

    /** Followed by a run's id, the name of the file that says how far its search for a subset has come. */
    public static final String CHECKPOINT = "_search-";

    static final String WHOLE_FILE = "part-whole.parquet";

    private static final Pattern PART = Pattern.compile("part-([0-9]{8})\\.parquet");
    private static final Set<String> TABLES_OF_FORMAT_1 =
            Set.of("success", "summary", "dimensions", "chunks", "instances", "certificates", "points");

    private Format() {}

    private static <R extends Record> ResultTable<R> table(String name, Class<R> type, Role role) {
        ResultTable<R> table = new ResultTable<>(name, type, role);
        DECLARED.add(table);
        return table;
    }

    /** Part 0 has no rows, and lets readers open an empty table. */
    public static String partName(long number) {
        return String.format(Locale.ROOT, "part-%08d.parquet", number);
    }

    /** Empty for a file that we did not name. */
    public static OptionalLong partNumber(String name) {
        Matcher part = PART.matcher(name);
        return part.matches() ? OptionalLong.of(Long.parseLong(part.group(1))) : OptionalLong.empty();
    }

    public static void requireKnownVersion(String version, String where) {
        if (IntStream.rangeClosed(1, VERSION).noneMatch(known -> version.equals(String.valueOf(known)))) {
            throw new InputException(
                    "%s has format %s, and this version reads formats up to %d; use a newer Shatter",
                    where, Text.printable(version), VERSION);
        }
    }

    /** Writing to a folder with other columns would lose them, and reading it could misread its rows. */
    public static void requireKnownColumns(Set<String> columns, String where) {
        Set<String> known = columns();
        for (String column : columns) {
            if (!known.contains(column)) {
                throw new InputException(
                        "%s has the column %s, which this version does not know; use a newer Shatter",
                        where, Text.quote(column));
            }
        }
    }

    /** The lines of {@link #COLUMN_LIST}. */
    public static Set<String> columns() {
        return TABLES.stream()
                .flatMap(table -> table.qualifiedColumns(true).stream())
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    /** What the list of a folder of format 1 would say. */
    public static Set<String> columnsOfFormat1() {
        return TABLES.stream()
                .filter(table -> TABLES_OF_FORMAT_1.contains(table.toString()))
                .flatMap(table -> table.qualifiedColumns(false).stream())
                .collect(Collectors.toSet());
    }

    /** A row of dimensions as {@code vcdim --json} prints it, without the long {@code proof}. */
    public static JsonObject json(DimensionRow row) {
        return DIMENSIONS.json(row, "proof");
    }

    public static JsonObject json(SummaryRow row) {
        return SUMMARY.json(row);
    }

    /** What an instance's row says of its points. */
    public static String digest(List<PointRow> points) {
        return Digests.of(
                points.stream().map(point -> POINTS.store(point).digest()).collect(Collectors.joining()));
    }
}
