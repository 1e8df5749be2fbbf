package shatter.search.separation;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import shatter.Lists;
import shatter.fact.separation.Observation;
import shatter.number.Rational;

/** Tables for tests. */
final class Tables {
    /** Rows that are at hand, in parts. */
    record InMemory(List<Field> fields, List<Consumer<Sink>> parts) implements Table {
        @Override
        public <R> void pass(Scan<R> scan, long bytes, Consumer<R> merge) {
            parts.forEach(part -> merge.accept(scan.over(part)));
        }
    }

    private Tables() {}

    static Observation row(boolean label, double[] numbers, String... levels) {
        return new Observation(label, numbers.clone(), Map.of(), levels, Observation.Origin.NONE);
    }

    /** Rows between semicolons, each as its numbers and then its label. */
    static List<Observation> rows(String text) {
        List<Observation> rows = new ArrayList<>();
        for (String line : text.split("; ", -1)) {
            String[] cells = line.split(" ", -1);
            List<Rational> numbers = Lists.of(
                    cells.length - 1,
                    j -> cells[j].contains("/") ? Rational.parse(cells[j]) : Rational.from(new BigDecimal(cells[j])));
            rows.add(Observation.of(cells[numbers.size()].equals("1"), numbers, List.of()));
        }
        return rows;
    }

    /** The numbers are x0, x1 and so on, and the factors f0, f1. The rows are dealt to the parts in turn. */
    static Table table(List<Observation> rows, int numbers, int factors, int parts) {
        return new InMemory(
                IntStream.range(0, numbers + factors)
                        .mapToObj(k -> new Table.Field(k < numbers ? "x" + k : "f" + (k - numbers), k >= numbers, null))
                        .toList(),
                IntStream.range(0, parts)
                        .<Consumer<Table.Sink>>mapToObj(part ->
                                sink -> IntStream.iterate(part, i -> i < rows.size(), i -> i + parts)
                                        .forEach(i -> sink.add(rows.get(i))))
                        .toList());
    }

    static SeparationAnswer solve(Table table, boolean exact) {
        Survey survey = Survey.of(table);
        return new SeparationSearch(table, survey, survey.design(exact)).run(1);
    }

    static SeparationAnswer solve(List<Observation> rows, int numbers, int factors) {
        return solve(table(rows, numbers, factors, 1), false);
    }

    /** The verdict, the count, and each coefficient. */
    static String summary(SeparationAnswer answer) {
        return answer.separation() + " " + answer.separatedRows() + ": "
                + answer.coefficients().stream()
                        .map(each -> each.estimate().toString())
                        .collect(Collectors.joining(" "));
    }

    static String certificate(SeparationAnswer answer) {
        return SeparationCertificate.text(new SeparationCertificate.Source("file", "test", List.of()), answer)
                .orElseThrow();
    }
}
