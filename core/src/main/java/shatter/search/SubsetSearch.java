package shatter.search;

import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import shatter.Lists;
import shatter.fact.CeilingProof;
import shatter.model.Problem;

/**
 * Looks for a largest shattered subset, depth first. Every part of a shattered set is shattered, so only shattered sets
 * are extended, by one later point at a time. The search is a list of {@link Node}s, which can be cut up and shared out.
 */
public final class SubsetSearch {
    /** A larger subset has too many labelings for one task. */
    public static final int MAX_SIZE = 24;

    private static final int MAX_RECALLED = 1024;

    /** A shattered subset, still to be extended by each of the candidates from {@code next} up to {@code end}. */
    public record Node(List<Integer> subset, int next, int end) implements Serializable {}

    /**
     * @param open how large a set might be that extends one the solver could not decide
     * @param excluded why each set that was tested is not shattered, as JSON; null once that is no longer kept
     */
    public record State(
            List<Integer> best,
            List<Node> pending,
            int open,
            @Nullable List<String> excluded,
            long tested) implements Serializable {
        /** This state's findings and the other's, with the work that both have left. */
        public State merge(State other) {
            return new State(
                    other.best.size() > best.size() ? other.best : best,
                    Lists.concat(pending, other.pending),
                    Math.max(open, other.open),
                    excluded == null || other.excluded == null ? null : Lists.concat(excluded, other.excluded),
                    tested + other.tested);
        }

        public State withPending(List<Node> nodes) {
            return new State(best, List.copyOf(nodes), open, excluded, tested);
        }

        public State withExcluded(@Nullable List<String> reasons) {
            return new State(best, pending, open, reasons, tested);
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
            return Lists.map(
                    Workers.deal(nodes, parts),
                    hand -> new State(best, hand, 0, excluded == null ? null : List.of(), 0));
        }
    }

    private final Problem problem;
    private final Budget budget;

    private final List<Integer> candidates;

    public SubsetSearch(Problem problem, Budget budget) {
        this.problem = problem;
        this.budget = budget;
        this.candidates = problem.distinct();
    }

    public State start() {
        return new State(List.of(), List.of(new Node(List.of(), 0, candidates.size())), 0, List.of(), 0);
    }

    /**
     * @param limit no set larger than this is looked for
     * @param pause asked between two subsets
     * @param stop asked within one too, which is then left for later
     */
    public State advance(State state, int limit, BooleanSupplier pause, BooleanSupplier stop) {
        Deque<Node> pending = new ArrayDeque<>(state.pending());
        List<Integer> best = state.best();
        int open = state.open();
        Set<String> excluded = state.excluded() == null ? null : new LinkedHashSet<>(state.excluded());
        // The latest sets that are not shattered. A set that holds one needs neither a trial nor a reason of its own.
        Deque<List<Integer>> refuted = new ArrayDeque<>();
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
            List<Integer> larger = Lists.concat(node.subset(), List.of(candidates.get(node.next())));
            tested++;
            if (refuted.stream().anyMatch(larger::containsAll)) {
                continue;
            }
            ShatterTrial trial = new ShatterTrial(problem, larger, budget, stop);
            CeilingProof.Exclusion exclusion = trial.exclusion().orElse(null);
            if (trial.isShattered()) {
                best = larger.size() > best.size() ? larger : best;
                pending.push(new Node(larger, node.next() + 1, candidates.size()));
            } else if (exclusion != null) {
                refuted.addFirst(Lists.concat(exclusion.ones(), exclusion.zeros()));
                if (refuted.size() > MAX_RECALLED) {
                    refuted.removeLast();
                }
                if (excluded != null) {
                    excluded.add(exclusion.json().toString());
                }
            } else if (stop.getAsBoolean()) {
                pending.pop();
                pending.push(node);
                break;
            } else {
                open = Math.max(open, reach);
            }
        }
        return new State(
                best,
                List.copyOf(pending),
                open,
                excluded == null ? null : List.copyOf(excluded),
                state.tested() + tested);
    }
}
