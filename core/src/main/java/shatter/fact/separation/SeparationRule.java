package shatter.fact.separation;

import java.io.Serializable;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import shatter.Lists;
import shatter.Text;
import shatter.check.FalseClaim;
import shatter.fact.separation.Design.SignedRow;
import shatter.fact.separation.Separation.Estimate;
import shatter.fact.separation.Separation.Kind;
import shatter.number.Rational;

/**
 * Checks a {@link SeparationProof} against every row of a table, in parts that may run anywhere.
 *
 * <p>Let a be a row's entries, negated for label 0, and C the cone of weights v that leave out the aliased columns and have a·v ≥ 0 on
 * all rows. A row is <em>separated</em> if some v in C has a·v &gt; 0. Let w be the direction, and N the free sums. Every row must be
 * <em>clear</em>, with a·w above its {@linkplain Score slack}, or <em>tied</em>, with aN = 0 exactly.
 *
 * <ul>
 *   <li>w is in the span of N, so it is 0 on tied rows. Hence w is in C, and every clear row is separated.
 *   <li>Take v in C, and subtract the combination of N that agrees with it on the free columns. What is left lies on the other columns,
 *       and has the same product with each tied row. The rows of the overlap are tied rows of the table, and {@link Spanning} shows that
 *       they leave no such direction open. So v is in the span of N, and no tied row is separated.
 *   <li>So a weight is 0 throughout C if no free sum has its column. Otherwise it is not, because w plus a small multiple of any free sum
 *       is in C. For the same reason it takes both signs if it is 0 in w.
 *   <li>It also takes both if it has another sign in weights that are in the span of N, and positive on all clear rows.
 *   <li>If a positive combination of rows has the product s v_j with each free sum v, then s v_j ≥ 0 throughout C.
 * </ul>
 *
 * <p>An alias with slack means something only if its other columns are independent within their radii. A large multiple of two equal rounded
 * columns, one less the other, would have room for any column. Without that, no row may be said to overlap, and no estimate is given.
 *
 * <p>A borderline proof claims less. No row has a·w below minus the slack, so moving each entry by its radius gives a table that w
 * separates. Some rows are not clear, and perhaps none is.
 */
@SuppressWarnings("EnumOrdinal") // A standing is counted for every row, and never stored.
public final class SeparationRule implements Serializable {
    private static final long serialVersionUID = 1;

    public enum Standing {
        CLEAR,
        TIED,
        /** The proof does not hold for this row. */
        FAILED,
        /** It holds, but for one of the other weights. */
        FAILED_OTHER
    }

    private final Design design;
    private final SeparationProof proof;
    private final Score direction;
    private final List<Score> aliases;
    private final List<Score> free;
    private final List<Score> others;
    private final Map<Observation, Integer> cited = new HashMap<>();
    private final List<Estimate> estimates;

    /** @throws FalseClaim if the proof fails in what needs no table */
    public SeparationRule(Design design, SeparationProof proof) {
        this.design = design;
        this.proof = proof;
        List<Sum> directions = Lists.concat(List.of(proof.direction()), proof.others());
        List<Integer> weighted = Lists.flatMap(Lists.concat(directions, proof.free()), Sum::numbers);
        FalseClaim.unless(
                areBelow(weighted, design.size())
                        && areBelow(Lists.flatMap(proof.aliases(), Sum::numbers), design.size()),
                "it names a column that the table lacks");
        Set<Integer> aliased = ownColumns(proof.aliases());
        FalseClaim.unless(weighted.stream().noneMatch(aliased::contains), "it gives weight to an aliased column");
        direction = new Score(design, proof.direction());
        aliases = scores(proof.aliases());
        free = scores(proof.free());
        others = scores(proof.others());
        proof.rows().forEach(row -> cited.putIfAbsent(row, cited.size()));
        if (proof.borderline()) {
            FalseClaim.unless(
                    design.hasSlack(proof.direction()), "its direction has no rounded column, so it is not borderline");
        } else {
            requireOverlap(directions, aliased);
        }
        boolean aliasesStand = doAliasesStand();
        FalseClaim.unless(
                aliasesStand || proof.overlap().equals(Sum.EMPTY),
                "its aliases may owe their slack to columns that are dependent");
        estimates = Lists.of(design.size(), column -> aliasesStand ? estimate(column, aliased) : Estimate.UNKNOWN);
    }

