package shatter.cli;

import java.io.PrintWriter;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import shatter.Lists;
import shatter.Text;
import shatter.bound.Bound;
import shatter.catalog.KnownBounds;
import shatter.json.JsonObject;
import shatter.operation.Precedents;

/** The bounds on one VC dimension, in words or as JSON. What a command would have to prove is always called a claim. */
record BoundsPrinter(String name, Map<String, String> given, KnownBounds known) {
    /** What {@code bounds} prints for these words alone. */
    static BoundsPrinter of(String name, Map<String, String> given) {
        return new BoundsPrinter(name, given, KnownBounds.of(name, given, null, Precedents.of(null)));
    }

    private List<Row> rows() {
        List<Row> rows = new ArrayList<>();
        known.lower().forEach(bound -> rows.add(row("lower", bound)));
        known.upper().forEach(bound -> rows.add(row("upper", bound)));
        known.gaps().forEach(bound -> rows.add(row("gap", bound)));
        return rows;
    }

    private static Row row(String side, Bound bound) {
        return new Row(new JsonObject())
                .both("bound", "side", side)
                .cell("value", bound.value().map(BigInteger::toString).orElse(null))
                .key("value", bound.value().orElse(null))
                .cell("basis", bound.basis())
                .both("source", bound.source())
                .both("formula, or what proves it", "formula", bound.formula())
                .key("claimed", bound.isClaimed())
                .key("basis", bound.basis());
    }

    String title() {
        return Text.printable(Text.title(name, given));
    }

    JsonObject json() {
        return JsonObject.of("name", name)
                .put("params", given)
                .put("lower_bound", known.greatest().orElse(null))
                .put("upper_bound", known.least().orElse(null))
                .put("bounds", Lists.map(rows(), Row::json))
                .put("notes", known.notes())
                .put("lower_bound_claimed", known.isLowerClaimed())
                .put("upper_bound_claimed", known.isUpperClaimed())
                .put("exact", known.isExact())
                .put("boolean_inputs_only", known.booleanInputs());
    }

    void print(PrintWriter out) {
        out.println(title() + ": " + (known.booleanInputs() ? "on inputs that are 0 or 1, " : "") + headline() + ".");
        Row.print(out, rows(), List.of());
        Set<Bound.Basis> bases = Stream.of(known.lower(), known.upper(), known.gaps())
                .flatMap(List::stream)
                .map(Bound::basis)
                .collect(Collectors.toCollection(TreeSet::new));
        bases.forEach(basis -> out.print(meaning(basis)));
        known.notes().forEach(out::println);
    }

    private static String meaning(Bound.Basis basis) {
        return switch (basis) {
            case PUBLISHED -> "";
            case CHECKED -> "A checked bound is in the results folder; verify checks it again.\n";
            case ARGUED -> "An argued bound has its proof in docs/bounds.md, which no machine has checked.\n";
            case CLAIMED ->
                "A claimed bound is not checked here. The command beside it checks it, or run for a construction.\n";
        };
    }

    private String headline() {
        BigInteger lower = known.greatest().orElse(null);
        BigInteger upper = known.least().orElse(null);
        if (known.meet()) {
            return "the VC dimension is " + (known.isExact() ? "" : "claimed to be ") + "exactly " + upper;
        }
        if (known.isContradictory()) {
            return known.isLowerClaimed() && !known.isUpperClaimed()
                    ? "the claim of " + lower + " points is false, since the VC dimension is at most " + upper
                    : "the bounds " + lower + " and " + upper + " contradict each other";
        }
        String none = "no number is known here as an upper bound";
        String atMost = (known.isUpperClaimed() ? "claimed to be " : "") + "at most " + upper;
        if (lower == null) {
            return upper == null ? none : "the VC dimension is " + atMost;
        }
        return "the VC dimension is " + (known.isLowerClaimed() ? "claimed to be " : "") + "at least " + lower + "; "
                + (upper == null ? none : "it is " + atMost);
    }
}
