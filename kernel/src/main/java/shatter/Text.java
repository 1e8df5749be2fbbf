package shatter;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/** Wording shared by messages. */
public final class Text {
    private static final int QUOTED_LENGTH = 60;
    private static final int NEAR_BITS = 30;

    private Text() {}

    /** A user's text in quotes, shortened, and safe to print. */
    public static String quote(String text) {
        return "'" + printable(shorten(text, QUOTED_LENGTH)) + "'";
    }

    public static String shorten(String text, int length) {
        return text.length() <= length ? text : text.substring(0, length - 3) + "...";
    }

    /** Spells out control characters, so that text from a file cannot steer a terminal. */
    public static String printable(String text) {
        StringBuilder result = new StringBuilder();
        text.codePoints().forEach(c -> {
            if (Character.isISOControl(c)) {
                result.append(c == '\n' ? "\\n" : c == '\t' ? "\\t" : String.format("\\x%02x", c));
            } else {
                result.appendCodePoint(c);
            }
        });
        return result.toString();
    }

    public static String count(long number, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
    }

    /** With thousands separators while that stays readable, then by a power of two that is near, or in scientific form. */
    public static String number(BigInteger value) {
        if (value.bitLength() <= 70) {
            return String.format(Locale.ROOT, "%,d", value);
        }
        int twos = value.bitLength() - (value.testBit(value.bitLength() - 2) ? 0 : 1);
        BigInteger rest = value.subtract(BigInteger.ONE.shiftLeft(twos));
        if (rest.bitLength() > NEAR_BITS) {
            return String.format(Locale.ROOT, "%.4e", new BigDecimal(value));
        }
        return "2^" + twos + (rest.signum() == 0 ? "" : (rest.signum() > 0 ? " + " : " - ") + number(rest.abs()));
    }

    /** The end of a message about an unknown name: the nearest known one, or else all of them. */
    public static String suggest(String name, Collection<String> known) {
        return known.stream()
                .min(Comparator.comparingInt(other -> slips(name, other)))
                .filter(nearest -> isNear(name, nearest))
                .map(nearest -> "Did you mean " + quote(nearest) + "?")
                .orElse("Known: " + printable(shorten(String.join(", ", known), 600)) + ".");
    }

    public static boolean isNear(String name, String known) {
        int length = Math.min(name.length(), QUOTED_LENGTH);
        return slips(name, known) <= (length > 2 ? (length + 2) / 3 : 0);
    }

    /** How many letters must be added, dropped or changed, whatever their case. Swapped letters count as one slip. */
    public static int slips(String name, String known) {
        String from = shorten(name, QUOTED_LENGTH).toLowerCase(Locale.ROOT);
        String to = known.toLowerCase(Locale.ROOT);
        if (Arrays.equals(from.chars().sorted().toArray(), to.chars().sorted().toArray())) {
            return from.equals(to) ? 0 : 1;
        }
        int[] row = IntStream.rangeClosed(0, to.length()).toArray();
        for (int i = 1; i <= from.length(); i++) {
            int diagonal = row[0]++;
            for (int j = 1; j <= to.length(); j++) {
                int replaced = diagonal + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
            }
        }
        return row[to.length()];
    }

    /** A name with its parameters, as they are typed. */
    public static String title(String name, Map<String, String> parameters) {
        StringBuilder title = new StringBuilder(name);
        parameters.forEach(
                (key, value) -> title.append(' ').append(key).append('=').append(value));
        return title.toString();
    }

    /** What the innermost cause of a failure says, on one line. */
    public static String rootCause(Throwable failure) {
        Throwable cause = failure;
        for (int depth = 0; cause.getCause() != null && depth < 20; depth++) {
            cause = cause.getCause();
        }
        String message = cause.getMessage() == null
                ? ""
                : cause.getMessage().strip().lines().findFirst().orElse("");
        // Some exceptions give only a path or a host, and leave the cause to their name.
        return printable(shorten(
                message.contains(" ") ? message : (cause.getClass().getSimpleName() + " " + message).strip(), 400));
    }
}
