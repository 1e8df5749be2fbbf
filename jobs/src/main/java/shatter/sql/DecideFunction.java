package shatter.sql;

import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import shatter.certificate.Certificate;
import shatter.check.Fact;
import shatter.check.Outcome;
import shatter.input.sheet.Sheet;
import shatter.model.Problem;
import shatter.proof.GaveUp;
import shatter.proof.Statement;
import shatter.proof.Unsatisfiable;
import shatter.search.Budget;
import shatter.search.Decider;
import shatter.space.LabelPattern;
import shatter.space.Labeling;

/** {@code shatter_decide}. The outcome and the evidence are those of the checker's fact. */
record DecideFunction() implements SqlFunction {
    static final String NAME = "shatter_decide";

    /** A refutation by linear dependence is given as its support, since exact multipliers take longer than all the rest. */
    private static final int MAX_MULTIPLIERS = 0;

    private static final StructType FIELDS = new StructType()
            .add("points", DataTypes.IntegerType)
            .add("outcome", DataTypes.StringType)
            .add("evidence", DataTypes.StringType)
            .add("reason", DataTypes.StringType)
            .add("certificate", DataTypes.StringType);

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public String purpose() {
        return "Decides, with proof, whether some function of the class gives the group's points their labels.";
    }

    @Override
    public boolean takesLabel() {
        return true;
    }

    @Override
    public int maxPoints() {
        return Sheet.MAX_ROWS;
    }

    @Override
    public StructType fields() {
        return FIELDS;
    }

    @Override
    public Row answer(Problem problem, Labeling labeling, Budget budget) {
        Decider.Answer answer = new Decider(problem, budget).answer(labeling, MAX_MULTIPLIERS);
        Fact fact = answer.fact();
        String entry = Certificate.entry(problem, LabelPattern.of(labeling), answer.statement());
        int format = Math.max(Certificate.formatOf(problem), Certificate.formatOf(entry));
        return RowFactory.create(
                problem.size(),
                (fact == null ? Outcome.UNDECIDED : fact.outcome()).toString(),
                fact == null ? null : fact.evidence().toString(),
                reason(answer.statement()),
                new Certificate.Header(format, problem).line() + "\n" + entry + "\n");
    }

    private static @Nullable String reason(Statement statement) {
        if (statement instanceof Unsatisfiable word) {
            return "on the word of " + word.solver();
        }
        return statement instanceof GaveUp gaveUp ? gaveUp.reason() : null;
    }
}
