package shatter.solve.separation;

import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import shatter.Lists;
import shatter.check.FalseClaim;
import shatter.check.linear.Dense;
import shatter.fact.separation.Design;
import shatter.fact.separation.Design.SignedRow;
import shatter.fact.separation.Observation;
import shatter.fact.separation.Score;
import shatter.fact.separation.SeparationProof;
import shatter.fact.separation.SeparationRule;
import shatter.fact.separation.SeparationRule.Standing;
import shatter.fact.separation.Sum;
import shatter.solve.linear.Orthogonal;
import shatter.space.Positions;

/**
 * Proposes a proof that holds for the rows it is given. It tries these in turn, and takes the first that the rule accepts for them:
 *
 * <ol>
 *   <li>a verdict found in doubles;
 *   <li>a direction that separates but for rounding;
 *   <li>a verdict found in whole numbers, or else its direction.
 * </ol>
 */
public final class SeparationSolver {
    /** Up to so many free sums, the signs cost less than another pass over the table would. */
    private static final int FEW_FREE = 32;

    /**
     * @param onWord the columns whose sign in the direction is forced, on the solver's word
     * @param isFinal false if the signs were put off
     */
    public record Proposal(SeparationRule rule, Set<Integer> onWord, boolean isFinal) {}

    private final WorkingSet set;
    private final int effort;
    private final boolean wantsSigns;
    private final List<Sum> aliases;
    private final List<Sparse> rows;

    /** Of the verdict that was tried in doubles. */
    private Sum direction = Sum.EMPTY;

    private SeparationSolver(WorkingSet set, int effort, boolean wantsSigns) {
        this.set = set;
        this.effort = effort;
        this.wantsSigns = wantsSigns;
        aliases = Relations.aliases(set);
        rows = set.rows(aliases);
    }

    /**
     * Empty if it gave up.
     *
     * @param wantsSigns whether to work out the signs even where that is slow
     */
    public static Optional<Proposal> propose(Design design, List<Observation> rows, int effort, boolean wantsSigns) {
        SeparationSolver solver = new SeparationSolver(new WorkingSet(design, rows), effort, wantsSigns);
        return solver.inDoubles().or(solver::withinRounding).or(solver::exactly);
    }

    private Optional<Proposal> inDoubles() {
        Peeling peeling = new Peeling(rows, set.width, weights -> 0);
        Sum overlap = peeling.multipliers();
        List<Sum> free = Relations.free(set, aliases, overlap.numbers());
        List<Integer> separated = free.isEmpty() ? List.of() : peeling.separated;
        if (!separated.isEmpty()) {
            direction = new Directions(set, aliases, free, separated).widest();
        }
        return verdict(new Layers(aliases, free, direction, overlap), separated);
    }

    /** The signs are sought only once the rule has accepted the rest. */
    private Optional<Proposal> verdict(Layers layers, List<Integer> separated) {
        Signs signs = new Signs(set, layers);
        return accepted(proof(layers, signs)).map(bare -> {
            if (separated.isEmpty() || (!wantsSigns && layers.free().size() > FEW_FREE)) {
                return new Proposal(bare.rule(), Set.of(), separated.isEmpty());
            }
            signs.find(separated, effort);
            return new Proposal(new SeparationRule(set.design, proof(layers, signs)), signs.onWord, true);
        });
    }

    /** The rows that it cites are numbered as they are met. */
    private SeparationProof proof(Layers layers, Signs signs) {
        Map<Integer, Integer> numbers = new LinkedHashMap<>();
        UnaryOperator<Integer> number = row -> numbers.computeIfAbsent(row, unseen -> numbers.size());
        UnaryOperator<Sum> cite = sum ->
                Sum.of(Lists.map(sum.numbers(), number), List.copyOf(sum.terms().values()));
        if (!layers.free().isEmpty()) {
            independent(layers.aliases()).forEach(row -> numbers.put(row, numbers.size()));
        }
        Sum overlap = cite.apply(layers.overlap());
        Map<Integer, Sum> forced = new TreeMap<>(signs.forced);
        forced.replaceAll((column, multipliers) -> cite.apply(multipliers));
        List<Observation> cited = Lists.map(List.copyOf(numbers.keySet()), set.observations::get);
        return new SeparationProof(
                layers.aliases(), layers.direction(), false, layers.free(), cited, overlap, forced, signs.others);
    }

