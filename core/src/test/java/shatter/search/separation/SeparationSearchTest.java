package shatter.search.separation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static shatter.search.separation.Tables.certificate;
import static shatter.search.separation.Tables.row;
import static shatter.search.separation.Tables.rows;
import static shatter.search.separation.Tables.solve;
import static shatter.search.separation.Tables.summary;
import static shatter.search.separation.Tables.table;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.hipparchus.linear.MatrixUtils;
import org.hipparchus.linear.SingularValueDecomposition;
import org.hipparchus.optim.linear.LinearConstraint;
import org.hipparchus.optim.linear.LinearConstraintSet;
import org.hipparchus.optim.linear.LinearObjectiveFunction;
import org.hipparchus.optim.linear.PivotSelectionRule;
import org.hipparchus.optim.linear.Relationship;
import org.hipparchus.optim.linear.SimplexSolver;
import org.hipparchus.optim.nonlinear.scalar.GoalType;
import org.junit.jupiter.api.Test;
import shatter.InputException;
import shatter.Lists;
import shatter.fact.ColumnRanges.Culprit;
import shatter.fact.separation.Design;
import shatter.fact.separation.Observation;

class SeparationSearchTest {
    @Test
    void dosesThatMeetInOneValue() {
        SeparationAnswer answer = solve(rows("10 0; 15 0; 20 0; 20 1; 25 1; 30 1"), 1, 0);
        assertThat(summary(answer)).isEqualTo("quasi-complete 4: -inf +inf");
        assertThat(answer.direction()).isEqualTo("x0 - 20");
        assertThat(answer.culprits())
                .containsExactly(
                        new Culprit("x0", false, "every row above 20 has label 1, and every row below 20 has label 0"));
    }

    @Test
    void overlapMayNeedTwiceAsManyRowsAsColumns() {
        SeparationAnswer answer = solve(rows("0 0 0; 0 0 1; 1 0 0; 1 0 1; 0 1 0; 0 1 1"), 2, 0);
        assertThat(summary(answer)).isEqualTo("none 0: finite finite finite");
        assertThat(answer.proved().orElseThrow().rule().proof().rows()).hasSize(6);
    }

    /** Whether the objective can be positive on weights that put no row on its wrong side, by a linear program of Hipparchus. */
    private static boolean canBePositive(double[][] rows, double[] objective) {
        List<LinearConstraint> constraints = new ArrayList<>();
        Arrays.stream(rows).forEach(row -> constraints.add(new LinearConstraint(row, Relationship.GEQ, 0)));
        constraints.add(new LinearConstraint(objective, Relationship.LEQ, 1));
        return new SimplexSolver()
                        .optimize(
                                new LinearObjectiveFunction(objective, 0),
                                new LinearConstraintSet(constraints),
                                GoalType.MAXIMIZE,
                                PivotSelectionRule.BLAND)
                        .getValue()
                > 0.5;
    }

    private static double[][] matrix(List<Observation> rows, Design design, List<Integer> columns) {
        return rows.stream()
                .map(row -> columns.stream()
                        .mapToDouble(design.row().load(row)::approximate)
                        .toArray())
                .toArray(double[][]::new);
    }

    private static String reference(List<Observation> rows, Design design) {
        List<Integer> kept = new ArrayList<>();
        for (int column = 0; column < design.size(); column++) {
            kept.add(column);
            double[] sizes = new SingularValueDecomposition(MatrixUtils.createRealMatrix(matrix(rows, design, kept)))
                    .getSingularValues();
            if (Arrays.stream(sizes).filter(size -> size > 1e-9).count() < kept.size()) {
                kept.remove(kept.size() - 1);
            }
        }
        double[][] matrix = matrix(rows, design, kept);
        long separated =
                Arrays.stream(matrix).filter(row -> canBePositive(matrix, row)).count();
        StringBuilder text = new StringBuilder(
                (separated == 0 ? "none " : separated == rows.size() ? "complete " : "quasi-complete ") + separated
                        + ":");
        for (int column = 0; column < design.size(); column++) {
            if (!kept.contains(column)) {
                text.append(" aliased");
                continue;
            }
            double[] weight = new double[kept.size()];
            weight[kept.indexOf(column)] = 1;
            boolean up = canBePositive(matrix, weight);
            weight[kept.indexOf(column)] = -1;
            text.append(canBePositive(matrix, weight) ? up ? " either" : " -inf" : up ? " +inf" : " finite");
        }
        return text.toString();
    }

