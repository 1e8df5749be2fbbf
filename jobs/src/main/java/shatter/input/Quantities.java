package shatter.input;

import java.util.Currency;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import shatter.Lists;
import shatter.input.sheet.Cells;

/** Numbers with something around them, as in $4 or 12 kg. They would be coordinates, so they are never left out as words. */
final class Quantities {
    private static final Pattern DATE_OR_TIME = Pattern.compile(
            "(?i)(?:[0-9]{1,4}([-/.])[0-9]{1,2}\\1[0-9]{1,4}|[0-9]{4}-(?:[0-9]{2}|[QW][0-9]{1,2})|[0-9]{1,2}:[0-9]{2}"
                    + "|[0-9]{1,2}[-. /]{0,2}(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[-. /,]{0,2}[0-9]{2,4})"
                    + "(?:[ T:,].*)?");
    /** A digit before any letter, perhaps inside a call such as tensor(0.5) or after a currency sign such as R$. */
    private static final Pattern LEADING_NUMBER =
            Pattern.compile("(?:[A-Za-z][\\w.]*+\\(|[A-Z]{1,2}\\p{Sc}|b')?[^\\p{L}\\p{Nd}]*+\\p{Nd}");
    /** A range or a rank, as in (18,30], <5ft, 18-30, 60+ or 2nd. */
    private static final Pattern BAND = Pattern.compile(
            "(?s)[(\\[][^,;]+[,;][^,;]+[)\\]]|[<>\u2264\u2265].*|.*[0-9]\\p{L}* ?(?:[-\u2013]|to) ?\\p{Sc}?[0-9].*"
                    + "|.*[0-9]\\p{L}*\\+.*|[0-9]+(?:st|nd|rd|th)\\b.*");

    private static final Pattern FRACTION = Pattern.compile("[0-9][.,][0-9]");
    private static final Pattern INFINITY = Pattern.compile("(?i)[+-]?(inf|infinity)");
    private static final Pattern HASH = Pattern.compile("(?i)[0-9a-f]{8}[0-9a-f-]*+|#[0-9a-f]++");

    private Quantities() {}

    /**
     * One of them, if most cells of a column of text are such.
     *
     * @param repeats whether the column has repeated levels, so that ranges in it are the levels of a factor
     */
    static Optional<String> in(List<String> column, boolean repeats) {
        List<String> cells = Lists.filter(column, cell -> !Cells.isMissing(cell));
        Set<String> currencies = Currency.getAvailableCurrencies().stream()
                .map(currency -> currency.getCurrencyCode() + " ")
                .collect(Collectors.toSet());
        List<String> quantities = Lists.filter(
                cells,
                cell -> isQuantity(cell, currencies)
                        && !(repeats
                                && cell.length() < 100
                                && BAND.matcher(cell).matches()));
        return 2 * quantities.size() > cells.size() ? Optional.of(quantities.get(0)) : Optional.empty();
    }

    private static boolean isQuantity(String cell, Set<String> currencies) {
        return !DATE_OR_TIME.matcher(cell).matches()
                && !HASH.matcher(cell).matches()
                && (LEADING_NUMBER.matcher(cell).lookingAt()
                        || FRACTION.matcher(cell).find()
                        || INFINITY.matcher(cell).matches()
                        || (cell.length() > 4
                                && currencies.contains(cell.substring(0, 4))
                                && Character.isDigit(cell.charAt(4))));
    }
}
