package shatter.sweep;

import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import shatter.Internal;
import shatter.bound.Bound;
import shatter.bound.UpperBounds;
import shatter.model.Lifted;
import shatter.model.PolynomialThreshold;
import shatter.model.Problem;
import shatter.number.Rational;
import shatter.solve.Vectors;

/**
 * Looks for a largest shattered subset, depth first. Every part of a shattered set is shattered, so only shattered sets
 * are extended, by one later point at a time. The search is a list of {@link Node}s, which can be cut up and shared out.
 */
@Internal
public final class SubsetSearch {
    /** A larger subset has too many labelings for one task. */
    public static final int MAX_SIZE = 24;

    /** A shattered subset, still to be extended by each of the candidates from {@code next} up to {@code end}. */
    public record Node(List<Integer> subset, int next, int end) implements Serializable {}

    /**
     * @param open how large a set might be that extends one the solver could not decide
     * @param onSolversWord whether some set was excluded on a solver's word alone
     */
    public record State(List<Integer> best, List<Node> pending, int open, boolean onSolversWord, long tested)
            implements Serializable {
        /** This state's findings and the other's, with the work that both have left. */
        public State merge(State other) {
            return new State(
                    other.best.size() > best.size() ? other.best : best,
                    Stream.concat(pending.stream(), other.pending.stream()).toList(),
                    Math.max(open, other.open),
                    onSolversWord || other.onSolversWord,
                    tested + other.tested);
        }

        public State withPending(List<Node> nodes) {
            return new State(best, List.copyOf(nodes), open, onSolversWord, tested);
        }

        /** The work, in up to this many parts. */
        public List<State> deal(int parts) {
            List<Node> nodes = new ArrayList<>(pending);
            for (int i = 0; i < nodes.size() && nodes.size() < parts; i++) {
                while (nodes.size() < parts && nodes.get(i).end() - nodes.get(i).next() > 1) {
                    Node node = nodes.get(i);
                    int middle = (node.next() + node.end()) / 2;
                    nodes.set(i, new Node(node.subset(), node.next(), middle));
                    nodes.add(new Node(node.subset(), middle, node.end()));
                }
            }
            return IntStream.range(0, Math.min(parts, nodes.size()))
                    .mapToObj(part -> new State(
                            best,
                            IntStream.iterate(part, i -> i < nodes.size(), i -> i + parts)
                                    .mapToObj(nodes::get)
                                    .toList(),
                            0,
                            false,
                            0))
                    .toList();
        }
    }

    private final Problem problem;
    private final Budget budget;
    /** The first of each group of equal points. */
    private final List<Integer> candidates;

    public SubsetSearch(Problem problem, Budget budget) {
        this.problem = problem;
        this.budget = budget;
        Set<List<Rational>> seen = new HashSet<>();
        this.candidates = IntStream.range(0, problem.size())
                .filter(i -> seen.add(problem.points().get(i)))
                .boxed()
                .toList();
    }

    public State start() {
        return new State(List.of(), List.of(new Node(List.of(), 0, candidates.size())), 0, false, 0);
    }

    /** The least size that a theorem allows here, and which. */
    public Bound ceiling() {
        List<Bound> bounds =
                new ArrayList<>(List.of(Bound.of(candidates.size(), "the number of distinct points", "s")));
        long features = problem.model().weights(problem.dimension());
        if (problem.model() instanceof Lifted lifted && features * features * problem.size() <= 2_000_000) {
            Lifted linear = lifted.isOriented() ? new PolynomialThreshold(1, true) : lifted;
            bounds.add(Bound.of(
                    Vectors.rank(problem.points().rows().stream()
                            .map(linear::features)
                            .toList()),
                    "Radon's theorem and the rank of the points' features",
                    "rank"));
        }
        bounds.addAll(UpperBounds.of(problem));
        return Bound.least(bounds).orElseThrow();
    }

    /**
     * @param limit no set larger than this is looked for
     * @param pause asked between two subsets
     * @param stop asked within one too, which is then left undecided
     */
    public State advance(State state, int limit, BooleanSupplier pause, BooleanSupplier stop) {
        Deque<Node> pending = new ArrayDeque<>(state.pending());
        List<Integer> best = state.best();
        int open = state.open();
        boolean onSolversWord = state.onSolversWord();
        long tested = 0;
        while (!pending.isEmpty()
                && best.size() < limit
                && (tested == 0 || !(pause.getAsBoolean() || stop.getAsBoolean()))) {
            Node node = pending.pop();
            int reach = node.subset().size() + candidates.size() - node.next();
            if (node.next() >= node.end() || reach <= best.size()) {
                continue;
            }
            pending.push(new Node(node.subset(), node.next() + 1, node.end()));
            List<Integer> larger = Stream.concat(node.subset().stream(), Stream.of(candidates.get(node.next())))
                    .toList();
            Census census = Census.ofShattering(problem, larger, budget, stop);
            tested++;
            if (census.isShattered()) {
                best = larger.size() > best.size() ? larger : best;
                pending.push(new Node(larger, node.next() + 1, candidates.size()));
            } else if (census.isExcluded()) {
                onSolversWord |= census.restsOnSolver();
            } else {
                open = Math.max(open, reach);
            }
        }
        return new State(best, List.copyOf(pending), open, onSolversWord, state.tested() + tested);
    }
}
