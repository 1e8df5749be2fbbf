package shatter.catalog;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import shatter.Lists;
import shatter.bound.Bound;
import shatter.model.Model;
import shatter.theory.Subject;

/** A bound that was found for one class. A lower one holds for every larger class too, and an upper one for every smaller. */
public record Precedent(Subject subject, boolean isUpper, Bound bound) {
    /**
     * What is known of five small nets. A class's theory has none of these, so no count or search takes them for granted.
     * docs/bounds.md proves the two lemmas.
     *
     * @param found what has been run, which may prove the premises of the quadrant lemma
     */
    static List<Precedent> ofSmallNets(List<Precedent> found) {
        List<Precedent> premises = List.of(enumerated("threshold", 2, 6), enumerated("threshold", 3, 10));
        Bound quadrants = Bound.argued(
                28,
                "the quadrant lemma",
                "28, from " + String.join(" and ", Lists.map(premises, each -> each.bound.formula())));
        for (Precedent premise : premises) {
            List<Bound> known = joined(premise.subject, true, List.of(premise.bound), found);
            quadrants = quadrants.restingOn(Bound.least(known).orElseThrow().basis());
        }
        return Lists.concat(
                premises,
                List.of(
                        enumerated("relu", 2, 8),
                        new Precedent(mlp("threshold", 3, 2), true, Bound.argued(13, "the hull lemma", "13")),
                        new Precedent(mlp("threshold", 2, 4), true, quadrants)));
    }

    private static Precedent enumerated(String gate, int hidden, int dimension) {
        String command = "vcdim mlp hidden=%d activation=%s --inputs 2".formatted(hidden, gate);
        return new Precedent(mlp(gate, 2, hidden), true, Bound.claimed(dimension, "all order types", command));
    }

    private static Subject mlp(String gate, int inputs, int hidden) {
        MlpClass kind = new MlpClass();
        Model model = kind.model(kind.arguments(Map.of("hidden", String.valueOf(hidden), "activation", gate)), inputs);
        return new Subject(model, inputs);
    }

    /** The bounds of one side, and after them the precedents that add something: the class's own best, and better ones of others. */
    static List<Bound> joined(Subject subject, boolean upper, List<Bound> bounds, List<Precedent> all) {
        List<Bound> held =
                Lists.concat(bounds, Lists.map(best(upper, List.of(), all, subject::isSame), Precedent::bound));
        return extended(upper, held, all, other -> upper ? subject.isAtMost(other) : other.isAtMost(subject));
    }

    /** The bounds, and then the precedents that beat them, among those for other classes that pass the test. */
    static List<Bound> extended(boolean upper, List<Bound> bounds, List<Precedent> all, Predicate<Subject> counts) {
        return Lists.concat(bounds, Lists.map(best(upper, bounds, all, counts), Precedent::borrowed));
    }

    /** That it carries over to another class is argued, however the bound itself was shown. */
    private Bound borrowed() {
        return new Bound(bound.value(), bound.source(), bound.formula() + ", for " + subject.describe(), bound.basis())
                .restingOn(Bound.Basis.ARGUED);
    }

    /** A claim never displaces a bound that is more than one. */
    private static List<Precedent> best(
            boolean upper, List<Bound> rivals, List<Precedent> all, Predicate<Subject> counts) {
        Comparator<Bound> rising = Comparator.comparing(bound -> bound.value().orElseThrow());
        Comparator<Bound> better = upper ? rising : rising.reversed();
        List<Bound> held = new ArrayList<>(rivals);
        held.removeIf(bound -> bound.value().isEmpty());
        List<Precedent> kept = new ArrayList<>();
        for (Precedent next : all.stream()
                .filter(precedent -> precedent.isUpper == upper)
                .sorted(Comparator.comparing(Precedent::bound, better.thenComparing(Bound::basis)))
                .toList()) {
            boolean beaten = held.stream()
                    .anyMatch(rival ->
                            better.compare(rival, next.bound) <= 0 && (next.bound.isClaimed() || !rival.isClaimed()));
            if (!beaten && counts.test(next.subject)) {
                held.add(next.bound);
                kept.add(next);
            }
        }
        return kept;
    }
}
