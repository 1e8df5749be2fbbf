package shatter.sql;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import shatter.InputException;
import shatter.Lists;
import shatter.certificate.Certificate;
import shatter.check.Outcome;
import shatter.fact.Evidence;
import shatter.fact.Fact;
import shatter.fact.Unsatisfiable;
import shatter.fact.separation.Observation;
import shatter.input.ReadingNotes;
import shatter.model.Problem;
import shatter.number.Rational;
import shatter.proof.Fit;
import shatter.proof.GaveUp;
import shatter.proof.Refutation;
import shatter.proof.Statement;
import shatter.search.Budget;
import shatter.search.BudgetedCount;
import shatter.search.Decider;
import shatter.space.DoubleRow;
import shatter.space.LabelPattern;
import shatter.space.Labeling;
import shatter.store.row.CountColumns;
import shatter.tally.Tally;
import shatter.verify.CertificateFile;
import shatter.verify.Counts;

/** What the functions that take a class say of a group, as Spark's rows. */
final class Answers {
    static final StructType DECISION = StructType.fromDDL("""
            points int, outcome string, evidence string, reason string, rounded_columns int, weights array<double>,
            exact_weights array<string>, refuting_rows array<struct<features: array<double>, label: int>>""");

    /** But for the last, they are the fields of the same names in the table {@code summary}. */
    static final StructType COUNT = StructType.fromDDL("""
            points int, labelings decimal(38), realized decimal(38), impossible decimal(38), undecided decimal(38),
            rejected decimal(38), counts map<string, string>, verdict string, evidence string, rounded_columns int""");

    /** A refutation by linear dependence is given as its support, since exact multipliers take longer than all the rest. */
    private static final int MAX_MULTIPLIERS = 0;

    private Answers() {}

    static Row count(Problem problem, Budget budget) {
        Tally tally = BudgetedCount.of(problem, budget);
        Counts counts = tally.counts();
        return RowFactory.create(
                problem.size(),
                decimal(counts.total()),
                decimal(counts.realized()),
                decimal(counts.impossible()),
                decimal(counts.undecided()),
                decimal(counts.rejected()),
                CountColumns.of(counts.total(), counts).counts(),
                tally.verdict().toString(),
                Evidence.of(counts).toString(),
                ReadingNotes.roundedColumns(problem.model()));
    }

    private static @Nullable BigDecimal decimal(BigInteger count) {
        BigDecimal number = new BigDecimal(count);
        return number.precision() <= 38 ? number : null;
    }

    /** The outcome and the evidence are those of the checker's fact. */
    static Row decide(Problem problem, Labeling labeling, Budget budget, boolean certifies) {
        Decider.Answer answer = new Decider(problem, budget).answer(labeling, MAX_MULTIPLIERS);
        Fact fact = answer.fact();
        Statement checked = fact == null ? null : answer.statement();
        List<Rational> weights = checked instanceof Fit fit ? fit.witness().parameters() : null;
        Function<Integer, Row> row =
                i -> RowFactory.create(nearest(problem.points().get(i)), labeling.get(i) ? 1 : 0);
        List<@Nullable Object> fields = new ArrayList<>(Arrays.asList(
                problem.size(),
                (fact == null ? Outcome.UNDECIDED : fact.outcome()).toString(),
                fact == null ? null : fact.evidence().toString(),
                reason(answer.statement()),
                ReadingNotes.roundedColumns(problem.model()),
                weights == null ? null : nearest(weights),
                weights == null
                        ? null
                        : Lists.map(weights, Rational::toDecimalString).toArray(),
                checked instanceof Refutation why ? Lists.map(why.points(), row).toArray() : null));
        if (certifies) {
            String entry = Certificate.entry(problem, LabelPattern.of(labeling), answer.statement());
            fields.add(header(problem) + "\n" + entry + "\n");
        }
        return RowFactory.create(fields.toArray());
    }

    /** A number that was read from a double gives that double again. */
    private static Double[] nearest(List<Rational> numbers) {
        if (numbers instanceof DoubleRow row) {
            return Arrays.stream(row.doubles()).boxed().toArray(Double[]::new);
        }
        return numbers.stream()
                .map(number -> {
                    double read = number.fits(4096) ? Observation.standingFor(number) : Double.NaN;
                    return Double.isNaN(read) ? number.approximate() : read;
                })
                .toArray(Double[]::new);
    }

    /** It is measured before it is built, since a number such as 1e-300 takes hundreds of characters. */
    private static String header(Problem problem) {
        long characters = 0;
        for (List<Rational> point : problem.points().rows()) {
            characters += "[]".length();
            for (Rational x : point) {
                characters += x.toDecimalString().length() + "\"\",".length();
            }
            if (characters > CertificateFile.MAX_LINE) {
                throw new InputException(
                        "a group's points would take more than %d MB of its certificate, which is the limit",
                        CertificateFile.MAX_LINE >> 20);
            }
        }
        return new Certificate.Header(Certificate.withLaterEntries(problem), problem).line();
    }

    private static @Nullable String reason(Statement statement) {
        if (statement instanceof Unsatisfiable word) {
            return "on the word of " + word.solver();
        }
        return statement instanceof GaveUp gaveUp ? gaveUp.reason() : null;
    }
}