    /** Rows on which the sources of some aliases are far from dependent. */
    private List<Integer> independent(List<Sum> aliased) {
        List<Integer> sources = SeparationRule.sources(set.design, aliased);
        SignedRow row = set.design.row();
        double[][] entries = new double[rows.size()][sources.size()];
        double[] most = new double[sources.size()];
        for (int i = 0; i < entries.length && most.length > 0; i++) {
            row.load(set.observations.get(i));
            for (int k = 0; k < most.length; k++) {
                entries[i][k] = row.approximate(sources.get(k));
                most[k] = Math.max(most[k], Math.abs(entries[i][k]));
            }
        }
        for (double[] each : entries) {
            Arrays.setAll(each, k -> each[k] / Math.max(Double.MIN_NORMAL, most[k]));
        }
        return new Orthogonal(entries, most.length, most.length, 0).taken;
    }

    private Optional<Proposal> borderline(List<Sum> aliased, Sum weights) {
        return accepted(
                SeparationProof.borderline(aliased, weights, Lists.map(independent(aliased), set.observations::get)));
    }

    private Optional<Proposal> accepted(SeparationProof proof) {
        try {
            SeparationRule rule = new SeparationRule(set.design, proof);
            SeparationRule.Tally tally = new SeparationRule.Tally();
            if (!set.allMatch(set.all(), row -> rule.check(row, tally) != Standing.FAILED)) {
                return Optional.empty();
            }
            var unused = rule.conclude(tally);
            return Optional.of(new Proposal(rule, Set.of(), true));
        } catch (FalseClaim e) {
            return Optional.empty();
        }
    }

    private Optional<Proposal> withinRounding() {
        if (Dense.largest(set.radii) == 0) {
            return Optional.empty();
        }
        return borderline(set.scaled(direction))
                .or(() -> borderline(aliases, direction))
                .or(() -> loosely(1))
                .or(() -> loosely(32));
    }

    /**
     * A search that allows so many slacks gives the signs of the weights. Moving every row by nearly its radii in their favour then makes
     * room for weights that are right to the last digit.
     */
    private Optional<Proposal> loosely(double slacks) {
        double[] rough = new Peeling(rows, set.width, w -> slacks * set.slack(w)).direction;
        double[] shift = new double[set.width];
        Arrays.setAll(shift, j -> 0.9 * set.radii[j] * Math.signum(rough[j]));
        return borderline(rough)
                .or(() ->
                        borderline(new Peeling(set.rows(aliases, shift), set.width, w -> set.slack(w) / 16).direction));
    }

    /** With as few columns as will do, since the direction is named to the user. */
    private Optional<Proposal> borderline(double[] weights) {
        int main = WorkingSet.largest(weights, 1);
        double most = Math.abs(weights[main]);
        return most == 0
                ? Optional.empty()
                : borderline(aliases, set.unscaled(weights, main, 1e-4 * most, 17))
                        .or(() -> borderline(aliases, set.unscaled(weights, main, 1e-12 * most, 17)));
    }

    /** Whole numbers are slow, so it solves for a few rows, and adds those that the answer gets most wrong. */
    private Optional<Proposal> exactly() {
        List<Sum> rounded = aliases.stream().filter(set.design::hasSlack).toList();
        Set<Integer> chosen = new LinkedHashSet<>(Positions.upTo(Math.min(rows.size(), 3 * set.width)));
        while (true) {
            Layers found =
                    Layers.exactly(set, List.copyOf(chosen), rounded, effort).orElse(null);
            if (found == null) {
                return Optional.empty();
            }
            Score score = new Score(set.design, found.direction());
            List<Score> zeros = Lists.map(found.free(), sum -> new Score(set.design, sum));
            List<Score> same = Lists.map(found.aliases(), sum -> new Score(set.design, sum));
            Predicate<SignedRow> fits = row -> same.stream().allMatch(alias -> alias.isWithinSlack(row))
                    && (score.compare(row, 0) > 0 || zeros.stream().allMatch(sum -> sum.compare(row, 0) == 0));
            List<Integer> wrong = Lists.where(rows.size(), i -> !chosen.contains(i) && !fits.test(set.signed(i)));
            if (wrong.isEmpty()) {
                List<Integer> separated = Lists.where(rows.size(), i -> score.compare(set.signed(i), 0) > 0);
                return verdict(found, separated).or(() -> borderline(found.aliases(), found.direction()));
            }
            List<Double> estimates = Lists.of(rows.size(), i -> score.estimate(set.signed(i)));
            wrong.stream()
                    .sorted(Comparator.comparing(estimates::get))
                    .limit(set.width)
                    .forEachOrdered(chosen::add);
        }
    }
}
