package shatter.search;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import shatter.Lists;
import shatter.certificate.Certificate;
import shatter.check.CheckedEntry;
import shatter.check.Checker;
import shatter.check.EntryChecker;
import shatter.check.Outcome;
import shatter.check.family.Doubt;
import shatter.construct.ConstructionFailure;
import shatter.construct.Recipe;
import shatter.fact.Discharged;
import shatter.fact.FamilyClaim;
import shatter.model.Witness;
import shatter.number.Precision;
import shatter.proof.Fit;
import shatter.space.LabelPattern;
import shatter.space.Labeling;
import shatter.tally.Segment;
import shatter.verify.Failure;

/** One recipe on its way to being proved: its {@code family} entries, and what has been met of them so far. */
public final class Proving {
    /** The result for all labelings, and the labeling or pattern to show if some are not realized. */
    public record Conclusion(Chunk chunk, @Nullable Failure failure) {}

    private final Recipe recipe;
    private final Precision precision;
    private final List<FamilyClaim> claims;
    private final List<Discharged> met;
    private final Map<FamilyClaim, Doubt> doubts = new HashMap<>();
    private double seconds;

    /**
     * @param entries lines that cover each labeling at most once
     * @param met the parts of an earlier run, which took this many seconds
     */
    public Proving(Recipe recipe, List<String> entries, Precision precision, List<Discharged> met, double seconds) {
        this.recipe = recipe;
        this.precision = precision;
        this.claims = Lists.map(entries, entry -> new FamilyClaim(recipe.problem(), entry, precision));
        claims.forEach(claim -> HeapRoom.require(claim.check().footprint(), "the check of this proof"));
        this.met = new ArrayList<>(met);
        this.seconds = seconds;
    }

    List<FamilyClaim> claims() {
        return claims;
    }

    /** Nothing more is tried for an entry that is in doubt. */
    BitSet open(FamilyClaim claim) {
        return doubts.containsKey(claim) ? new BitSet() : claim.open(met);
    }

    void add(FamilyClaim claim, List<FamilyClaim.Attempt> attempts, double taken) {
        seconds += taken;
        for (FamilyClaim.Attempt attempt : attempts) {
            met.add(attempt.met());
            if (attempt.doubt() != null) {
                doubts.merge(
                        claim, attempt.doubt(), (first, next) -> next.isFault() && !first.isFault() ? next : first);
            }
        }
    }

    public List<Discharged> met() {
        return List.copyOf(met);
    }

    /** Summed over tasks. */
    public double seconds() {
        return seconds;
    }

    /** Of one core, at the rate so far. */
    double secondsLeft() {
        long left = obligationsLeft();
        return seconds * left / Math.max(1, obligations() - left);
    }

    public long obligations() {
        return claims.stream().mapToLong(claim -> claim.check().obligations()).sum();
    }

    public long obligationsLeft() {
        return claims.stream().mapToLong(claim -> open(claim).cardinality()).sum();
    }

    /**
     * An entry that is in doubt leaves its labelings undecided, but for one whose witness the plain checker rejects.
     *
     * @throws ConstructionFailure if the recipe throws on such a labeling
     */
    public Conclusion conclude() {
        List<CheckedEntry> wrong = new ArrayList<>();
        List<FamilyClaim> standing = new ArrayList<>();
        List<Chunk.Kept> kept = new ArrayList<>();
        Failure failure = null;
        for (FamilyClaim claim : claims) {
            Optional<Doubt> doubt = Optional.ofNullable(doubts.get(claim));
            String entry = doubt.flatMap(this::rejectedEntry).orElse(null);
            Failure found;
            if (entry == null) {
                standing.add(claim);
                found = new Failure(
                        claim.labelings().text(),
                        claim.outcome(met),
                        doubt.map(Doubt::reason).orElse(""));
            } else {
                CheckedEntry checked = new EntryChecker(recipe.problem(), precision).check(entry);
                wrong.add(checked);
                found = new Failure(checked.labelings(), checked.outcome(), checked.reason());
            }
            kept.add(new Chunk.Kept(found.labeling(), found.outcome(), entry == null ? claim.entry() : entry));
            failure = Failure.replaces(failure, found.outcome()) ? found : failure;
        }
        Segment all = Segment.ofAll(recipe.problem().scope(), wrong, standing, met);
        return new Conclusion(new Chunk(all, seconds, kept), failure);
    }

    private Optional<String> rejectedEntry(Doubt doubt) {
        Checker plain = new Checker(recipe.problem(), precision);
        for (Labeling labeling : Lists.map(doubt.suspects(), Labeling::new)) {
            Witness witness = ConstructionFailure.guard(labeling, () -> recipe.witness(labeling));
            if (plain.outcome(labeling, witness) == Outcome.REJECTED) {
                return Optional.of(Certificate.entry(recipe.problem(), LabelPattern.of(labeling), new Fit(witness)));
            }
        }
        return Optional.empty();
    }
}
