package shatter.sql;

import java.util.List;
import java.util.Locale;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import shatter.input.sheet.Sheet;
import shatter.search.SearchJob;

/** What an aggregate says of a group. Its arguments are perhaps a class, the features, perhaps a label, and optionally the effort. */
enum SqlFunction {
    DECIDE,
    /** The answer has a certificate too, which holds every row and so is larger than the group. */
    CERTIFY,
    COUNT,
    SEPARATION;

    /** For {@code describe function}. */
    String purpose() {
        return switch (this) {
            case DECIDE ->
                "Decides, with proof, whether some function of the class gives the group's points their labels.";
            case CERTIFY -> DECIDE.purpose() + " The answer has the proof, as a certificate.";
            case COUNT ->
                "Counts the labelings of the group's points that the class realizes, and those that it cannot.";
            case SEPARATION ->
                "Says, with proof, whether a logistic regression on the group's rows is separated, and by which columns.";
        };
    }

    StructType fields() {
        return switch (this) {
            case DECIDE -> Answers.DECISION;
            case CERTIFY -> Answers.DECISION.add("certificate", DataTypes.StringType);
            case COUNT -> Answers.COUNT;
            case SEPARATION -> SeparationFunction.FIELDS;
        };
    }

    boolean takesClass() {
        return this != SEPARATION;
    }

    int maxPoints() {
        return this == COUNT ? SearchJob.MAX_POINTS : Sheet.MAX_ROWS;
    }

    /** The arguments that vary from row to row. */
    List<String> columns() {
        return this == COUNT ? List.of("features") : List.of("features", "label");
    }

    String signature() {
        String columns = String.join(", ", columns());
        return this + "(" + (takesClass() ? "class, " + columns : columns + "[, '" + Call.EXACT + "']") + "[, effort])";
    }

    @Override
    public String toString() {
        return "shatter_" + name().toLowerCase(Locale.ROOT);
    }
}
