package shatter.report.picture;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import shatter.Lists;
import shatter.Text;
import shatter.check.Reading;
import shatter.input.PointSet;
import shatter.model.PolynomialThreshold;
import shatter.number.Rational;

/** A polynomial's weights written out with the user's own column names, as in {@code dose - 3}. */
final class Formula {
    static final int MAX_TERMS = 40;

    private static final int MAX_NAMES = 12;

    private Formula() {}

    /** One per coordinate. A column known by its number n is xn, and a name that could be misread is quoted. */
    static List<String> variables(PointSet set) {
        List<String> columns = set.provenance().columns();
        return IntStream.range(0, set.points().dimension())
                .mapToObj(j -> columns.isEmpty() ? String.valueOf(j + 1) : columns.get(j))
                .map(name -> name.matches("[0-9]{1,9}")
                        ? columns.contains("x" + name) ? "(column " + name + ")" : "x" + name
                        : name.matches("[\\p{L}_][\\p{L}\\p{N}_.]{0,59}(\\[[0-9]+])?") ? name : Text.quote(name))
                .toList();
    }

    /** Says which column each coordinate is, where the parameters go by position. Nothing if there were no columns. */
    static Optional<String> legend(PointSet set, IntFunction<String> prefix) {
        List<String> names = variables(set);
        return set.provenance().columns().isEmpty()
                ? Optional.empty()
                : Optional.of("coordinates: "
                        + IntStream.range(0, Math.min(MAX_NAMES, names.size()))
                                .mapToObj(j -> prefix.apply(j) + names.get(j))
                                .collect(Collectors.joining(", "))
                        + (names.size() > MAX_NAMES ? " and " + (names.size() - MAX_NAMES) + " more" : ""));
    }

    /** Terms of weight 0 are left out, and the constant comes last. */
    static String of(PolynomialThreshold polynomial, List<Rational> weights, List<String> variables) {
        List<String> monomials = monomials(polynomial, variables);
        int first = polynomial.bias() ? 1 : 0;
        List<Integer> terms =
                Lists.where(weights.size(), j -> j >= first && weights.get(j).signum() != 0);
        StringBuilder text = new StringBuilder();
        terms.stream().limit(MAX_TERMS).forEach(j -> append(text, weights.get(j), monomials.get(j)));
        if (terms.size() > MAX_TERMS) {
            text.append(" + (")
                    .append(Text.count(terms.size() - MAX_TERMS, "more term"))
                    .append(')');
        }
        if (polynomial.bias() && weights.get(0).signum() != 0) {
            append(text, weights.get(0), "");
        }
        return text.toString();
    }

    private static void append(StringBuilder text, Rational weight, String monomial) {
        text.append(weight.signum() < 0 ? text.isEmpty() ? "-" : " - " : text.isEmpty() ? "" : " + ");
        String size = weight.abs().equals(Rational.ONE) && !monomial.isEmpty()
                ? ""
                : Reading.describe(weight.abs()).replace("about ", "~");
        text.append((size + " " + monomial).strip());
    }

    /** In the order of the weights: by degree, and then lexicographically. */
    private static List<String> monomials(PolynomialThreshold polynomial, List<String> variables) {
        record Monomial(String before, int variable, int power) {
            String text(List<String> names) {
                return power == 0 ? "" : before + names.get(variable) + (power > 1 ? "^" + power : "");
            }
        }
        List<String> all = new ArrayList<>(polynomial.bias() ? List.of("") : List.of());
        List<Monomial> level = List.of(new Monomial("", 0, 0));
        for (int degree = 0; degree < polynomial.degree(); degree++) {
            level = level.stream()
                    .flatMap(lower -> IntStream.range(lower.variable(), variables.size())
                            .mapToObj(j -> j == lower.variable() || lower.power() == 0
                                    ? new Monomial(lower.before(), j, lower.power() + 1)
                                    : new Monomial(lower.text(variables) + "*", j, 1)))
                    .toList();
            level.forEach(monomial -> all.add(monomial.text(variables)));
        }
        return all;
    }
}
