package shatter.sql;

import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.catalyst.FunctionIdentifier;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.ExpressionInfo;
import scala.Function1;
import scala.Tuple3;
import scala.collection.immutable.Seq;
import scala.runtime.AbstractFunction1;
import scala.runtime.BoxedUnit;
import shatter.PublicApi;

/** Adds Shatter's SQL functions to each session, if {@code spark.sql.extensions} names this class. */
@PublicApi
public final class Extensions extends AbstractFunction1<SparkSessionExtensions, BoxedUnit> {
    /** Made once, since Spark warns when a function is registered again as other objects. */
    private static final List<Tuple3<FunctionIdentifier, ExpressionInfo, Function1<Seq<Expression>, Expression>>>
            FUNCTIONS = Stream.of(SqlFunction.values())
                    .map(each -> new Tuple3<>(new FunctionIdentifier(each.toString()), info(each), builder(each)))
                    .toList();

    @Override
    public BoxedUnit apply(SparkSessionExtensions extensions) {
        FUNCTIONS.forEach(extensions::injectFunction);
        return BoxedUnit.UNIT;
    }

    private static ExpressionInfo info(SqlFunction function) {
        String usage = function.signature() + " - " + function.purpose();
        String type = GroupAggregate.class.getName();
        return new ExpressionInfo(type, null, function.toString(), usage, "", "", "", "agg_funcs", "", "", "java_udf");
    }

    /** Under Scala 2.12 the arguments need not be an immutable sequence, so they are never cast to one. */
    @SuppressWarnings("unchecked")
    private static Function1<Seq<Expression>, Expression> builder(SqlFunction function) {
        Object builder = new AbstractFunction1<scala.collection.Seq<Expression>, Expression>() {
            @Override
            public Expression apply(scala.collection.Seq<Expression> arguments) {
                return GroupAggregate.checked(function, arguments);
            }
        };
        return (Function1<Seq<Expression>, Expression>) builder;
    }
}
