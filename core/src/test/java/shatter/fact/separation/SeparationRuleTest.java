package shatter.fact.separation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import shatter.Lists;
import shatter.check.FalseClaim;
import shatter.fact.separation.Design.Variable;
import shatter.number.Rational;

/** A true proof for each verdict, and a forgery of one for each guard. */
class SeparationRuleTest {
    /** A table and a proof about it. Sums are written as "0:-20 1:1", and lists have semicolons. */
    private static final class Case {
        final List<Variable> variables;
        String table;
        String aliases = "";
        String direction = "";
        boolean borderline;
        String free = "";
        String rows = "";
        String overlap = "";
        Map<Integer, String> forced = Map.of();
        String others = "";

        Case(String table, Variable... variables) {
            this.table = table;
            this.variables = List.of(variables);
        }

        Case with(Consumer<Case> change) {
            change.accept(this);
            return this;
        }

        /** The numbers, the levels, and the label. */
        Observation row(String text) {
            List<String> cells = List.of(text.split(" ", -1));
            int numbers = Lists.where(variables.size(), k -> !variables.get(k).isFactor())
                    .size();
            return Observation.of(
                    text.endsWith("1"),
                    Lists.map(cells.subList(0, numbers), Rational::parse),
                    cells.subList(numbers, variables.size()));
        }

        /** Each row goes into a tally of its own. */
        String verdict() {
            Map<Integer, Sum> multipliers = new HashMap<>();
            forced.forEach((column, text) -> multipliers.put(column, sum(text)));
            SeparationRule rule = new SeparationRule(
                    new Design(variables),
                    new SeparationProof(
                            list(aliases, SeparationRuleTest::sum),
                            sum(direction),
                            borderline,
                            list(free, SeparationRuleTest::sum),
                            list(rows, this::row),
                            sum(overlap),
                            multipliers,
                            list(others, SeparationRuleTest::sum)));
            SeparationRule.Tally whole = new SeparationRule.Tally();
            Design.SignedRow signed = rule.design().row();
            for (Observation row : list(table, this::row)) {
                SeparationRule.Tally part = new SeparationRule.Tally();
                var unused = rule.check(signed.load(row), part);
                whole.add(part);
            }
            Separation found = rule.conclude(whole);
            return found.kind() + " " + found.separated() + " of "
                    + whole.digest().rows() + " " + found.estimates();
        }

        void fails(String why) {
            assertThatThrownBy(this::verdict).isInstanceOf(FalseClaim.class).hasMessageContaining(why);
        }
    }

    private static <T> List<T> list(String text, Function<String, T> item) {
        return text.isEmpty() ? List.of() : Lists.map(List.of(text.split("; ", -1)), item);
    }

    private static Sum sum(String text) {
        SortedMap<Integer, BigInteger> terms = new TreeMap<>();
        Pattern.compile("(\\S+):(\\S+)")
                .matcher(text)
                .results()
                .forEach(term -> terms.put(Integer.valueOf(term.group(1)), new BigInteger(term.group(2))));
        return new Sum(terms);
    }

    private static Variable number(double radius) {
        return new Variable("x", List.of(), radius);
    }

    /** Both labels meet at the dose 20, and the second column is twice the first. */
    private static Case doses() {
        return new Case("10 20 0; 20 40 0; 20 40 1; 25 50 1; 30 60 1", number(0), number(0)).with(c -> {
            c.aliases = "1:-2 2:1";
            c.direction = c.free = "0:-20 1:1";
            c.rows = "20 40 0; 20 40 1; 25 50 1";
            c.overlap = "0:1 1:1";
            c.forced = Map.of(0, "2:1", 1, "2:3");
        });
    }

    private static Case triangle() {
        return new Case("0 0 0; 2 0 1; 2 1 1", number(0), number(0)).with(c -> {
            c.direction = "0:-2 1:2 2:1";
            c.free = "0:1; 1:1; 2:1";
            c.rows = "0 0 0; 2 0 1";
            c.forced = Map.of(0, "0:1", 1, "0:1 1:1");
            c.others = "0:-4 1:4 2:-1";
        });
    }

