package shatter.solve.order;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import shatter.leaves.Prefix;
import shatter.model.Witness;
import shatter.number.Rational;
import shatter.proof.Fit;
import shatter.proof.Proposal;
import shatter.proof.Refutation;
import shatter.space.Points;

/** An interval for each run of ones along the line. One run too many, with a zero between any two, is an obstacle. */
public final class IntervalSolver extends OrderSolver {
    private final int count;
    private final Points points;
    private final int[] ascending;
    /** Per point: where it is among those. */
    private final int[] places;

    public IntervalSolver(int count, Points points) {
        this.count = count;
        this.points = points;
        ascending = IntStream.range(0, points.size())
                .boxed()
                .sorted(Comparator.comparing(i -> points.get(i).get(0)))
                .mapToInt(Integer::intValue)
                .toArray();
        places = new int[ascending.length];
        for (int place = 0; place < places.length; place++) {
            places[ascending[place]] = place;
        }
    }

    @Override
    Proposal among(Prefix prefix, int[] chosen) {
        BitSet line = new BitSet(ascending.length);
        for (int point : chosen) {
            line.set(places[point]);
        }
        List<Rational> ends = new ArrayList<>();
        // The earliest point of each run of equal labels, from the first run of ones.
        List<Integer> runs = new ArrayList<>();
        boolean inside = false;
        for (int place = line.nextSetBit(0); place >= 0; place = line.nextSetBit(place + 1)) {
            int point = ascending[place];
            Rational x = points.get(point).get(0);
            if (prefix.get(point) != inside) {
                inside = !inside;
                runs.add(point);
                if (inside) {
                    Collections.addAll(ends, x, x);
                }
            } else if (!runs.isEmpty() && point < runs.get(runs.size() - 1)) {
                runs.set(runs.size() - 1, point);
            }
            if (inside) {
                ends.set(ends.size() - 1, x);
            }
        }
        return ends.size() / 2 > count
                ? new Refutation.Obstacle(runs.subList(0, 2 * count + 1))
                : new Fit(new Witness(ends));
    }
}
