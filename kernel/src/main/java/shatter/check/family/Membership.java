package shatter.check.family;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import shatter.Lists;
import shatter.model.Model;
import shatter.model.Problem;
import shatter.number.Rational;
import shatter.proof.FamilyProof;

/**
 * Checks that every witness of a family lies in the class. For each restriction it lists all the values that the restricted
 * slots can take together, block by block. For a restriction to a range, the least and the greatest are enough.
 */
final class Membership {
    private static final int MAX_VALUES = 1 << FamilyProof.MAX_READS;

    /** Rows of some blocks, as a linked list. */
    private record Pick(int block, int row, @Nullable Pick earlier) {}

    /** @param rows by block, rows that lead to it; any rows of the other blocks will do */
    record Breach(String reason, Map<Integer, Integer> rows) {}

    private Membership() {}

    static Optional<Breach> breach(Problem problem, FamilyProof family) {
        List<Rational> base = family.base().parameters();
        if (!family.lifted() && !problem.model().admits(base.size(), problem.dimension())) {
            return Optional.of(new Breach("the base has more units or terms than the class allows", Map.of()));
        }
        List<Model.Restriction> restrictions = restrictions(problem, family);
        // By restricted slot and block, the places in the block's rows that add to that slot.
        Map<Integer, Map<Integer, List<Integer>>> columns = new HashMap<>();
        Lists.flatMap(restrictions, Model.Restriction::slots).forEach(slot -> columns.put(slot, new HashMap<>()));
        for (int b = 0; b < family.blocks().size(); b++) {
            List<Integer> slots = family.blocks().get(b).slots();
            for (int column : Lists.where(slots.size(), place -> columns.containsKey(slots.get(place)))) {
                requireNonNull(columns.get(slots.get(column)))
                        .computeIfAbsent(b, block -> new ArrayList<>())
                        .add(column);
            }
        }
        return restrictions.stream()
                .map(restriction -> breach(restriction, family, Lists.map(restriction.slots(), columns::get)))
                .flatMap(Optional::stream)
                .findFirst();
    }

    /** Any lifted weights are a function of the class, unless the last must be negative. */
    private static List<Model.Restriction> restrictions(Problem problem, FamilyProof family) {
        int size = family.base().parameters().size();
        if (!family.lifted()) {
            return problem.model().restrictions(size, problem.dimension());
        }
        Model.Restriction negative = new Model.Restriction(
                List.of(size - 1), last -> last.get(0).signum() < 0, "the last weight is not always negative", true);
        return problem.model().linear().orElseThrow().isOriented() ? List.of(negative) : List.of();
    }

    private static Optional<Breach> breach(
            Model.Restriction restriction, FamilyProof family, List<Map<Integer, List<Integer>>> columns) {
        Map<List<Rational>, Pick> reached = Map.of(
                Lists.map(restriction.slots(), family.base().parameters()::get), new Pick(Form.NO_BLOCK, 0, null));
        Set<Integer> blocks = new LinkedHashSet<>();
        columns.forEach(byBlock -> blocks.addAll(byBlock.keySet()));
        for (int block : blocks) {
            List<List<Rational>> rows = family.blocks().get(block).rows();
            if ((long) reached.size() * rows.size() > 2L * MAX_VALUES) {
                return Optional.of(new Breach(
                        "too many blocks add to one term to rule out that " + restriction.violation(), Map.of()));
            }
            Map<List<Rational>, Pick> next = new LinkedHashMap<>();
            reached.forEach((values, pick) -> {
                for (int row = 0; row < rows.size(); row++) {
                    List<Rational> sums = new ArrayList<>(values);
                    for (int i = 0; i < sums.size(); i++) {
                        for (int column : columns.get(i).getOrDefault(block, List.of())) {
                            sums.set(i, sums.get(i).add(rows.get(row).get(column)));
                        }
                    }
                    next.putIfAbsent(sums, new Pick(block, row, pick));
                }
            });
            if (restriction.isRange()) {
                Comparator<List<Rational>> bySize = Comparator.comparing(values -> values.get(0));
                next.keySet()
                        .retainAll(List.of(
                                Collections.min(next.keySet(), bySize), Collections.max(next.keySet(), bySize)));
            }
            reached = next;
        }
        return reached.entrySet().stream()
                .filter(values -> !restriction.test().test(values.getKey()))
                .findFirst()
                .map(values -> new Breach(restriction.violation(), rows(values.getValue())));
    }

    private static Map<Integer, Integer> rows(Pick last) {
        Map<Integer, Integer> rows = new HashMap<>();
        for (Pick pick = last; pick != null; pick = pick.earlier) {
            rows.put(pick.block, pick.row);
        }
        return rows;
    }
}
