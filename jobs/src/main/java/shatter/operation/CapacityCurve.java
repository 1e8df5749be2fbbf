package shatter.operation;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import shatter.Lists;
import shatter.Text;
import shatter.search.CapacitySearch;
import shatter.search.Crossing;
import shatter.search.SearchJob;
import shatter.store.row.CapacityRow;
import shatter.verify.Counts;

/**
 * The rows of one capacity curve, and what they say in words.
 *
 * @param rows by ascending size
 */
public record CapacityCurve(List<CapacityRow> rows) {
    /** The curves that some rows of the table make. */
    public static List<CapacityCurve> among(List<CapacityRow> stored) {
        Map<String, List<CapacityRow>> byRun = stored.stream()
                .collect(Collectors.groupingBy(CapacityRow::run, LinkedHashMap::new, Collectors.toList()));
        return byRun.values().stream().map(CapacityCurve::new).toList();
    }

    /** Any row has the columns that describe the whole curve. */
    public CapacityRow first() {
        return rows.get(0);
    }

    /** Whether it has each of its rows once. */
    public boolean isWhole() {
        return rows.size() == first().sizes() && Set.copyOf(sizes()).size() == rows.size();
    }

    public List<Integer> sizes() {
        return Lists.map(rows, CapacityRow::points);
    }

    public List<Counts> counts() {
        return Lists.map(rows, row -> row.counts().toCounts());
    }

    CapacitySearch.Sums sums() {
        return new CapacitySearch.Sums(counts(), first().seconds());
    }

    /** What a size counts. */
    public String noun() {
        return first().grouped() ? "group" : "point";
    }

    /** The class, and which labelings. */
    public String model() {
        return Text.printable(Text.title(first().name(), first().params())) + (first().balanced() ? " (balanced)" : "");
    }

    public String title() {
        return model() + " on " + Text.count(first().drawnFrom(), (first().shuffled() ? "shuffled " : "") + noun());
    }

    /** That of its source. Empty for a curve of an earlier format. */
    public String name() {
        return Objects.requireNonNullElse(first().pointsName(), "");
    }

    /** What tells it from the other curves of a comparison. */
    public String label() {
        return Text.printable(name()) + (first().shuffled() ? ", shuffled" : "");
    }

    /** Whether some of the columns are constant or dependent. */
    boolean lacksRank() {
        return first().rank() != null && first().rank() < first().weights();
    }

    /** For a table: the crossing, or the size that it lies beyond. */
    String crossing() {
        Double realized = halfRealized();
        if (first().crossing() != null) {
            return String.format(Locale.ROOT, "%,.1f", first().crossing());
        }
        if (realized != null) {
            return ">" + size(realized);
        }
        if (rows.stream().allMatch(row -> row.successRate() >= 0.5)) {
            return ">" + size(rows.get(rows.size() - 1).points());
        }
        Counts least = counts().get(0);
        return least.impossible().shiftLeft(1).compareTo(least.total()) > 0 ? "<" + size(first().points()) : "?";
    }

    /** For a table, with an open end left empty. */
    String band() {
        Function<@Nullable Double, String> end = size -> size == null ? "" : size(size);
        String band = end.apply(first().crossingLow()) + ".." + end.apply(first().crossingHigh());
        return band.equals("..") ? "-" : band;
    }

    private @Nullable Double halfRealized() {
        return Crossing.at(sizes(), Lists.map(rows, CapacityRow::successRate));
    }

    /** Where the share crosses one half, and what qualifies that, a sentence each. */
    public List<String> findings() {
        CapacityRow row = first();
        List<String> sentences = new ArrayList<>();
        Double realized = halfRealized();
        if (row.crossing() != null) {
            sentences.add("The share crosses one half at " + perWeight(row.crossing()) + ".");
        } else if (realized != null) {
            sentences.add("Half of the trials were realized at " + perWeight(realized) + ".");
        } else {
            sentences.add(noCrossing());
        }
        Double low = row.crossingLow();
        Double high = row.crossingHigh();
        if (low != null) {
            String place =
                    high == null ? "at " + size(low) + " or later" : "between " + size(low) + " and " + size(high);
            sentences.add("The 95% band puts the crossing " + place + ".");
        } else if (high != null) {
            sentences.add("The 95% band puts the crossing at " + size(high) + " or before.");
        }
        if (lacksRank()) {
            int rank = requireNonNull(row.rank());
            String each = row.crossing() == null
                    ? ""
                    : String.format(Locale.ROOT, ", with %.3g %ss for each", row.crossing() / rank, noun());
            sentences.add("Without the constant and dependent columns, " + size(rank) + " weights count" + each
                    + (row.cover() == null ? "." : ", and Cover's share is for that many."));
        }
        if (row.gardnerCrossing() != null) {
            sentences.add("Gardner's capacity, for Gaussian points of the same rank and spread, is "
                    + perWeight(row.gardnerCrossing()) + ".");
        }
        sentences.addAll(qualifications());
        return sentences;
    }

    /** Why the numbers say less than they seem to, a sentence each. */
    List<String> qualifications() {
        CapacityRow row = first();
        List<String> sentences = new ArrayList<>();
        if (row.crossing() == null && halfRealized() != null) {
            sentences.add("Undecided trials may put the true crossing later.");
        }
        if (counts().stream().anyMatch(counts -> counts.unchecked().signum() > 0)) {
            sentences.add("Some of the impossible trials rest on a solver's word, which the checker cannot confirm.");
        }
        if (row.finishedAt() == null) {
            sentences.add("It is unfinished, after "
                    + Text.number(counts().get(0).total()) + " of " + Text.count(row.sample(), "trial") + ".");
        }
        return sentences;
    }

    private String noCrossing() {
        CapacityRow last = rows.get(rows.size() - 1);
        if (first().successRate() < 0.5) {
            return "Fewer than half of the trials were realized even at " + Text.count(first().points(), noun()) + ".";
        }
        String above = "The share is still above one half at " + perWeight(last.points()) + ". ";
        if (last.points() == last.drawnFrom()) {
            return above + "Finding the crossing takes more " + noun() + "s.";
        }
        return above
                + (last.points() == SearchJob.MAX_POINTS
                        ? "That is the largest size of a trial."
                        : "Try larger sizes.");
    }

    private String perWeight(double size) {
        double weights = (double) first().weights();
        BigDecimal each = BigDecimal.valueOf(size / Math.max(1, weights)).round(new MathContext(3));
        return size(size) + " " + noun() + "s, which is " + each.toPlainString() + " per weight (of " + size(weights)
                + ")";
    }

    private static String size(double size) {
        return String.format(Locale.ROOT, size == Math.rint(size) ? "%,.0f" : "%,.1f", size);
    }
}
