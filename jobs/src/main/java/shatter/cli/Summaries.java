package shatter.cli;

import java.io.PrintWriter;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import shatter.Text;
import shatter.check.Outcome;
import shatter.store.Account;
import shatter.store.Row;

/** Prints instances: their summary rows as JSON, or a table with notes on what needs them. */
final class Summaries {
    private Summaries() {}

    static void print(PrintWriter out, List<Account> accounts, boolean json) {
        if (json) {
            accounts.forEach(account -> out.println(account.summary().json()));
            return;
        }
        List<Outcome> shown = Arrays.stream(Outcome.values())
                .filter(outcome -> outcome == Outcome.REALIZED
                        || accounts.stream()
                                .anyMatch(
                                        account -> account.counts().get(outcome).signum() > 0))
                .toList();
        TextTable table = new TextTable(Stream.of(
                        Stream.of("instance", "points", "weights", "labelings"),
                        shown.stream().map(Outcome::toString),
                        Stream.of("verdict"))
                .flatMap(Function.identity())
                .toList());
        for (Account account : accounts) {
            List<Object> cells = new ArrayList<>(List.of(
                    account.title(),
                    account.instance().number("points"),
                    account.instance().number("weights"),
                    account.extent().labelings()));
            shown.forEach(outcome -> cells.add(account.counts().get(outcome)));
            cells.add(account.verdict()
                    + (account.instance().flag("expected_to_fail") ? " (expected to fail)" : "")
                    + (account.counts().unchecked().signum() > 0 ? " (evidence: solver)" : ""));
            table.add(cells.toArray());
        }
        table.print(out);
        List<String> notes = accounts.stream()
                .flatMap(account -> notes(account).stream()
                        .map(note -> accounts.size() == 1 ? note : account.title() + ": " + note))
                .toList();
        if (!notes.isEmpty()) {
            out.println();
            notes.forEach(out::println);
        }
    }

    private static List<String> notes(Account account) {
        List<String> notes = new ArrayList<>();
        Row summary = account.summary();
        boolean rejected = account.counts().rejected().signum() > 0;
        account.failure()
                .ifPresent(failure -> notes.add("labeling " + failure.labeling()
                        + (rejected ? " is rejected: " : " is undecided: ") + failure.reason() + "."));
        if (account.counts().unchecked().signum() > 0) {
            notes.add(Text.number(account.counts().unchecked())
                    + " of the impossible labelings rest on a solver's word, which the checker cannot confirm.");
        }
        if (summary.has("success_low") && summary.text("kind").equals("class")) {
            notes.add("a sample, not a proof. With 95% confidence, between " + percent(summary, "success_low") + " and "
                    + percent(summary, "success_high") + " of all 2^" + summary.number("points")
                    + " labelings are realizable.");
        } else if (summary.has("success_low")) {
            notes.add("a sample, not a proof. With 95% confidence, at most " + percent(summary, "failing_share_at_most")
                    + " of all 2^" + summary.number("points") + " labelings fail.");
        }
        return notes;
    }

    /** Rounded outward, so that it is still a bound. */
    private static String percent(Row summary, String column) {
        MathContext digits = new MathContext(3, column.endsWith("low") ? RoundingMode.FLOOR : RoundingMode.CEILING);
        return BigDecimal.valueOf(summary.get(column, Double.class))
                        .movePointRight(2)
                        .round(digits)
                        .stripTrailingZeros()
                        .toPlainString()
                + "%";
    }
}
