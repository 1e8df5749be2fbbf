package shatter.verify;

import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shatter.Text;
import shatter.check.Outcome;
import shatter.check.margin.Bracket;
import shatter.space.Scope;

/** What a whole proof shows. Only a {@link Verifier} makes one. */
public final class Conclusion {
    private final Scope scope;
    private final Counts counts;
    private final @Nullable Failure failure;
    private final List<Bracket> margins;
    private final OptionalInt ceiling;

    Conclusion(Scope scope, Counts counts, @Nullable Failure failure) {
        this(scope, counts, failure, List.of(), OptionalInt.empty());
    }

    Conclusion(Scope scope, Counts counts, @Nullable Failure failure, List<Bracket> margins, OptionalInt ceiling) {
        this.scope = scope;
        this.counts = counts;
        this.failure = failure;
        this.margins = List.copyOf(margins);
        this.ceiling = ceiling;
    }

    Conclusion atMost(OptionalInt points) {
        return new Conclusion(scope, counts, failure, margins, points);
    }

    /** The class shatters no more points of the plane than this, if the proof has order types. */
    public OptionalInt ceiling() {
        return ceiling;
    }

    /** What the ceiling and the labelings show together. */
    public Optional<String> dimension() {
        boolean attained = verdict() == Verdict.SHATTERED && ceiling.equals(OptionalInt.of(scope.labels()));
        return ceiling.stream()
                .mapToObj(most -> "The VC dimension of the class in the plane is "
                        + (attained ? "exactly " : "at most ") + most + ".")
                .findFirst();
    }

    /** Of the labelings that the proof speaks of. */
    public Counts counts() {
        return counts;
    }

    /** The entry to show, if some claim was not confirmed. */
    public Optional<Failure> failure() {
        return Optional.ofNullable(failure);
    }

    /** How many labelings it says nothing of. */
    public BigInteger missing() {
        return scope.count().subtract(counts.total());
    }

    public Verdict verdict() {
        return Verdict.of(counts, scope.count(), Optional.of(scope));
    }

    /**
     * Whether the proof is accepted.
     *
     * @param partial whether it may lack labelings
     */
    public boolean holds(boolean partial) {
        return failure == null && (partial || missing().signum() == 0);
    }

    /** The notice for a file that lacks labelings. */
    public Optional<String> lack(String source, boolean partial) {
        return missing().signum() == 0
                ? Optional.empty()
                : Optional.of(Text.number(missing()) + " of the " + Text.number(scope.count())
                        + " labelings are missing from " + source + (partial ? "" : "; --partial accepts that"));
    }

    /** What the file proves although it lacks labelings, if every entry holds. */
    public Optional<String> provedInPart() {
        return Optional.of(listed(" and ", Outcome.REALIZED, Outcome.IMPOSSIBLE))
                .filter(proved -> holds(true) && !holds(false) && !proved.isEmpty())
                .map(proved -> "Every entry holds. Of the labelings, they prove " + proved + ".");
    }

    /** What its entries prove of margins, if some bound one and all hold. */
    public Optional<String> provedMargins() {
        return margins.isEmpty() || failure != null
                ? Optional.empty()
                : Optional.of((margins.size() == 1
                                ? "The margin of the 1 labeling with bounds is "
                                : "The median margin of the " + Text.count(margins.size(), "labeling")
                                        + " with bounds is ")
                        + Bracket.quartile(margins, 2) + ".");
    }

    /** The counts of those outcomes that occur, as in "14 realized". */
    String listed(String between, Outcome... outcomes) {
        return Stream.of(outcomes)
                .filter(outcome -> counts.get(outcome).signum() > 0)
                .map(outcome -> Text.number(counts.get(outcome)) + " " + outcome)
                .collect(Collectors.joining(between));
    }
}
