package shatter.search.separation;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shatter.Lists;
import shatter.Text;
import shatter.fact.ColumnRanges.Culprit;
import shatter.fact.separation.Design;
import shatter.fact.separation.Observation;
import shatter.fact.separation.Score;
import shatter.fact.separation.Separation;
import shatter.fact.separation.Separation.Estimate;
import shatter.fact.separation.SeparationRule;
import shatter.fact.separation.Sum;

/**
 * What is known of a table's separation, in the terms that the command, the SQL function and the Java API share.
 *
 * @param proved empty if the solver gave up
 * @param held how many rows the driver held in the end
 */
public record SeparationAnswer(Design design, Survey survey, Optional<Proved> proved, int passes, int held) {
    private static final int MAX_TERMS = 12;
    private static final int FEWEST_DIGITS = 6;
    private static final int MOST_DIGITS = 40;

    /** Whole weights of up to so many bits are written as they are. */
    private static final int SHORT_BITS = 12;

    /**
     * @param onWord the columns whose signs rest on the solver's word
     * @param separatedRows all of them, if they are few
     * @param margin roughly their least score, as {@link Score#estimate} gives it
     */
    public record Proved(
            SeparationRule rule,
            Separation separation,
            Set<Integer> onWord,
            Optional<List<Observation>> separatedRows,
            double margin) {}

    /**
     * @param evidence {@code checked}, or {@code solver} if it is checked to be infinite and only its sign is the solver's word
     * @param equals what an aliased column equals
     */
    public record Coefficient(
            String name,
            Estimate estimate,
            String evidence,
            @Nullable String equals) {}

    public String separation() {
        return proved.map(found -> found.separation.kind().toString()).orElse("undecided");
    }

    public boolean is(Separation.Kind kind) {
        return proved.filter(found -> found.separation.kind() == kind).isPresent();
    }

    public long rows() {
        return survey.digest().rows();
    }

    public @Nullable Long separatedRows() {
        return proved.map(found -> found.separation.separated()).orElse(null);
    }

    /** Weights by which a column that was aliased within rounding separates by itself, if "none" would rest on leaving it out. */
    public Optional<Sum> overlooked() {
        return is(Separation.Kind.NONE) ? survey.ranges().separatorAsStored(design) : Optional.empty();
    }

    /** How many columns hold rounded floats. */
    public long rounded() {
        return design.variables().stream()
                .filter(variable -> variable.radius() > 0)
                .count();
    }

    /** Why it is undecided. */
    public @Nullable String reason() {
        String coarse = rounded() > 0 ? ", or too coarsely rounded to show that a verdict survives it" : "";
        return proved.isPresent() ? null : "the solver gave up, on rows or columns that are all but dependent" + coarse;
    }

    public List<Coefficient> coefficients() {
        return proved.map(found -> Lists.of(design.size(), column -> coefficient(found, column)))
                .orElse(List.of());
    }

    private Coefficient coefficient(Proved found, int column) {
        String name = design.column(column).name();
        Estimate estimate = found.separation.estimates().get(column);
        if (estimate == Estimate.INFINITE && found.onWord.contains(column)) {
            boolean up = found.rule.proof().direction().get(column).signum() > 0;
            return new Coefficient(name, up ? Estimate.UP : Estimate.DOWN, "solver", null);
        }
        Optional<Sum> own = aliases().filter(alias -> alias.last() == column).findFirst();
        return new Coefficient(
                name, estimate, "checked", own.map(this::equalled).orElse(null));
    }

    private Stream<Sum> aliases() {
        return proved.stream().flatMap(found -> found.rule.proof().aliases().stream());
    }

    /** What the last column of an alias equals. */
    private String equalled(Sum alias) {
        BigInteger divisor = alias.get(alias.last()).numerator().negate();
        Sum rest = new Sum(alias.terms().headMap(alias.last()));
        double slack = design.slack(alias).shift(-alias.bits()).approximate();
        return design.hasSlack(alias)
                ? formula(rest, divisor, digits(alias, slack)) + ", but for rounding"
                : formula(rest, divisor, FEWEST_DIGITS);
    }

    /** The columns and levels that separate by themselves. */
    public List<Culprit> culprits() {
        return is(Separation.Kind.NONE) ? List.of() : survey.ranges().culprits(design);
    }

    /** The weights that separate, to a dozen terms, and to as many digits as keep their margin. The certificate has them exactly. */
    public @Nullable String direction() {
        Sum weights = proved.map(found -> found.rule.proof().direction()).orElse(Sum.EMPTY);
        if (weights.equals(Sum.EMPTY)) {
            return null;
        }
        BigInteger largest = weights.terms().tailMap(1).values().stream()
                .map(BigInteger::abs)
                .reduce(BigInteger.ONE, BigInteger::max);
        int digits = digits(weights, proved.orElseThrow().margin);
        return formula(weights, weights.bits() <= SHORT_BITS ? BigInteger.ONE : largest, digits);
    }

    /** So many that rounding the weights moves no score by more than a tenth of some room. */
    private int digits(Sum weights, double room) {
        double needed = room > 0 && Double.isFinite(room)
                ? 2 + StrictMath.log10(survey.ranges().size(design, weights) / room)
                : MOST_DIGITS;
        return (int) Math.max(FEWEST_DIGITS, Math.min(MOST_DIGITS, Math.ceil(needed)));
    }

    /** The columns that are left out although they are combinations of others only within rounding. */
    public List<String> aliasedByRounding() {
        return aliases()
                .filter(design::hasSlack)
                .map(alias -> design.column(alias.last()).name())
                .toList();
    }

    /** A sum divided by a number. The intercept comes last. */
    private String formula(Sum sum, BigInteger divisor, int digits) {
        List<Integer> columns = new ArrayList<>(sum.numbers());
        columns.sort(Comparator.comparing(column -> column == 0));
        StringBuilder text = new StringBuilder();
        for (int column : columns.subList(0, Math.min(MAX_TERMS, columns.size()))) {
            BigDecimal weight = new BigDecimal(sum.terms().get(column))
                    .divide(new BigDecimal(divisor), new MathContext(digits))
                    .stripTrailingZeros();
            String size = Math.abs(weight.precision() - weight.scale()) < 16
                    ? weight.abs().toPlainString()
                    : weight.abs().toString();
            String plain = design.column(column).name();
            String name = plain.matches("[\\p{L}_][\\p{L}\\p{N}_.\\[\\]]*") ? plain : "(" + plain + ")";
            text.append(weight.signum() < 0 ? text.isEmpty() ? "-" : " - " : text.isEmpty() ? "" : " + ")
                    .append(column == 0 ? size : size.equals("1") ? name : size + " " + name);
        }
        if (columns.size() > MAX_TERMS) {
            text.append(" and ").append(Text.count(columns.size() - MAX_TERMS, "more term"));
        }
        return columns.isEmpty() ? "0" : text.toString();
    }
}