    /** The columns that the aliases with slack are made of. */
    public static List<Integer> sources(Design design, List<Sum> aliases) {
        return aliases.stream()
                .filter(design::hasSlack)
                .flatMap(alias -> alias.terms().headMap(alias.last()).keySet().stream())
                .distinct()
                .sorted()
                .toList();
    }

    /** Where no column is free, the overlap has shown that all are independent. */
    private boolean doAliasesStand() {
        List<Integer> sources = sources(design, proof.aliases());
        List<SignedRow> first = Lists.of(Math.min(sources.size(), proof.rows().size()), this::citedRow);
        return (!proof.borderline() && proof.free().isEmpty()) || Spanning.areIndependent(design, first, sources);
    }

    private static boolean areBelow(List<Integer> numbers, int size) {
        return numbers.stream().allMatch(number -> number >= 0 && number < size);
    }

    private List<Score> scores(List<Sum> sums) {
        return Lists.map(sums, sum -> new Score(design, sum));
    }

    /** The last column of each sum, which no other of them may have. */
    private static Set<Integer> ownColumns(List<Sum> sums) {
        FalseClaim.unless(!sums.contains(Sum.EMPTY), "a sum of columns is empty");
        Set<Integer> own = new HashSet<>(Lists.map(sums, Sum::last));
        long uses =
                Lists.flatMap(sums, Sum::numbers).stream().filter(own::contains).count();
        FalseClaim.unless(uses == own.size(), "a sum of columns has the last column of another");
        return own;
    }

    private void requireOverlap(List<Sum> directions, Set<Integer> aliased) {
        Set<Integer> freeColumns = ownColumns(proof.free());
        FalseClaim.unless(
                directions.stream().allMatch(this::isInFreeSpan), "a direction is no combination of the free sums");
        List<SignedRow> rows = rowsOf(proof.overlap());
        FalseClaim.unless(rows.stream().allMatch(this::isTied), "a row of the overlap is not 0 on the free sums");
        List<Integer> bound = Lists.where(design.size(), j -> !aliased.contains(j) && !freeColumns.contains(j));
        FalseClaim.unless(
                Spanning.holds(design, rows, multipliers(proof.overlap()), bound),
                "its rows do not show that the others overlap");
    }

    private boolean isInFreeSpan(Sum weights) {
        Map<Integer, Rational> rest = new HashMap<>();
        weights.addTo(rest, Rational.of(-1));
        proof.free().forEach(sum -> sum.addTo(rest, weights.get(sum.last()).divide(sum.get(sum.last()))));
        return rest.values().stream().allMatch(entry -> entry.signum() == 0);
    }

    private SignedRow citedRow(int number) {
        return design.row().load(proof.rows().get(number));
    }

    private List<SignedRow> rowsOf(Sum sum) {
        FalseClaim.unless(areBelow(sum.numbers(), proof.rows().size()), "a multiplier has no row");
        return Lists.map(sum.numbers(), this::citedRow);
    }

    private static List<Rational> multipliers(Sum sum) {
        FalseClaim.unless(sum.terms().values().stream().allMatch(y -> y.signum() > 0), "a multiplier is negative");
        return Lists.map(sum.numbers(), sum::get);
    }

