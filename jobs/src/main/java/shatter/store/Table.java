package shatter.store;

import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import shatter.Internal;

/** Format 1 of the results folder: its tables and their columns. */
@Internal
public enum Table {
    SUCCESS("name:text variant:text source:text instances:long shattered_instances:long largest_shattered:int "
            + Table.COUNTS + " success_rate:double expected_to_fail:flag"),
    SUMMARY(
            "instance:text kind:text name:text params:map source:text mode:text seed:long points:int weights:long weights_strict:long"
                    + " input_length:long upper_bound:count " + Table.COUNTS
                    + " success_rate:double success_low:double success_high:double"
                    + " failing_share_at_most:double verdict:text evidence:text expected_to_fail:flag failure:text failure_reason:text"
                    + " seconds:double finished_at:time command:text version:text"),
    DIMENSIONS(
            "run:text name:text params:map points:int dimension:int subset:ints exact:flag basis:text instance:text growth:growth"
                    + " seconds:double finished_at:time command:text version:text seal:text"),
    CHUNKS("instance:text first_leaf:text end_leaf:text " + Table.COUNTS
            + " seconds:double certificates:text kept:map kept_digest:long"
            + " failure:text failure_reason:text committed_at:time seal:text"),
    CERTIFICATES("instance:text labeling:text outcome:text entry:text"),
    POINTS("instance:text position:int coordinates:texts source_line:long id:text"),
    INSTANCES(
            "instance:text kind:text name:text params:map source:text sample:long seed:long model:text points:int points_digest:text"
                    + " weights:long weights_strict:long input_length:long upper_bound:count point_order:ints mirrored:flag keep:text effort:int"
                    + " precision:int expected_to_fail:flag fingerprint:text command:text version:text seal:text");

    public static final int FORMAT = 1;

    private static final String COUNTS =
            "labelings:count realized:count impossible:count undecided:count rejected:count counts:map on_solvers_word:text";

    private static final String GROWTH = "size:int labelings:count sauer:count cover:count";

    private final String columns;

    Table(String columns) {
        this.columns = columns;
    }

    MessageType schema() {
        return MessageTypeParser.parseMessageType("message " + this + " {" + fields(columns) + "}");
    }

    private static String fields(String columns) {
        return Arrays.stream(columns.split(" "))
                .map(column -> column.split(":", 2))
                .map(parts -> field(parts[0], parts[1]))
                .collect(Collectors.joining());
    }

    private static String field(String name, String type) {
        return switch (type) {
            case "text" -> "optional binary " + name + " (STRING);";
            case "int" -> "optional int32 " + name + ";";
            case "long" -> "optional int64 " + name + ";";
            case "double" -> "optional double " + name + ";";
            case "flag" -> "optional boolean " + name + ";";
            case "count" -> "optional fixed_len_byte_array(16) " + name + " (DECIMAL(38,0));";
            case "time" -> "optional int64 " + name + " (TIMESTAMP(MILLIS,true));";
            case "map" ->
                "optional group " + name + " (MAP) { repeated group key_value { required binary key (STRING);"
                        + field("value", "text") + "}}";
            case "texts" -> list(name, field("element", "text"));
            case "ints" -> list(name, field("element", "int"));
            case "growth" -> list(name, "optional group element {" + fields(GROWTH) + "}");
            default -> throw new IllegalArgumentException(type);
        };
    }

    private static String list(String name, String element) {
        return "optional group " + name + " (LIST) { repeated group list {" + element + "}}";
    }

    /** The columns in Spark's words, which spares a query the job that would read them from a file. */
    public String sparkSchema() {
        return sparkFields(columns, " ");
    }

    private static String sparkFields(String columns, String separator) {
        return Arrays.stream(columns.split(" "))
                .map(column -> column.split(":", 2))
                .map(parts -> "`" + parts[0] + "`" + separator + sparkType(parts[1]))
                .collect(Collectors.joining(","));
    }

    private static String sparkType(String type) {
        return switch (type) {
            case "text" -> "string";
            case "long" -> "bigint";
            case "flag" -> "boolean";
            case "count" -> "decimal(38,0)";
            case "time" -> "timestamp";
            case "map" -> "map<string,string>";
            case "texts" -> "array<string>";
            case "ints" -> "array<int>";
            case "growth" -> "array<struct<" + sparkFields(GROWTH, ":") + ">>";
            default -> type;
        };
    }

    /** Whether the table is one file that is replaced whole. The others grow by parts. */
    boolean isSingleFile() {
        return this == SUCCESS || this == SUMMARY || this == DIMENSIONS;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
