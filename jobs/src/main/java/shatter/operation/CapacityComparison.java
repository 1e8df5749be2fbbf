package shatter.operation;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shatter.Lists;
import shatter.Text;
import shatter.store.format.Digests;
import shatter.store.row.CapacityRow;

/** The curves that one command measured with one class: that of each source, and after it that of its shuffled groups. */
public record CapacityComparison(List<CapacityCurve> curves) {
    /** A column of the table that has a line for each source. */
    public record Column(String heading, List<String> cells) {}

    /** @param measured hears of each curve as soon as it is there */
    public static CapacityComparison run(
            List<Capacity> members, Engine engine, BiConsumer<Capacity, CapacityCurve> measured) {
        List<String> runs = new ArrayList<>();
        for (Capacity member : members) {
            // A layer may repeat the one before it.
            String run = member.id();
            runs.add(runs.contains(run) ? hash(List.of(run, String.valueOf(runs.size()))) : run);
        }
        String comparison = members.size() > 1 ? hash(runs) : null;
        boolean several =
                members.stream().filter(member -> !member.source().shuffled()).count() > 1;
        List<CapacityCurve> curves = new ArrayList<>();
        for (int i = 0; i < members.size(); i++) {
            curves.add(members.get(i).run(engine, new Capacity.Place(runs.get(i), comparison, i, several)));
            measured.accept(members.get(i), curves.get(i));
        }
        return new CapacityComparison(curves);
    }

    private static String hash(List<String> words) {
        return Digests.of(String.join(" ", words)).substring(0, 16);
    }

    /** Those that some rows of the table make. A curve that was compared with none is one by itself. */
    public static List<CapacityComparison> among(List<CapacityRow> stored) {
        Map<String, List<CapacityCurve>> compared = new LinkedHashMap<>();
        for (CapacityCurve curve : CapacityCurve.among(stored)) {
            String key = Objects.requireNonNullElse(
                    curve.first().comparison(), curve.first().run());
            compared.computeIfAbsent(key, absent -> new ArrayList<>()).add(curve);
        }
        compared.values()
                .forEach(curves -> curves.sort(
                        Comparator.comparingInt(curve -> curve.first().position())));
        return compared.values().stream().map(CapacityComparison::new).toList();
    }

    /** The curves that are no controls. */
    public List<CapacityCurve> sources() {
        return curves.stream().filter(curve -> !curve.first().shuffled()).toList();
    }

    public Optional<CapacityCurve> controlOf(CapacityCurve source) {
        return curves.stream()
                .filter(curve -> curve.first().shuffled() && curve.name().equals(source.name()))
                .findFirst();
    }

    /** What a size counts. */
    public String noun() {
        return curves.stream().map(CapacityCurve::noun).distinct().collect(Collectors.joining("s or "));
    }

    public String title() {
        CapacityCurve first = curves.get(0);
        return sources().size() > 1
                ? first.model() + " on " + Text.count(sources().size(), "source")
                : first.title();
    }

    /** Without the columns that would be empty. */
    public List<Column> table() {
        boolean lacksRank = curves.stream().anyMatch(CapacityCurve::lacksRank);
        return Stream.of(
                        column("source", CapacityCurve::name),
                        numbers(noun() + "s", "%,d", CapacityRow::drawnFrom),
                        numbers("weights", "%,d", CapacityRow::weights),
                        numbers("rank", "%,d", row -> lacksRank ? row.rank() : null),
                        column("crossing", CapacityCurve::crossing),
                        column("band", CapacityCurve::band),
                        numbers("per_weight", "%.3g", CapacityRow::crossingPerWeight),
                        numbers("gardner", "%,.1f", CapacityRow::gardnerCrossing),
                        ofControls("shuffled", CapacityCurve::crossing),
                        ofControls("shuffled_band", CapacityCurve::band))
                .filter(column -> !column.cells().stream().allMatch(String::isEmpty))
                .toList();
    }

    private Column column(String heading, Function<CapacityCurve, String> cell) {
        return new Column(heading, Lists.map(sources(), cell));
    }

    private Column ofControls(String heading, Function<CapacityCurve, String> cell) {
        return column(heading, curve -> controlOf(curve).map(cell).orElse(""));
    }

    private Column numbers(String heading, String format, Function<CapacityRow, @Nullable Number> value) {
        return column(heading, curve -> {
            Number number = value.apply(curve.first());
            return number == null ? "" : String.format(Locale.ROOT, format, number);
        });
    }

    /** What the table's columns mean, and what qualifies each curve, a sentence each. */
    public List<String> findings() {
        List<String> sentences = new ArrayList<>();
        sentences.add("The crossing is the number of " + noun()
                + "s at which the share is one half, and the band is its 95% band.");
        if (curves.size() > sources().size()) {
            sentences.add("Shuffled is the same with the rows dealt to the groups at random.");
        }
        curves.forEach(
                curve -> curve.qualifications().forEach(sentence -> sentences.add(curve.label() + ": " + sentence)));
        return sentences;
    }
}
