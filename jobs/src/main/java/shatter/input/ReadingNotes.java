package shatter.input;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import shatter.Text;
import shatter.model.Model;
import shatter.solve.linear.ColumnRank;

/** What a reader of a half-space's results must know about the columns. */
public final class ReadingNotes {
    private ReadingNotes() {}

    /** How many columns a class reads as rounded. */
    public static int roundedColumns(Model model) {
        return (int)
                model.radii().stream().filter(radius -> radius.signum() > 0).count();
    }

    /** What its answers then mean, if there are any. */
    public static Optional<String> rounding(Model model) {
        int rounded = roundedColumns(model);
        return rounded == 0
                ? Optional.empty()
                : Optional.of(Text.count(rounded, "column") + (rounded == 1 ? " is" : " are")
                        + " read as rounded: a labeling is realized if one half-space gives it to every table within their radii,"
                        + " and impossible if none does. --exact takes the digits at their word");
    }

    /** Nothing if every column adds a dimension. */
    static List<String> idleColumns(ColumnRank rank) {
        String form = "of the %s, %,d " + (rank.constant() == 1 ? "is" : "are") + " constant and %,d "
                + (rank.dependent() == 1 ? "seems" : "seem") + " to depend on the others, which leaves %,d";
        String columns = Text.count(rank.columns(), "column");
        String notice =
                String.format(Locale.ROOT, form, columns, rank.constant(), rank.dependent(), rank.independent());
        return rank.independent() == rank.columns() ? List.of() : List.of(notice);
    }
}