    @Test
    void smallTablesWithFactorsAgreeWithLinearPrograms() {
        Random random = new Random(27);
        Set<String> words = new HashSet<>();
        for (int trial = 0; trial < Integer.getInteger("trials", 150); trial++) {
            int numbers = random.nextInt(3);
            int factors = random.nextInt(numbers == 0 ? 1 : 0, 3);
            double step = trial % 2 == 0 ? 1 : 4;
            double noise = random.nextDouble(6);
            List<Observation> rows = new ArrayList<>();
            for (int i = random.nextInt(1, 25); i > 0; i--) {
                double[] values = random.ints(numbers, -2, 3)
                        .mapToDouble(value -> value / step)
                        .toArray();
                String[] levels = random.ints(factors, 0, 3)
                        .mapToObj(level -> "L" + level)
                        .toArray(String[]::new);
                rows.add(row(Arrays.stream(values).sum() * step + noise * random.nextGaussian() > 0, values, levels));
            }
            SeparationAnswer answer = solve(rows, numbers, factors);
            assertThat(summary(answer)).as("trial %d", trial).isEqualTo(reference(rows, answer.design()));
            words.addAll(List.of(summary(answer).split(" ", -1)));
        }
        assertThat(words).contains("none", "quasi-complete", "complete", "finite", "+inf", "-inf", "either", "aliased");
    }

    /** Labels by chance, but for a level of three rows with label 1, and one of five with label 0. */
    private static List<Observation> withRareLevels(int size) {
        Random random = new Random(1);
        return IntStream.range(0, size)
                .mapToObj(i -> row(
                        i < 3 || (i >= 8 && random.nextBoolean()),
                        new double[] {random.nextGaussian(), 2000 + random.nextInt(25)},
                        i < 3 ? "x" : i < 8 ? "y" : "l" + random.nextInt(3)))
                .toList();
    }

    private static List<Observation> byHyperplane(int size, int numbers) {
        Random random = new Random(2);
        return IntStream.range(0, size)
                .mapToObj(i -> random.doubles(numbers, -1, 1).toArray())
                .map(values -> row(Arrays.stream(values).sum() > 0.25, values))
                .toList();
    }

    @Test
    void aTallTableGivesOneCertificateInAnyOrderAndPartitions() {
        for (boolean rare : List.of(true, false)) {
            List<Observation> rows = new ArrayList<>(rare ? withRareLevels(20_000) : byHyperplane(20_000, 2));
            SeparationAnswer answer = solve(rows, 2, rare ? 1 : 0);
            assertThat(summary(answer))
                    .isEqualTo(
                            rare
                                    ? "quasi-complete 8: finite finite finite finite finite +inf -inf"
                                    : "complete 20000: -inf +inf +inf");
            assertThat(answer.held()).isLessThan(rows.size() / 2);
            Collections.shuffle(rows, new Random(3));
            assertThat(certificate(solve(table(rows, 2, rare ? 1 : 0, 7), false)))
                    .isEqualTo(certificate(answer));
        }
    }

    @Test
    void aRareIndicatorCostsNoFurtherPass() {
        Random random = new Random(4);
        List<Observation> rows = IntStream.range(0, 40_000)
                .mapToObj(i ->
                        row(i < 2 || random.nextBoolean(), new double[] {random.nextInt(100_000), i < 2 ? 1 : 0}))
                .toList();
        SeparationAnswer answer = solve(rows, 2, 0);
        assertThat(summary(answer)).isEqualTo("quasi-complete 2: finite finite +inf");
        assertThat(answer.passes()).isEqualTo(2);
    }

    @Test
    void oneFlippedLabelAmongManyUndoesTheSeparation() {
        List<Observation> rows = new ArrayList<>(byHyperplane(20_000, 3));
        rows.add(row(false, new double[] {0.5, 0.5, 0.5}));
        assertThat(summary(solve(rows, 3, 0))).isEqualTo("none 0: finite finite finite finite");
    }

    @Test
    void aSignThatTakesManyRowsRestsOnTheSolversWord() {
        SeparationAnswer answer = solve(byHyperplane(600, 26), 26, 0);
        assertThat(answer.coefficients().subList(1, 27))
                .allMatch(each -> each.estimate().toString().equals("+inf")
                        && each.evidence().equals("solver"));
    }

    /** Separated by a + b - 10, with both labels on that line. */
    private static List<Observation> ties(DoubleUnaryOperator first, DoubleUnaryOperator second) {
        Random random = new Random(4);
        List<Observation> rows = new ArrayList<>();
        for (int i = 0; i < 3 * 121; i++) {
            int a = i % 11;
            int b = i / 11 % 11;
            rows.add(row(
                    a + b == 10 ? i < 121 || (i < 242 && random.nextBoolean()) : a + b > 10,
                    new double[] {first.applyAsDouble(a), second.applyAsDouble(b)}));
        }
        return rows;
    }

