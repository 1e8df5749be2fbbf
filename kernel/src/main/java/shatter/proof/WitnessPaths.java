package shatter.proof;

import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import shatter.Lists;
import shatter.json.Json;
import shatter.model.Model;
import shatter.model.MonotoneDnf;
import shatter.model.Witness;
import shatter.number.Rational;

/** Finds where a model writes each slot, by having it write a witness whose numbers are 1, 2, 3 and so on. */
final class WitnessPaths {
    private WitnessPaths() {}

    /** For each slot of a witness, the keys and indices that lead to it in the text form. */
    static List<List<Object>> of(Model model, int parameters, int dimension) {
        if (model instanceof MonotoneDnf) {
            // Its text lists only the variables that a term has, so a path names a term and a variable, present or not.
            return Lists.of(parameters, slot -> List.of("terms", slot / dimension, slot % dimension));
        }
        Witness numbered = new Witness(Lists.of(parameters, slot -> Rational.of(slot + 1L)));
        SortedMap<Integer, List<Object>> paths = new TreeMap<>();
        collect(Json.parse(model.writeWitness(numbered, dimension).toString()).value(), List.of(), paths);
        // A zero is a bias or an initial state that the class does not have.
        return List.copyOf(paths.tailMap(1).values());
    }

    private static void collect(@Nullable Object value, List<Object> path, Map<Integer, List<Object>> paths) {
        if (value instanceof String number) {
            paths.put(Integer.valueOf(number), path);
        } else if (value instanceof Map<?, ?> members) {
            members.forEach((key, member) -> collect(member, Lists.concat(path, List.of(key)), paths));
        } else if (value instanceof List<?> items) {
            IntStream.range(0, items.size()).forEach(i -> collect(items.get(i), Lists.concat(path, List.of(i)), paths));
        }
    }
}