    private static Case overlap(double radius) {
        return new Case("0 0; 1 1; 2 0; 5 1", number(radius)).with(c -> {
            c.rows = "0 0; 1 1; 2 0";
            c.overlap = "0:1 1:2 2:1";
        });
    }

    private static Case blurred() {
        return new Case("0 0; 0.95 1; 1.05 0; 2 1", number(0.0625)).with(c -> {
            c.direction = "0:-1 1:1";
            c.borderline = true;
        });
    }

    /** The third column is the sum of the others, but for rounding. */
    private static Case totals() {
        return new Case("1 0 1.001 1; 0 1 1 0; 2 0 2 1", number(0), number(0), number(0.01)).with(c -> {
            c.aliases = "1:-1 2:-1 3:1";
            c.direction = "1:1 2:-1";
            c.free = "0:1; 1:1; 2:1";
            c.rows = "1 0 1.001 1; 0 1 1 0";
        });
    }

    private static Case clinics() {
        return new Case(
                        "west 0; east 0; east 1; north 1; north 0",
                        new Variable("clinic", List.of("east", "north", "west"), 0))
                .with(c -> {
                    c.direction = "2:-1";
                    c.free = "2:1";
                    c.rows = c.table;
                    c.overlap = "1:1 2:1 3:1 4:1";
                    c.forced = Map.of(2, "0:1");
                });
    }

    @Test
    void trueProofsGiveTheirVerdicts() {
        assertThat(doses().verdict()).isEqualTo("quasi-complete 3 of 5 [-inf, +inf, aliased]");
        assertThat(triangle().verdict()).isEqualTo("complete 3 of 3 [-inf, +inf, either]");
        assertThat(overlap(0.01).verdict()).isEqualTo("none 0 of 4 [finite, finite]");
        assertThat(blurred().verdict()).isEqualTo("borderline 2 of 4 [unknown, unknown]");
        assertThat(totals().verdict()).isEqualTo("complete 3 of 3 [either, infinite, infinite, aliased]");
        assertThat(clinics().verdict()).isEqualTo("quasi-complete 1 of 5 [finite, finite, -inf]");
        assertThat(blurred().with(c -> c.table = "0.95 1; 1.05 0").verdict()).startsWith("borderline 0 of 2");
    }

    @Test
    void whatIsNotProvedIsNotClaimed() {
        assertThat(triangle().with(c -> c.others = "").verdict()).endsWith("[-inf, +inf, infinite]");
        assertThat(totals().with(c -> c.rows = "1 0 1.001 1; 2 0 2 1; 0 1 1 0").verdict())
                .endsWith("[unknown, unknown, unknown, unknown]");
        Case borderline = new Case("1 1 0; 1 1 1; 2 2 1", number(0.01), number(0.01)).with(c -> {
            c.aliases = "1:-1 2:1";
            c.direction = "0:-1 1:1";
            c.borderline = true;
        });
        assertThat(borderline.verdict()).endsWith("[unknown, unknown, unknown]");
        assertThat(borderline.with(c -> c.rows = "2 2 1").verdict()).endsWith("[unknown, unknown, aliased]");
    }

    @Test
    void theSumsMustBeWellFormed() {
        doses().with(c -> c.direction = "3:1").fails("a column that the table lacks");
        doses().with(c -> c.others = "-1:1").fails("a column that the table lacks");
        doses().with(c -> c.free = "3:1").fails("a column that the table lacks");
        doses().with(c -> c.aliases = "3:1").fails("a column that the table lacks");
        doses().with(c -> c.direction = "0:-40 2:1").fails("weight to an aliased column");
        doses().with(c -> c.aliases = "1:0").fails("is empty");
        doses().with(c -> c.aliases = "1:-2 2:1; 2:1").fails("the last column of another");
        triangle().with(c -> c.free = "0:1; 0:1 1:1; 2:1").fails("the last column of another");
        doses().with(c -> c.direction = "0:-21 1:1").fails("no combination of the free sums");
        doses().with(c -> c.others = "0:-21 1:1").fails("no combination of the free sums");
    }