    private static double asFloat(double value) {
        return Double.parseDouble(Float.toString((float) value));
    }

    @Test
    void tiesThatRoundingHasBlurredAreBorderline() {
        assertThat(summary(solve(ties(a -> a / 10, b -> b), 2, 0))).isEqualTo("quasi-complete 330: -inf +inf +inf");
        for (DoubleUnaryOperator stored : List.<DoubleUnaryOperator>of(x -> x, SeparationSearchTest::asFloat)) {
            List<Observation> rows = ties(
                    a -> stored.applyAsDouble((a - 5.01) / Math.sqrt(10)),
                    b -> stored.applyAsDouble((b - 4.9) / Math.sqrt(9.7)));
            SeparationAnswer answer = solve(rows, 2, 0);
            assertThat(summary(answer)).isEqualTo("borderline 330: unknown unknown unknown");
            // The weights are the two standard deviations, and sqrt(0.97) is 0.98488...
            assertThat(answer.direction()).startsWith("x0 + 0.98488");
            assertThat(summary(solve(table(rows, 2, 0, 1), true))).isEqualTo("none 0: finite finite finite");
        }
    }

    @Test
    void aTotalThatDiffersInItsLastDigitsIsAliased() {
        Random random = new Random(5);
        for (DoubleUnaryOperator stored : List.<DoubleUnaryOperator>of(x -> x, SeparationSearchTest::asFloat)) {
            List<Observation> rows = IntStream.range(0, 300)
                    .mapToObj(i -> random.doubles(3).map(stored).toArray())
                    .map(x -> row(
                            random.nextBoolean(), new double[] {x[0], x[1], stored.applyAsDouble(x[0] + x[1]), x[2]}))
                    .toList();
            SeparationAnswer answer = solve(rows, 4, 0);
            assertThat(summary(answer)).isEqualTo("none 0: finite finite finite aliased finite");
            assertThat(answer.coefficients().get(3).equals()).isEqualTo("x0 + x1, but for rounding");
        }
    }

    @Test
    void aRoundedAliasMayBeMadeOfColumnsThatSeparate() {
        Random random = new Random(8);
        List<Observation> rows = new ArrayList<>();
        for (int i = 0; i < 100; i++) {
            double a = random.nextGaussian();
            double b = i % 2 == 0 ? 0 : random.nextDouble(1, 2);
            rows.add(row(b > 0 || random.nextBoolean(), new double[] {a, b, a + b}));
        }
        assertThat(summary(solve(rows, 3, 0))).isEqualTo("quasi-complete 50: finite finite +inf aliased");
        rows.removeIf(row -> row.label() && row.approximate(1) == 0);
        assertThat(summary(solve(rows, 3, 0))).startsWith("complete").endsWith(": -inf either +inf aliased");
    }

    @Test
    void aColumnThatSeparatesByItsLastDigitsIsNeverNone() {
        for (String table : List.of("0.3 0; 0.3 1; 0.30000000000000004 1", "0.3 0; 0.3 1; 0.30000000000000004 0")) {
            assertThat(solve(rows(table), 1, 0).separation()).isNotEqualTo("none");
        }
        SeparationAnswer answer = solve(rows("0.1 0.1 0; 0.30000000000000004 0.3 0; 0.3 0.3 1; 0.5 0.5 1"), 2, 0);
        assertThat(answer.separation()).isEqualTo("borderline");
    }

    @Test
    void aDirectionHasTheDigitsThatItsMarginNeeds() {
        assertThat(solve(table(rows("1700000000.001 0; 1700000000.004 1"), 1, 0, 1), true)
                        .direction())
                .matches("x0 - 1700000000\\.00[23]\\d*");
    }

    @Test
    void theFirstLevelIsFoundWithoutRegardToCase() {
        List<Observation> rows = List.of(row(true, new double[0], "West"), row(false, new double[0], "east"));
        assertThat(solve(rows, 0, 1).design().variables().get(0).levels()).containsExactly("east", "West");
    }

    @Test
    void oneLongDecimalInATallTableShowsThatItsColumnIsRounded() {
        Random random = new Random(6);
        List<Observation> rows = new ArrayList<>(List.of(row(false, new double[] {0.1, 0.2, 0.1 + 0.2})));
        for (int i = 0; i < 10_000; i++) {
            int a = random.nextInt(1000);
            int b = random.nextInt(1000);
            rows.add(row(random.nextBoolean(), new double[] {a / 10.0, b / 10.0, (a + b) / 10.0}));
        }
        assertThat(summary(solve(rows, 3, 0))).isEqualTo("none 0: finite finite finite aliased");
        assertThat(summary(solve(table(rows, 3, 0, 1), true))).startsWith("quasi-complete 1: finite ");
    }

