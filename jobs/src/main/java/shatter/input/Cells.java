package shatter.input;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import shatter.InputException;
import shatter.Text;
import shatter.number.Rational;

/** Reads the numbers that people and spreadsheets write. A decimal means that decimal exactly. */
final class Cells {
    static final int MAX_DIGITS = 1000;
    static final int MAX_EXPONENT = 1000;

    private static final Set<String> MISSING =
            Set.of("", "na", "n/a", "#n/a", "nan", "null", "none", "nil", "-", "--", "?", ".", "<na>", "\\n");
    private static final Pattern EXACT = Pattern.compile("[+-]?[0-9]++(/[0-9]++(\\*2\\^-?[0-9]++)?|\\*2\\^-?[0-9]++)");
    private static final Pattern WITH_POINT = decimal("\\.", ",");
    private static final Pattern WITH_COMMA = decimal(",", "\\.");

    private Cells() {}

    private static Pattern decimal(String mark, String group) {
        return Pattern.compile("([+-]?(?:(?:[1-9][0-9]{0,2}(?:[" + group + "' \u00a0\u202f][0-9]{3}){1,12}|[0-9]++)(?:"
                + mark + "[0-9]*+)?|" + mark + "[0-9]++))(?:[eE]([+-]?[0-9]++))?");
    }

    /** Without padding, and with a plain minus sign. */
    static String clean(String cell) {
        int from = 0;
        int to = cell.length();
        while (from < to && isPadding(cell.charAt(from))) {
            from++;
        }
        while (to > from && isPadding(cell.charAt(to - 1))) {
            to--;
        }
        return cell.substring(from, to).replace('\u2212', '-');
    }

    private static boolean isPadding(char c) {
        return Character.isWhitespace(c) || Character.isSpaceChar(c) || c == '\u200b' || c == '\ufeff';
    }

    static boolean isMissing(String cell) {
        return cell.length() < 5 && MISSING.contains(cell.toLowerCase(Locale.ROOT));
    }

    static boolean hasUnitSign(String cell) {
        return !isNumber(cell) && isNumber(clean(cell.replaceFirst("[%\\p{Sc}]", "")));
    }

    static boolean isNumber(String cell) {
        return isNumber(cell, '.') || isNumber(cell, ',');
    }

    static boolean isNumber(String cell, char mark) {
        return (mark == '.' ? WITH_POINT : WITH_COMMA).matcher(cell).matches()
                || EXACT.matcher(cell).matches();
    }

    static Rational parse(String cell, char mark) {
        if (cell.length() > MAX_DIGITS) {
            throw new InputException("%s has more than %,d digits, which is the limit", Text.quote(cell), MAX_DIGITS);
        }
        if (EXACT.matcher(cell).matches()) {
            return Rational.parse(cell.replace("+", ""));
        }
        Matcher form = (mark == '.' ? WITH_POINT : WITH_COMMA).matcher(cell);
        if (!form.matches()) {
            throw new InputException(
                    "%s is not a number%s",
                    Text.quote(cell),
                    isNumber(cell)
                            ? " with the decimal mark '" + mark + "'"
                            : hasUnitSign(cell) ? "; save it without the currency or percent sign" : "");
        }
        BigInteger exponent = new BigInteger(form.group(2) == null ? "0" : form.group(2));
        if (exponent.abs().compareTo(BigInteger.valueOf(MAX_EXPONENT)) > 0) {
            throw new InputException("%s has an exponent past %,d, which is the limit", Text.quote(cell), MAX_EXPONENT);
        }
        StringBuilder plain = new StringBuilder();
        form.group(1)
                .chars()
                .filter(c -> c == mark || c == '-' || (c >= '0' && c <= '9'))
                .forEach(c -> plain.append(c == mark ? '.' : (char) c));
        return Rational.from(new BigDecimal(plain.toString()).scaleByPowerOfTen(exponent.intValue()));
    }
}
