package shatter.input;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.RowOrdering;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.Sort;
import org.apache.spark.sql.catalyst.plans.logical.UnaryNode;
import org.apache.spark.sql.catalyst.plans.logical.WithCTE;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.StructField;
import shatter.InputException;
import shatter.Lists;

/**
 * A query's rows in an order that does not depend on how Spark splits them: that of its ORDER BY, and then that of its
 * columns from left to right. Rows that still tie are equal.
 *
 * <p>No method of a plan that returns a Scala sequence is called, since their signatures differ between Scala 2.12 and 2.13.
 *
 * @param rows with the query's columns under other names
 */
record RowOrder(Dataset<Row> rows, List<String> notices) {
    /** The steps of a plan that leave its rows in order. */
    private static final List<String> ORDER_KEEPING =
            List.of("Project", "Filter", "GlobalLimit", "LocalLimit", "Offset", "SubqueryAlias", "View");

    /**
     * @param limit the most rows to take; if there are more, which are taken is of no matter
     * @param byPosition whether the user refers to rows by their positions, and so has an order in mind
     */
    static RowOrder of(Dataset<Row> query, int limit, boolean byPosition) {
        StructField[] fields = query.schema().fields();
        Dataset<Row> renamed = renamed(query);
        String[] names = renamed.columns();
        List<Column> content = Lists.of(fields.length, j -> {
            Column column = functions.col(names[j]);
            return RowOrdering.isOrderable(fields[j].dataType()) ? column : column.cast("string");
        });
        List<Column> keys = keys(query.queryExecution().analyzed());
        if (keys.isEmpty()) {
            Dataset<Row> sorted = renamed.limit(limit).sort(content.toArray(Column[]::new));
            // Where the rows already come sorted, both readings of a position agree.
            if (byPosition && !comeInOrder(renamed.limit(limit).collectAsList(), sorted, limit)) {
                throw new InputException(
                        "it has no ORDER BY, so --labeling does not say which row gets which label. Give --labels COLUMN,"
                                + " or a --query with ORDER BY; ORDER BY ALL is the order that count and vcdim use");
            }
            String notice =
                    "the rows are sorted by their columns, from left to right; ORDER BY in a --query gives another order";
            return new RowOrder(sorted, List.of(notice));
        }
        try {
            Column[] all = Stream.concat(keys.stream(), content.stream()).toArray(Column[]::new);
            return new RowOrder(renamed.sort(all).limit(limit), List.of());
        } catch (Exception e) {
            if (!(e instanceof AnalysisException)) {
                throw e;
            }
            if (byPosition) {
                throw new InputException(
                        "a subquery, a view or a WITH hides the key of its ORDER BY, so rows that tie have no fixed place in"
                                + " --labeling. Give --labels COLUMN, or select the key and --exclude it");
            }
            String notice =
                    "the rows follow an ORDER BY whose key is not selected, and those that tie are in Spark's order";
            return new RowOrder(renamed.limit(limit), List.of(notice));
        }
    }

    /** Names may repeat, or hold any character. */
    static Dataset<Row> renamed(Dataset<Row> data) {
        return data.toDF(Lists.of(data.columns().length, j -> "_shatter_" + j).toArray(String[]::new));
    }

    /** @param limit so many rows are too many, and are refused for that */
    private static boolean comeInOrder(List<Row> rows, Dataset<Row> sorted, int limit) {
        return rows.size() == limit || rows.equals(sorted.collectAsList());
    }

    /** The keys of the ORDER BY that decides the plan's order, if one does. */
    private static List<Column> keys(LogicalPlan whole) {
        List<Project> projections = new ArrayList<>();
        LogicalPlan plan = whole;
        while (plan instanceof WithCTE || ORDER_KEEPING.contains(plan.nodeName())) {
            if (plan instanceof Project projection) {
                projections.add(0, projection);
            }
            plan = plan instanceof WithCTE with ? with.plan() : ((UnaryNode) plan).child();
        }
        List<Column> keys = new ArrayList<>();
        if (plan instanceof Sort sort && sort.global()) {
            scala.collection.Seq<?> order = (scala.collection.Seq<?>) sort.productElement(0);
            for (int k = 0; k < order.length(); k++) {
                keys.add(key((SortOrder) order.apply(k), projections, whole));
            }
        }
        return keys;
    }

    /** What a projection calls the key, if it passes it on under an alias. A view does so with a cast to the same type. */
    private static Expression passedOn(Expression key, Project projection) {
        scala.collection.Seq<?> selected = (scala.collection.Seq<?>) projection.productElement(0);
        for (int k = 0; k < selected.length(); k++) {
            if (selected.apply(k) instanceof Alias alias) {
                Expression source = alias.child() instanceof Cast cast ? cast.child() : alias.child();
                if (source.semanticEquals(key) && alias.dataType().equals(key.dataType())) {
                    return alias.toAttribute();
                }
            }
        }
        return key;
    }

    /** @param projections those above the sort, from the lowest up */
    private static Column key(SortOrder order, List<Project> projections, LogicalPlan whole) {
        Expression sorted = order.child();
        for (Project projection : projections) {
            sorted = passedOn(sorted, projection);
        }
        // A selected column goes by its bare name, since a view or a subquery hides the table that qualified it.
        Column key = functions.expr(
                sorted instanceof Attribute column && whole.outputSet().contains(column)
                        ? "`" + column.name().replace("`", "``") + "`"
                        : order.child().sql());
        boolean nullsFirst = order.nullOrdering().sql().equals("NULLS FIRST");
        return order.isAscending()
                ? nullsFirst ? key.asc_nulls_first() : key.asc_nulls_last()
                : nullsFirst ? key.desc_nulls_first() : key.desc_nulls_last();
    }
}
