package shatter.proof;

import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import shatter.Text;
import shatter.json.Json;
import shatter.json.JsonObject;
import shatter.model.Cases;
import shatter.model.Problem;
import shatter.number.Rational;

/** A reason why no parameters realize any labeling of a pattern. */
public sealed interface Refutation extends Statement {
    /** A point's position as the key of an object. */
    Pattern POSITION = Pattern.compile("0|[1-9][0-9]{0,8}");

    /** The points whose labels the reason depends on. */
    List<Integer> points();

    /** Adds it under the key of its kind. */
    JsonObject addTo(JsonObject entry);

    @Override
    default JsonObject addTo(JsonObject entry, Problem problem) {
        return addTo(entry);
    }

    static Refutation read(Json json) {
        if (!json.has("multipliers") && json.has("points")) {
            return new Obstacle(json.get("points").list(Json::count));
        }
        return !json.has("multipliers") && json.has(Hulls.KEY)
                ? Hulls.read(json)
                : new Multipliers(byPosition(json.get("multipliers")));
    }

    private static SortedMap<Integer, Rational> byPosition(Json json) {
        SortedMap<Integer, Rational> byPoint = new TreeMap<>();
        for (String key : json.keys()) {
            if (!POSITION.matcher(key).matches()) {
                throw json.fault("has the key " + Text.quote(key) + ", which is not a point's position");
            }
            byPoint.put(Integer.valueOf(key), json.get(key).number());
        }
        return byPoint;
    }

    /** Positive weights on points, under which the two labels' features cancel. */
    record Multipliers(SortedMap<Integer, Rational> byPoint) implements Refutation {
        public Multipliers {
            byPoint = Collections.unmodifiableSortedMap(new TreeMap<>(byPoint));
        }

        @Override
        public List<Integer> points() {
            return List.copyOf(byPoint.keySet());
        }

        @Override
        public JsonObject addTo(JsonObject entry) {
            return entry.put("refutation", JsonObject.of("multipliers", byPoint));
        }
    }

    /**
     * Points on which there are {@link Multipliers}, and up to scale only one choice of them. In many dimensions those have
     * thousands of digits each, and it is far quicker to show that they exist than to find them. Format 2 only.
     */
    record Support(List<Integer> points) implements Refutation {
        public Support {
            points = List.copyOf(new TreeSet<>(points));
        }

        public static Support read(Json json) {
            return new Support(json.get("points").list(Json::count));
        }

        @Override
        public JsonObject addTo(JsonObject entry) {
            return entry.put("support", JsonObject.of("points", points));
        }
    }

    /**
     * A {@link CaseTree} for each of the class's cases, in their order. Format 2 only.
     *
     * @param forms how many each case has, which is what numbers the rows. The checker takes that from the class.
     */
    record Trees(List<CaseTree> byCase, int forms) implements Refutation {
        public static final String KEY = "cases";

        public Trees {
            byCase = List.copyOf(byCase);
        }

        public static Trees read(Json json, Problem problem) {
            return new Trees(
                    json.list(CaseTree::read),
                    problem.model().cases(problem.dimension()).map(Cases::forms).orElse(1));
        }

        @Override
        public List<Integer> points() {
            SortedSet<Integer> points = new TreeSet<>();
            for (CaseTree tree : byCase) {
                points.addAll(tree.ones());
                points.addAll(tree.zeros());
            }
            return List.copyOf(points);
        }

        @Override
        public JsonObject addTo(JsonObject entry) {
            return entry.put(KEY, byCase.stream().map(CaseTree::json).toList());
        }
    }

    /** Weights on points, under which the two labels' means are too close for a margin. For a class with a margin only. */
    record Hulls(SortedMap<Integer, Rational> byPoint) implements Refutation {
        static final String KEY = "hulls";

        public Hulls {
            byPoint = Collections.unmodifiableSortedMap(new TreeMap<>(byPoint));
        }

        static Hulls read(Json holder) {
            return new Hulls(byPosition(holder.get(KEY)));
        }

        @Override
        public List<Integer> points() {
            return List.copyOf(byPoint.keySet());
        }

        @Override
        public JsonObject addTo(JsonObject entry) {
            return entry.put("refutation", JsonObject.of(KEY, byPoint));
        }
    }

    /** A few points whose labels the class plainly cannot give together. */
    record Obstacle(List<Integer> points) implements Refutation {
        public Obstacle {
            points = List.copyOf(points);
        }

        @Override
        public JsonObject addTo(JsonObject entry) {
            return entry.put("refutation", JsonObject.of("points", points));
        }
    }
}
