package shatter.input.sheet;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import shatter.InputException;
import shatter.Text;
import shatter.number.Rational;

/** Reads the numbers that people and spreadsheets write. A decimal means that decimal exactly. */
public final class Cells {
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
    public static String clean(String cell) {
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

    public static boolean isMissing(String cell) {
        return cell.length() < 5 && MISSING.contains(cell.toLowerCase(Locale.ROOT));
    }

    /** Whether it is True or False, in any case. */
    public static boolean isTruth(String cell) {
        return cell.equalsIgnoreCase("true") || cell.equalsIgnoreCase("false");
    }

    /** 1 for True and 0 for False. */
    public static Rational truth(String cell) {
        return cell.equalsIgnoreCase("true") ? Rational.ONE : Rational.ZERO;
    }

    /** Whether the cells are all different and half of them are words, so that a number among them is a name too. */
    public static boolean areNames(List<String> cells) {
        long words = cells.stream()
                .filter(cell -> !isMissing(cell) && !isTruth(cell))
                .filter(cell ->
                        Character.isLetter(cell.charAt(0)) || cell.chars().noneMatch(Character::isDigit))
                .count();
        return words > 1
                && 2 * words >= cells.size()
                && cells.stream().distinct().count() == cells.size();
    }

    public static boolean isNumber(String cell) {
        return isNumber(cell, '.') || isNumber(cell, ',');
    }

    public static boolean isNumber(String cell, char mark) {
        return (mark == '.' && isPlain(cell))
                || (mark == '.' ? WITH_POINT : WITH_COMMA).matcher(cell).matches()
                || EXACT.matcher(cell).matches();
    }

    /** Whether it is like -1.5 or 15e-07, with an exponent well within the limit. Nearly every cell of a large file is. */
    public static boolean isPlain(String cell) {
        int start = afterSign(cell, 0);
        int end = afterDigits(cell, start);
        if (end == start || cell.length() > MAX_DIGITS) {
            return false;
        }
        if (cell.startsWith(".", end)) {
            end = afterDigits(cell, end + 1);
        }
        if (cell.startsWith("e", end) || cell.startsWith("E", end)) {
            start = afterSign(cell, end + 1);
            end = afterDigits(cell, start);
            return end == cell.length() && end > start && end - start <= 3;
        }
        return end == cell.length();
    }

    private static int afterSign(String cell, int at) {
        return cell.startsWith("-", at) || cell.startsWith("+", at) ? at + 1 : at;
    }

    private static int afterDigits(String cell, int from) {
        int at = from;
        while (at < cell.length() && cell.charAt(at) >= '0' && cell.charAt(at) <= '9') {
            at++;
        }
        return at;
    }

    public static Rational parse(String cell, char mark) {
        if (cell.length() > MAX_DIGITS) {
            throw new InputException("%s has more than %,d digits, which is the limit", Text.quote(cell), MAX_DIGITS);
        }
        if (mark == '.' && isPlain(cell)) {
            return Rational.from(new BigDecimal(cell));
        }
        if (EXACT.matcher(cell).matches()) {
            return Rational.parse(cell.replace("+", ""));
        }
        Matcher form = (mark == '.' ? WITH_POINT : WITH_COMMA).matcher(cell);
        if (!form.matches()) {
            String sign = isNumber(clean(cell.replaceFirst("[%\\p{Sc}]", "")))
                    ? "; save it without the currency or percent sign"
                    : "";
            String why = isNumber(cell) ? " with the decimal mark '" + mark + "'" : sign;
            throw new InputException("%s is not a number%s", Text.quote(cell), why);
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
