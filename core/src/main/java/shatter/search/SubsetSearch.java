package shatter.search;

import static java.util.Objects.requireNonNullElse;

import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import shatter.Lists;
import shatter.Text;
import shatter.fact.CeilingProof;
import shatter.json.Json;
import shatter.json.JsonObject;
import shatter.model.Problem;

/**
 * Looks for a largest shattered subset, depth first. Every part of a shattered set is shattered, so only shattered sets
 * are extended, by one later point at a time. The search is a list of {@link Node}s, which can be cut up and shared out.
 */
public final class SubsetSearch {
    /** A larger subset has too many labelings for one task. */
    public static final int MAX_SIZE = 24;

    private static final int MAX_RECALLED = 1024;
    private static final double LONGEST_TASK = 5;

    /** A shattered subset, still to be extended by each of the candidates from {@code next} up to {@code end}. */
    record Node(List<Integer> subset, int next, int end) implements Serializable {
        JsonObject json() {
            return JsonObject.of("subset", subset).put("next", next).put("end", end);
        }

        static Node read(Json node) {
            return new Node(
                    node.get("subset").list(Json::count),
                    node.get("next").count(),
                    node.get("end").count());
        }
    }

    /**
     * @param open how large a set might be that extends one the solver could not decide
     * @param excluded why each set that was tested is not shattered, as JSON; null once that is no longer kept
     */
    record State(
            List<Integer> best,
            List<Node> pending,
            int open,
            @Nullable List<String> excluded,
            long tested) implements Serializable {
        /**
         * Its findings and those of the parts that it was dealt into, with the work that they have left.
         *
         * @param room for the text of the reasons
         */
        State after(List<State> parts, long room) {
            List<State> all = Lists.concat(List.of(this), parts);
            Set<String> reasons = new LinkedHashSet<>();
            all.forEach(each -> reasons.addAll(requireNonNullElse(each.excluded, List.of())));
            boolean kept = excluded != null
                    && reasons.stream().mapToLong(String::length).sum() <= room;
            return new State(
                    Collections.max(Lists.map(all, State::best), Comparator.comparingInt(List::size)),
                    Lists.flatMap(parts, State::pending),
                    Collections.max(Lists.map(all, State::open)),
                    kept ? List.copyOf(reasons) : null,
                    all.stream().mapToLong(State::tested).sum());
        }

        /** The work, in up to this many parts. */
        List<State> deal(int parts) {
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

        String text() {
            return JsonObject.of("best", best)
                    .put("pending", Lists.map(pending, Node::json))
                    .put("open", open)
                    .putIf(excluded != null, "excluded", excluded)
                    .put("tested", tested)
                    .toString();
        }

        static State read(String text) {
            Json saved = Json.parse(text);
            return new State(
                    saved.get("best").list(Json::count),
                    saved.get("pending").list(Node::read),
                    saved.get("open").count(),
                    saved.has("excluded") ? saved.get("excluded").list(Json::text) : null,
                    saved.get("tested").bigCount().longValueExact());
        }
    }

    private final Problem problem;
    private final Budget budget;

    private final List<Integer> candidates;

    /** What the rounds of {@link #run} have brought together. */
    private State whole;

    SubsetSearch(Problem problem, Budget budget) {
        this.problem = problem;
        this.budget = budget;
        this.candidates = problem.distinct();
        this.whole = start();
    }

    State start() {
        return new State(List.of(), List.of(new Node(List.of(), 0, candidates.size())), 0, List.of(), 0);
    }

    /**
     * Shares the search among the workers, and returns where it stands after so many seconds at most.
     *
     * @param portable its problem
     * @param most a ceiling on the dimension
     * @param room for the text of the reasons
     * @param saved what {@code save} was last given in an earlier run
     */
    State run(
            Rounds rounds,
            PortableProblem portable,
            int most,
            long room,
            Optional<String> saved,
            Consumer<String> save,
            double limit) {
        whole = saved.map(State::read).orElse(whole);
        int size = Math.min(most, MAX_SIZE);
        Supplier<String> status =
                () -> Text.count(whole.best.size(), problem.scope().noun()) + " shattered so far, of at most " + most
                        + "; " + Text.count(whole.tested, "subset") + " tested";
        Consumer<Round> advance = round -> {
            List<State> parts = whole.deal(round.tasks());
            double stop = Math.max(Round.SHORTEST_TASK, round.timeLeft());
            whole = whole.after(
                    rounds.map(portable, parts, work(budget, size, round.secondsEach(parts.size()), stop), status),
                    room);
        };
        BooleanSupplier isDone = () -> whole.pending.isEmpty() || whole.best.size() >= size;
        rounds.run(new Computation(isDone, this::wish, advance, () -> save.accept(whole.text())), limit);
        return whole;
    }

    /** Nothing foretells the work that is left, so each open branch counts for as long as the search has taken. */
    private Round.Wish wish(double elapsed) {
        return Round.Wish.even(
                Math.max(Round.SHORTEST_TASK, Math.min(LONGEST_TASK, elapsed / 4)), elapsed * whole.pending.size());
    }

    /** It pauses between two subsets after {@code pause} seconds, and within one after {@code stop}. */
    private static Rounds.Work<PortableProblem, State, State> work(Budget budget, int size, double pause, double stop) {
        return (sent, part) -> Footprint.solving(
                sent.problem(),
                size,
                () -> new SubsetSearch(sent.problem(), budget)
                        .advance(part, size, Stopwatch.after(pause), Stopwatch.after(stop)));
    }

    /**
     * @param limit no set larger than this is looked for
     * @param pause asked between two subsets
     * @param stop asked within one too, which is then left for later
     */
    State advance(State state, int limit, BooleanSupplier pause, BooleanSupplier stop) {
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