    private Estimate estimate(int column, Set<Integer> aliased) {
        if (aliased.contains(column)) {
            return Estimate.ALIASED;
        }
        if (proof.borderline()) {
            return Estimate.UNKNOWN;
        }
        Optional<Sum> having = proof.free().stream()
                .filter(sum -> sum.terms().containsKey(column))
                .findFirst();
        if (having.isEmpty()) {
            return Estimate.FINITE;
        }
        int sign = proof.direction().get(column).signum();
        if (sign == 0
                || proof.others().stream().anyMatch(other -> other.get(column).signum() != sign)) {
            return Estimate.EITHER;
        }
        Sum forcing = proof.forced().get(column);
        if (forcing == null) {
            return Estimate.INFINITE;
        }
        List<SignedRow> rows = rowsOf(forcing);
        List<Rational> multipliers = multipliers(forcing);
        List<Rational> total = Lists.of(design.size(), j -> Spanning.total(rows, multipliers, j));
        Rational s = having.get().times(total::get).divide(having.get().get(column));
        boolean onAll =
                proof.free().stream().allMatch(sum -> sum.times(total::get).equals(s.multiply(sum.get(column))));
        FalseClaim.unless(s.signum() == sign && onAll, "its rows do not force the sign of a coefficient");
        return sign > 0 ? Estimate.UP : Estimate.DOWN;
    }

    private boolean isTied(SignedRow row) {
        for (Score sum : free) {
            if (sum.compare(row, 0) != 0) {
                return false;
            }
        }
        return true;
    }

    private Standing standing(SignedRow row) {
        for (Score alias : aliases) {
            if (!alias.isWithinSlack(row)) {
                return Standing.FAILED;
            }
        }
        if (direction.compare(row, 1) <= 0) {
            return (proof.borderline() ? direction.compare(row, -1) >= 0 : isTied(row))
                    ? Standing.TIED
                    : Standing.FAILED;
        }
        for (Score other : others) {
            if (other.compare(row, 0) <= 0) {
                return Standing.FAILED_OTHER;
            }
        }
        return Standing.CLEAR;
    }

    public Design design() {
        return design;
    }

    public SeparationProof proof() {
        return proof;
    }

    /** What the rule has found in some rows. Each row of the table must go into exactly one. */
    public static final class Tally implements Serializable {
        private static final long serialVersionUID = 1;

        private final BitSet met = new BitSet();
        private final long[] counts = new long[Standing.values().length];
        private Digest digest = Digest.EMPTY;

        public void add(Tally other) {
            met.or(other.met);
            digest = digest.plus(other.digest);
            for (int k = 0; k < counts.length; k++) {
                counts[k] += other.counts[k];
            }
        }

        public long count(Standing standing) {
            return counts[standing.ordinal()];
        }

        public long failures() {
            return count(Standing.FAILED) + count(Standing.FAILED_OTHER);
        }

        public Digest digest() {
            return digest;
        }
    }

    /** Adds a row of this rule's design to a tally. */
    public Standing check(SignedRow row, Tally tally) {
        Standing standing = standing(row);
        tally.counts[standing.ordinal()]++;
        tally.digest = tally.digest.plus(row.observation());
        Integer number = cited.get(row.observation());
        if (number != null) {
            tally.met.set(number);
        }
        return standing;
    }

    /**
     * @param whole the sum of this rule's tallies over a table
     * @throws FalseClaim if the proof does not hold for it
     */
    public Separation conclude(Tally whole) {
        long clear = whole.count(Standing.CLEAR);
        long tied = whole.count(Standing.TIED);
        FalseClaim.unless(whole.failures() == 0, "it does not hold for " + Text.count(whole.failures(), "row"));
        FalseClaim.unless(whole.met.cardinality() == cited.size(), "it cites a row that the table lacks");
        FalseClaim.unless(
                clear > 0 || (tied > 0 && (proof.borderline() || free.isEmpty())), "its direction separates no row");
        FalseClaim.unless(tied > 0 || !proof.borderline(), "no row is within rounding of its direction");
        Kind kind = proof.borderline()
                ? Kind.BORDERLINE
                : clear == 0 ? Kind.NONE : tied == 0 ? Kind.COMPLETE : Kind.QUASI_COMPLETE;
        return new Separation(kind, clear, estimates);
    }
}
