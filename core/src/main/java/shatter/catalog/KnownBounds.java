package shatter.catalog;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shatter.InputException;
import shatter.Text;
import shatter.bound.Bound;
import shatter.construct.Arguments;
import shatter.construct.Catalog;
import shatter.construct.Construction;
import shatter.construct.Theorem;
import shatter.model.Problem;
import shatter.model.RecurrentNet;
import shatter.theory.Subject;
import shatter.theory.Theory;

/**
 * What is known of one VC dimension, without running anything. Each bound says whose word it is.
 *
 * @param gaps by how much it exceeds the dimension of a related class
 * @param booleanInputs whether it is the dimension among inputs that are 0 or 1, so that the upper bounds hold for no others
 */
public record KnownBounds(
        List<Bound> lower, List<Bound> upper, List<Bound> gaps, List<String> notes, boolean booleanInputs) {
    /** For a class, or a construction, by its name and parameters. */
    public static KnownBounds of(
            String name, Map<String, String> given, @Nullable RecurrentNet architecture, List<Precedent> precedents) {
        Optional<KnownBounds> ofClass = ClassDefinition.names().contains(name)
                ? ClassDefinition.find(name).bounds(given, architecture, precedents)
                : Optional.empty();
        return ofClass.orElseGet(() -> ofConstruction(name, given, precedents));
    }

    /** From the class's theory, the constructions that lie in it, and what was found for it and for classes that it compares with. */
    public static KnownBounds of(Subject subject, List<Precedent> precedents) {
        Theory theory = Theory.of(subject.model());
        int n = subject.dimension();
        List<Bound> lower = join(ClassDefinition.of(subject.model()).claims(subject.model(), n), theory.lowerBounds(n));
        List<Bound> upper = upperOf(subject, precedents);
        return new KnownBounds(Precedent.joined(subject, false, lower, precedents), upper, List.of(), List.of(), false);
    }

    /** Its upper bounds alone. */
    public static List<Bound> upperOf(Subject subject, List<Precedent> precedents) {
        List<Bound> own = Theory.of(subject.model()).upperBounds(subject.dimension());
        return Precedent.joined(subject, true, own, join(precedents, Precedent.ofSmallNets(precedents)));
    }

    /** For a class on points like these. */
    public static KnownBounds of(Problem problem, List<Precedent> precedents) {
        String note =
                "The bounds are not about these points alone. vcdim finds the dimension on these very points, where it may be lower.";
        return like(problem, List.of(), precedents).noting(List.of(note));
    }

    /**
     * Where the points are all 0 or 1 and that gives a lower number, the answer is about such inputs.
     *
     * @param claims about these very points
     */
    private static KnownBounds like(Problem problem, List<Bound> claims, List<Precedent> precedents) {
        KnownBounds anywhere = of(new Subject(problem.model(), problem.dimension()), precedents);
        List<Bound> here = Theory.of(problem.model()).upperBounds(problem.points());
        Optional<BigInteger> firm = anywhere.withoutClaims().least();
        boolean narrower = Bound.least(here)
                .flatMap(Bound::value)
                .filter(size -> firm.isEmpty() || size.compareTo(firm.get()) < 0)
                .isPresent();
        if (!narrower) {
            return new KnownBounds(join(claims, anywhere.lower), anywhere.upper, List.of(), List.of(), false);
        }
        List<String> notes = anywhere.least().stream()
                .map(size -> "Among all inputs of this dimension, it is "
                        + (anywhere.isUpperClaimed() ? "claimed to be " : "") + "at most " + size + ".")
                .toList();
        List<Bound> claimed = anywhere.upper.stream().filter(Bound::isClaimed).toList();
        return new KnownBounds(claims, join(here, claimed), List.of(), notes, true);
    }

    private static KnownBounds ofConstruction(String name, Map<String, String> given, List<Precedent> precedents) {
        if (!Catalog.all().containsKey(name)) {
            throw new InputException(
                    "unknown name %s. %s",
                    Text.quote(name), Text.suggest(name, join(Catalog.all().keySet(), ClassDefinition.names())));
        }
        Construction construction = Catalog.find(name);
        Problem problem = Catalog.build(name, given).problem();
        Arguments arguments = Catalog.arguments(construction, given);
        List<Bound> claims = new ArrayList<>(
                List.of(Bound.claimed(problem.size(), construction.source(), Text.title(name, arguments.values()))));
        if (construction instanceof Theorem theorem) {
            claims.addAll(theorem.earlierBounds(arguments));
        }
        List<String> notes = new ArrayList<>();
        if ("printed".equals(given.get("variant"))) {
            notes.add(
                    "The lower bound is the theorem's claim. As printed, the recipe may not attain it; run shows whether it does.");
        }
        Theory.of(problem.model()).boundSizes(problem.dimension()).ifPresent(notes::add);
        return like(problem, claims, precedents).noting(notes);
    }

    private static <T> List<T> join(Collection<T> first, Collection<T> second) {
        return Stream.concat(first.stream(), second.stream()).distinct().toList();
    }

    KnownBounds noting(List<String> more) {
        return new KnownBounds(lower, upper, gaps, join(notes, more), booleanInputs);
    }

    KnownBounds withGap(Optional<Bound> gap) {
        return new KnownBounds(lower, upper, gap.stream().toList(), notes, booleanInputs);
    }

    /** What is left if no claim is believed. */
    public KnownBounds withoutClaims() {
        return new KnownBounds(
                lower.stream().filter(bound -> !bound.isClaimed()).toList(),
                upper.stream().filter(bound -> !bound.isClaimed()).toList(),
                gaps,
                notes,
                booleanInputs);
    }

    /** The greatest lower bound, claims included. */
    public Optional<BigInteger> greatest() {
        return Bound.greatest(lower).flatMap(Bound::value);
    }

    /** The least upper bound, claims included. */
    public Optional<BigInteger> least() {
        return Bound.least(upper).flatMap(Bound::value);
    }

    /** Whether {@link #greatest} rests on a claim. */
    public boolean isLowerClaimed() {
        return Bound.greatest(lower).filter(Bound::isClaimed).isPresent();
    }

    public boolean isUpperClaimed() {
        return Bound.least(upper).filter(Bound::isClaimed).isPresent();
    }

    /** Whether the bounds meet, claims included. */
    public boolean meet() {
        return greatest().isPresent() && greatest().equals(least());
    }

    /** Whether they meet, and no claim is needed for it. */
    public boolean isExact() {
        return meet() && !isLowerClaimed() && !isUpperClaimed();
    }

    /** Whether a lower bound exceeds an upper one, so that one of them is false. */
    public boolean isContradictory() {
        return greatest().isPresent() && least().isPresent() && greatest().get().compareTo(least().get()) > 0;
    }
}
