package shatter.model;

import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import shatter.Internal;
import shatter.number.Rational;

/** A reason why no parameters realize any labeling of a pattern. */
@Internal
public sealed interface Refutation extends Proposal {
    /** The points whose labels the reason depends on. */
    List<Integer> points();

    /** Positive weights on points, under which the two labels' features cancel. */
    record Multipliers(SortedMap<Integer, Rational> byPoint) implements Refutation {
        public Multipliers {
            byPoint = Collections.unmodifiableSortedMap(new TreeMap<>(byPoint));
        }

        @Override
        public List<Integer> points() {
            return List.copyOf(byPoint.keySet());
        }
    }

    /** A few points whose labels the class plainly cannot give together. */
    record Obstacle(List<Integer> points) implements Refutation {
        public Obstacle {
            points = List.copyOf(points);
        }
    }
}
