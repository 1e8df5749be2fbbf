package shatter.search;

import static java.util.Objects.requireNonNullElse;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import shatter.Lists;
import shatter.Text;
import shatter.json.Json;
import shatter.json.JsonObject;
import shatter.model.Problem;
import shatter.search.SubsetSearch.Node;
import shatter.search.SubsetSearch.State;

/** Shares a {@link SubsetSearch} among workers, and gathers its reasons against the sets that are not shattered. */
final class SubsetRounds {
    private static final double LONGEST_TASK = 5;

    private final Rounds rounds;
    private final PortableProblem portable;
    private final Problem problem;
    private final Budget budget;
    private final int most;
    private final int size;
    private final Set<String> excluded = new LinkedHashSet<>();
    private long room;
    /** Its own list of reasons is empty, or null once they are no longer kept. */
    private State state;

    /**
     * @param most a ceiling on the dimension
     * @param room for the text of the reasons
     */
    SubsetRounds(Rounds rounds, PortableProblem portable, Budget budget, int most, long room) {
        this.rounds = rounds;
        this.portable = portable;
        this.problem = portable.problem();
        this.budget = budget;
        this.most = most;
        this.size = Math.min(most, SubsetSearch.MAX_SIZE);
        this.room = room;
        state = new SubsetSearch(problem, budget).start();
    }

    /**
     * Where the search stands after so many seconds at most, with all its reasons unless they were too many.
     *
     * @param saved what {@code save} was last given in an earlier run
     */
    State run(Optional<String> saved, Consumer<String> save, double limit) {
        saved.map(SubsetRounds::read).ifPresent(this::gather);
        rounds.run(
                new Computation(
                        () -> state.pending().isEmpty() || state.best().size() >= size,
                        // Nothing foretells the work that is left, so each open branch counts for as long as the search
                        // has taken.
                        elapsed -> Round.Wish.even(
                                Math.max(Round.SHORTEST_TASK, Math.min(LONGEST_TASK, elapsed / 4)),
                                elapsed * state.pending().size()),
                        this::advance,
                        () -> save.accept(text())),
                limit);
        return state.withExcluded(state.excluded() == null ? null : List.copyOf(excluded));
    }

    private void advance(Round round) {
        List<State> parts = state.deal(round.tasks());
        List<State> results = rounds.map(
                portable,
                parts,
                work(budget, size, round.secondsEach(parts.size()), Math.max(Round.SHORTEST_TASK, round.timeLeft())),
                () -> Text.count(state.best().size(), problem.scope().noun()) + " shattered so far, of at most " + most
                        + "; " + Text.count(state.tested(), "subset") + " tested");
        gather(results.stream().reduce(state.withPending(List.of()), State::merge));
    }

    /** It pauses between two subsets after {@code pause} seconds, and within one after {@code stop}. */
    private static Rounds.Work<PortableProblem, State, State> work(Budget budget, int size, double pause, double stop) {
        return (sent, part) -> Footprint.solving(
                sent.problem(),
                size,
                () -> new SubsetSearch(sent.problem(), budget)
                        .advance(part, size, Stopwatch.after(pause), Stopwatch.after(stop)));
    }

    private void gather(State merged) {
        for (String reason : requireNonNullElse(merged.excluded(), List.<String>of())) {
            room -= excluded.add(reason) ? reason.length() : 0;
        }
        state = merged.withExcluded(room < 0 || merged.excluded() == null ? null : List.of());
    }

    private String text() {
        Function<Node, JsonObject> json = node ->
                JsonObject.of("subset", node.subset()).put("next", node.next()).put("end", node.end());
        return JsonObject.of("best", state.best())
                .put("pending", Lists.map(state.pending(), json))
                .put("open", state.open())
                .putIf(state.excluded() != null, "excluded", List.copyOf(excluded))
                .put("tested", state.tested())
                .toString();
    }

    private static State read(String text) {
        Json saved = Json.parse(text);
        return new State(
                saved.get("best").list(Json::count),
                saved.get("pending")
                        .list(node -> new Node(
                                node.get("subset").list(Json::count),
                                node.get("next").count(),
                                node.get("end").count())),
                saved.get("open").count(),
                saved.has("excluded") ? saved.get("excluded").list(Json::text) : null,
                saved.get("tested").bigCount().longValueExact());
    }
}
