package shatter.operation;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shatter.InputException;
import shatter.Internal;
import shatter.Text;
import shatter.certificate.Certificate;
import shatter.certificate.SharedLemmas;
import shatter.model.Problem;
import shatter.space.LabelPattern;
import shatter.store.InstanceResult;
import shatter.store.Results;
import shatter.tally.Verdict;

/**
 * A stored instance as a certificate file. Unless a format is asked for, it is the lowest that holds the instance, so that a
 * checker of format 1 can read whatever it could before.
 */
@Internal
public final class Export {
    private static final List<Format2Source> SOURCES = List.of(
            new OrbitSource(), new FamilySource(), new IndependenceSource(), new SupportSource(), new TreeSource());

    private Export() {}

    /**
     * @param wanted null for the lowest format
     * @param out takes the lines of the file
     * @return what the reader of the file should know
     */
    public static List<String> certificate(
            Results stored, InstanceResult result, Problem problem, @Nullable Integer wanted, Consumer<String> out) {
        Consumer<String> lines = SharedLemmas.citing(out);
        Optional<Format2Source.Offer> offer = first(source -> source.offer(stored, result, problem));
        boolean onlyLater = OrbitSource.isOnlyProof(result) || Certificate.formatOf(problem) > Certificate.FIRST_FORMAT;
        if (wanted == null ? onlyLater : wanted > Certificate.FIRST_FORMAT) {
            Optional<Stream<String>> offered =
                    offer.flatMap(better -> better.entries().get());
            out.accept(new Certificate.Header(Certificate.LATEST_FORMAT, problem).line());
            offered.ifPresent(entries -> entries.forEachOrdered(out));
            return offered.isPresent() ? List.of() : kept(stored, result, lines);
        }
        boolean keptLater =
                stored.hasEntry(result, entry -> Certificate.formatOf(entry.entry()) > Certificate.FIRST_FORMAT);
        Optional<Format2Source.Restating> restating =
                keptLater ? first(source -> source.toFormat1(result, problem)) : Optional.empty();
        int format = keptLater && restating.isEmpty() ? Certificate.LATEST_FORMAT : Certificate.FIRST_FORMAT;
        if (wanted != null && (format > wanted || onlyLater)) {
            throw new InputException(
                    "the proof of %s needs certificate format %d; leave out --format",
                    result.title(), Certificate.LATEST_FORMAT);
        }
        out.accept(new Certificate.Header(format, problem).line());
        List<String> notices = new ArrayList<>(kept(
                stored,
                result,
                entry -> lines.accept(
                        restating.isPresent() && Certificate.formatOf(entry) > format
                                ? restating.get().entries().apply(entry)
                                : entry)));
        Optional<String> gain = restating.flatMap(Format2Source.Restating::loss);
        if (wanted == null) {
            gain = gain.or(() -> offer.map(Format2Source.Offer::gain))
                    .or(() -> restating.map(way -> "a shorter proof"));
        }
        gain.ifPresent(what -> notices.add("export --format 2 gives " + what));
        return notices;
    }

    private static <T> Optional<T> first(Function<Format2Source, Optional<T>> ask) {
        return SOURCES.stream().map(ask).flatMap(Optional::stream).findFirst();
    }

    /** Gives out the kept entries, a sample's repeats once, and returns the notices about what they lack. */
    private static List<String> kept(Results stored, InstanceResult result, Consumer<String> out) {
        BigInteger[] covered = {BigInteger.ZERO};
        Set<String> drawn = new HashSet<>();
        stored.entries(result, entry -> {
            covered[0] = covered[0].add(result.instance().scope().countOf(new LabelPattern(entry.labeling())));
            if (!result.labelings().isSample() || drawn.add(entry.labeling())) {
                out.accept(entry.entry());
            }
        });
        List<String> notices = new ArrayList<>();
        if (result.verdict() == Verdict.UNFINISHED) {
            notices.add("this instance is unfinished");
        }
        if (covered[0].compareTo(result.counts().total()) < 0) {
            notices.add("not all certificates were kept: these cover " + Text.number(covered[0]) + " of "
                    + Text.number(result.counts().total())
                    + (result.instance().byOrbits()
                            ? " labelings. Check these with verify --partial"
                            : " labelings. Run it with --keep all, or check these with verify --partial"));
        } else if (result.labelings().isSample()) {
            notices.add("this is a sample, so check it with verify --partial");
        }
        return notices;
    }
}