    @Test
    void digitsBeyondDoublesDecide() {
        String above = "1.00000000000000000000001";
        assertThat(summary(solve(rows("0 0; 1 0; " + above + " 1; 2 1"), 1, 0))).startsWith("complete 4");
        assertThat(summary(solve(rows("0 0; 1 1; " + above + " 0; 2 1"), 1, 0))).isEqualTo("none 0: finite finite");
        assertThat(summary(solve(rows("0 0; 1/3 1; 1/3 0; 2 1"), 1, 0))).isEqualTo("quasi-complete 2: -inf +inf");
        assertThat(solve(rows("0 0 0; 1 0 1; " + above + " 0 0; 2 1 1"), 2, 0).culprits())
                .extracting(Culprit::name)
                .containsExactly("x1");
    }

    /** Both slopes are positive, so far from the origin the intercept must be negative. */
    @Test
    void signsThatDoublesLeaveOpenAreProvedInWholeNumbers() {
        Random random = new Random(9);
        for (int trial = 0; trial < 5; trial++) {
            List<Observation> rows = IntStream.range(0, 40)
                    .mapToObj(i -> random.ints(2, -3, 4).asDoubleStream().toArray())
                    .map(x -> row(x[0] + 2 * x[1] > 0.5, x))
                    .toList();
            List<Observation> late = Lists.map(
                    rows,
                    row -> row(row.label(), new double[] {1.7e12 + row.approximate(0), 1.7e12 + row.approximate(1)}));
            assertThat(summary(solve(late, 2, 0))).isEqualTo("complete 40: -inf +inf +inf");
        }
    }

    @Test
    void timestampsAreNoTrouble() {
        Random random = new Random(7);
        List<Observation> rows = IntStream.range(0, 200)
                .mapToObj(i -> row(
                        random.nextBoolean(), new double[] {1.7e12 + random.nextInt(60_000), random.nextGaussian()}))
                .toList();
        assertThat(summary(solve(rows, 2, 0))).isEqualTo("none 0: finite finite finite");
    }

    @Test
    void columnsSeparateByThemselves() {
        assertThat(solve(rows("5 7 1 0; 4 7 3 0; 3 7 2 1; 1 7 1 1"), 3, 0).culprits())
                .containsExactly(
                        new Culprit("x0", true, "every row above 3 has label 0, and every row below 4 has label 1"));
        List<Observation> levels = List.of(
                row(false, new double[0], "a", "p"),
                row(true, new double[0], "b", "p"),
                row(true, new double[0], "b", "q"));
        assertThat(solve(levels, 0, 2).culprits())
                .containsExactly(
                        new Culprit("f0", true, "each of its levels has one label"),
                        new Culprit("f1=q", false, "its 1 row has label 1"));
        assertThat(solve(rows("1 1; 2 1"), 1, 0).culprits()).isEmpty();
        assertThat(solve(rows("0.3 0 0; 0.30000000000000004 1 1"), 2, 0).culprits())
                .extracting(Culprit::name)
                .containsExactly("x1");
    }

    @Test
    void aTableThatChangesGivesNoVerdict() {
        List<Observation> rows = withRareLevels(50);
        for (Observation more : List.of(rows.get(20), row(true, new double[2], "new"))) {
            AtomicInteger passes = new AtomicInteger();
            Consumer<Table.Sink> part = sink -> {
                rows.subList(0, 49).forEach(sink::add);
                sink.add(passes.getAndIncrement() == 0 ? rows.get(49) : more);
            };
            Table changing = new Tables.InMemory(table(rows, 2, 1, 1).fields(), List.of(part));
            assertThatThrownBy(() -> solve(changing, false))
                    .isInstanceOf(InputException.class)
                    .hasMessageContaining("changed between");
        }
    }

    @Test
    void theDigestCountsRowsThatRepeat() {
        assertThat(List.of("1 0; 1 0; 2 1", "3 0; 3 0; 2 1", "1 0; 2 1; 2 1", "1 1; 1 0; 2 0", "-1 0; -1 0; 2 1"))
                .extracting(
                        text -> Survey.of(table(rows(text), 1, 0, 2)).digest().sum())
                .doesNotHaveDuplicates();
    }

    @Test
    void aFactorWithTooManyLevelsIsNamed() {
        List<Observation> rows = IntStream.range(0, 1600)
                .mapToObj(i -> row(i % 2 == 0, new double[0], "l" + i % 2, "l" + i))
                .toList();
        assertThatThrownBy(() -> solve(rows, 0, 2)).hasMessageContaining("the factor 'f1' has 1,500 levels or more");
    }
}