    @Test
    void theOverlapMustBeShown() {
        doses().with(c -> c.overlap = "0:1 2:1").fails("not 0 on the free sums");
        doses().with(c -> c.overlap = "0:1 3:1").fails("has no row");
        doses().with(c -> c.overlap = "0:-1 1:-1").fails("is negative");
        doses().with(c -> c.overlap = "0:1").fails("do not show that the others overlap");
        doses().with(c -> c.overlap = "").fails("do not show that the others overlap");
        overlap(0.5).fails("do not show that the others overlap");
        overlap(0).with(c -> c.table = "0 0; 1 1; 2 1").fails("a row that the table lacks");
        overlap(0).with(c -> c.table = "0 0; 1 1; 2.00000000000000000000001 0").fails("a row that the table lacks");
        clinics().with(c -> c.table = "west 0; east 0; east 1; north 1").fails("a row that the table lacks");
        totals().with(c -> {
                    c.table = c.rows = "0 0 0 0; 0 0 0 1; 1 0 1 1";
                    c.direction = "1:1";
                    c.free = "1:1; 2:1";
                    c.overlap = "0:1 1:1";
                })
                .fails("columns that are dependent");
    }

    @Test
    void everyRowMustFit() {
        doses().with(c -> c.table += "; 30 61 1").fails("does not hold for 1 row");
        doses().with(c -> c.table += "; 30 59 1").fails("does not hold for 1 row");
        doses().with(c -> c.table += "; 21 42 0; 19 38 1").fails("does not hold for 2 rows");
        triangle().with(c -> c.table += "; 1 0 1").fails("does not hold for 1 row");
        triangle().with(c -> c.table += "; 2 4 1").fails("does not hold for 1 row");
        totals().with(c -> c.table += "; 2 0 2.02 1; 2 0 1.98 1").fails("does not hold for 2 rows");
        clinics().with(c -> c.table += "; south 0").fails("a level that was not there");
        blurred().with(c -> c.table += "; 0.9 1").fails("does not hold for 1 row");
        blurred()
                .with(c -> {
                    c.borderline = false;
                    c.table = "0 0; 1.05 1";
                    c.free = "0:1; 1:1";
                })
                .fails("does not hold for 1 row");
    }

    @Test
    void theVerdictMustFollow() {
        doses().with(c -> c.forced = Map.of(1, "0:1")).fails("do not force the sign");
        doses().with(c -> c.forced = Map.of(1, "2:-1")).fails("is negative");
        triangle().with(c -> c.forced = Map.of(1, "1:1")).fails("do not force the sign");
        clinics()
                .with(c -> {
                    c.table = c.rows = "east 0; east 1; north 1; north 0";
                    c.overlap = "0:1 1:1 2:1 3:1";
                    c.forced = Map.of();
                })
                .fails("separates no row");
        blurred().with(c -> c.table = "").fails("separates no row");
        blurred().with(c -> c.table = "0 0; 2 1").fails("no row is within rounding");
        blurred().with(c -> c.direction = "0:1").fails("no rounded column");
    }

    @Test
    void rowsAreEqualOnlyInAllTheirValues() {
        Case table = new Case("", number(0), new Variable("f", List.of("a", "b"), 0));
        List<String> texts = List.of("1 a 0", "1 a 1", "1 b 0", "2 a 0", "1.00000000000000000000001 a 0");
        for (String one : texts) {
            assertThat(texts)
                    .filteredOn(other -> table.row(other).equals(table.row(one)))
                    .containsExactly(one);
        }
        assertThat(texts).extracting(text -> table.row(text).hash()).doesNotHaveDuplicates();
    }
}
