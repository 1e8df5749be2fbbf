package shatter.cli;

import java.io.PrintWriter;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import shatter.Lists;
import shatter.Text;
import shatter.check.margin.Bracket;
import shatter.store.row.MarginRow;

/** The rows of one {@code margin} command, with each control beside its points. */
final class MarginPrinter {
    private static final int DIGITS = 8;
    private static final List<String> QUARTILES = List.of("least", "25%", "median", "75%", "greatest");

    /** Bounds that differ by more than this part of the high one are loose, unless that is this small beside the radius. */
    private static final double CLOSE = 1e-6;

    private MarginPrinter() {}

    static void print(PrintWriter out, List<MarginRow> rows) {
        BigDecimal tail = BigDecimal.valueOf(rows.get(0).tail()).stripTrailingZeros();
        boolean many = rows.stream().anyMatch(row -> row.labelings() > 1 || row.sampled());
        out.println("The " + (many ? "median " : "") + "margin"
                + (tail.signum() > 0 ? " with tail " + tail.toPlainString() : "")
                + " is between margin_low and margin_high, which are checked. relative is that over the radius.\n");
        List<Row> tabled = medians(rows);
        if (many) {
            Row.table(tabled).print(out);
            out.println();
            tabled = Lists.map(rows, MarginPrinter::spread);
        }
        Row.print(
                out,
                tabled,
                rows.stream()
                        .flatMap(row -> remarks(row).stream())
                        .map(Text::printable)
                        .toList());
    }

    private static List<Row> medians(List<MarginRow> rows) {
        List<Row> lines = new ArrayList<>();
        for (MarginRow row : rows) {
            if (!row.shuffled()) {
                lines.add(new Row("points", row.pointsName()).cell("radius", brief(row.radius())));
            }
            // Beside a low bound of 0, the digits of the high one say nothing.
            Bracket median = row.quartile(2).rounded(row.quartile(2).low().signum() == 0 ? 2 : DIGITS);
            String whose = row.shuffled() ? "shuffled_" : "margin_";
            lines.get(row.position())
                    .cell(whose + "low", Bracket.text(median.low()))
                    .cell(whose + "high", Bracket.text(median.high()))
                    .cell(
                            row.shuffled() ? "shuffled_relative" : "relative",
                            row.relativeLow() == null ? null : brief(row.relativeLow()));
        }
        return lines;
    }

    private static Row spread(MarginRow row) {
        Row line = new Row("low bounds", name(row))
                .cell(
                        "labelings",
                        (row.sampled() ? "a sample of " : "all ") + Text.number(BigInteger.valueOf(row.labelings())))
                .cell("positive", BigInteger.valueOf(row.positive()));
        for (int i = 0; i < QUARTILES.size(); i++) {
            line.cell(QUARTILES.get(i), Bracket.text(row.quartile(i).rounded(3).low()));
        }
        return line;
    }

    private static List<String> remarks(MarginRow row) {
        List<String> remarks = new ArrayList<>();
        long loose = row.margins().stream()
                .filter(cell -> cell.high() - cell.low() > CLOSE * cell.high() && cell.high() > CLOSE * row.radius())
                .count();
        if (loose > 0) {
            remarks.add(name(row) + ": the bounds of " + Text.count(loose, "labeling")
                    + " are more than a millionth apart. Columns of like size may bring them closer.");
        }
        long faint = row.margins().stream().filter(cell -> cell.low() > 0).count() - row.positive();
        if (faint > 0) {
            remarks.add(name(row) + ": for " + Text.count(faint, "labeling")
                    + " the low bound is within the rounding of the numbers, " + brief(row.rounding())
                    + ", and does not count as positive.");
        }
        return remarks;
    }

    private static String name(MarginRow row) {
        return row.pointsName() + (row.shuffled() ? ", shuffled" : "");
    }

    private static String brief(double value) {
        return Bracket.text(new BigDecimal(value).round(new MathContext(3)).stripTrailingZeros());
    }
}
