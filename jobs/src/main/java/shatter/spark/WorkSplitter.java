package shatter.spark;

import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import shatter.Lists;
import shatter.leaves.Range;
import shatter.search.Workers;

/** Shares the leaves that are left among the tasks of one round. */
final class WorkSplitter {
    private record Piece(Backlog backlog, Range range, double share) {
        static Piece of(Backlog backlog, Range range) {
            return new Piece(backlog, range, backlog.share(range));
        }

        Task.Slice slice() {
            return new Task.Slice(backlog.index, range, backlog.wanted());
        }
    }

    /** A task is given no more slices than it could hope to start. */
    private static final int MAX_SLICES = 256;

    private WorkSplitter() {}

    /**
     * The cheapest instances go first, and only as many as fill the round, so that small ones are not kept waiting and
     * executors are not made to set up all the large ones at once.
     *
     * @param cutAll whether to cut up instances that one task could finish
     */
    static List<List<Task.Slice>> deal(List<Backlog> backlogs, int tasks, double secondsEach, boolean cutAll) {
        Map<Backlog, Double> costs = new HashMap<>();
        backlogs.forEach(backlog -> costs.put(backlog, backlog.costLeft()));
        List<Piece> pieces = new ArrayList<>();
        PriorityQueue<Piece> divisible = new PriorityQueue<>(Comparator.comparingDouble(Piece::share)
                .thenComparing(piece -> piece.range().size())
                .reversed());
        double cost = 0;
        for (Backlog backlog :
                backlogs.stream().sorted(Comparator.comparing(costs::get)).toList()) {
            backlog.result
                    .gaps()
                    .forEach(gap -> (cutAll || backlog.isLong() ? divisible : pieces).add(Piece.of(backlog, gap)));
            cost += requireNonNull(costs.get(backlog));
            if (cost > 2 * tasks * secondsEach) {
                break;
            }
        }
        while (!divisible.isEmpty() && divisible.size() < tasks) {
            Piece piece = divisible.remove();
            Optional<BigInteger> middle = piece.backlog().middle(piece.range());
            if (middle.isPresent()) {
                divisible.add(Piece.of(piece.backlog(), new Range(piece.range().first(), middle.get())));
                divisible.add(Piece.of(
                        piece.backlog(), new Range(middle.get(), piece.range().end())));
            } else {
                pieces.add(piece);
            }
        }
        while (!divisible.isEmpty()) {
            pieces.add(divisible.remove());
        }
        return Lists.map(
                Workers.deal(pieces, tasks),
                hand -> hand.stream().limit(MAX_SLICES).map(Piece::slice).toList());
    }
}
