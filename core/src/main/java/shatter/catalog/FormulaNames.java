package shatter.catalog;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import shatter.Text;

/**
 * Tells a formula's inputs from its parameters. Every unknown name would be a parameter, and a slip would then change the class, so a
 * name that is plainly one is refused.
 *
 * @param columns the names of the coordinates, if they have any
 * @param unread other columns of the source
 */
public record FormulaNames(List<String> columns, List<String> unread) {
    public static final FormulaNames NONE = new FormulaNames(List.of(), List.of());

    private static final Pattern INPUT = Pattern.compile("x[1-9][0-9]{0,8}");

    static boolean isInput(String name) {
        return INPUT.matcher(name).matches();
    }

    /** The tokens with x1, x2 and so on for the names of columns. */
    List<FormulaToken> numbered(List<FormulaToken> tokens) {
        Optional<FormulaToken> named = tokens.stream()
                .filter(token -> token.kind() == FormulaToken.Kind.NAME && columns.contains(token.text()))
                .filter(token -> !isInput(token.text()) && !FormulaParser.isWord(token.text()))
                .findFirst();
        // With columns a and b, a*x1 + b would have no parameter.
        if (named.isPresent()
                && tokens.stream()
                        .anyMatch(token ->
                                token.is("inputs") || (isInput(token.text()) && !columns.contains(token.text())))) {
            throw named.get()
                    .fault(
                            "%s is a column, but the formula also takes inputs by position. Rename it if it is a parameter, or put it between backquotes.",
                            named.get().shown());
        }
        return tokens.stream().map(this::numbered).toList();
    }

    private FormulaToken numbered(FormulaToken token) {
        boolean quoted = token.kind() == FormulaToken.Kind.QUOTED;
        if (!quoted && (token.kind() != FormulaToken.Kind.NAME || FormulaParser.isWord(token.text()))) {
            return token;
        }
        int column = columns.indexOf(token.text());
        if (column < 0 && quoted) {
            throw token.fault(
                    "no input is named %s. %s",
                    token.shown(),
                    columns.isEmpty() ? "Here they are x1, x2 and so on." : Text.suggest(token.text(), columns));
        }
        if (column != columns.lastIndexOf(token.text())) {
            throw token.fault("two columns are named %s. Write x1, x2 and so on.", token.shown());
        }
        String position = "x" + (column + 1);
        if (column >= 0 && !quoted && isInput(token.text()) && !token.is(position)) {
            throw token.fault(
                    "%s is a position, but also the name of input %d. Put the columns' names between backquotes.",
                    token.shown(), column + 1);
        }
        return column < 0 ? token : token.renamed(position);
    }

    private static boolean isTerse(String name) {
        return name.matches(".|[A-Za-z][0-9]+");
    }

    /** Throws if a parameter is one slip from a defined name. Names such as b2 beside h2, and wh2 or w_out, are so on purpose. */
    static void requireApart(FormulaToken parameter, String defined) {
        String name = parameter.text();
        if (defined.length() > 2 && !isTerse(name) && !name.endsWith(defined) && Text.slips(name, defined) <= 1) {
            throw parameter.fault(
                    "%s is not defined. Did you mean %s? If it is a parameter, rename it.",
                    parameter.shown(), Text.quote(defined));
        }
    }

    /** Throws if a name that is no input cannot be meant for a parameter. */
    void requireParameter(FormulaToken token) {
        String name = token.text();
        if (unread.contains(name)) {
            throw token.fault(
                    "the column %s is not among the coordinates. If it is a parameter, rename it.", token.shown());
        }

        // Names such as w12 and w_age are near a column's on purpose.
        for (String column : columns) {
            boolean near = Text.isNear(name, column) && !name.endsWith("_" + column) && !name.startsWith(column + "_");
            if (isTerse(name) ? name.length() > 1 && name.equalsIgnoreCase(column) : near) {
                throw token.fault(
                        "%s is no column. Did you mean %s? If it is a parameter, rename it.",
                        token.shown(), Text.quote(column));
            }
        }
        if (name.matches("[xX]_?[0-9]*")) {
            throw token.fault(
                    "%s is no input. They are x1, x2 and so on, and a parameter needs another name.", token.shown());
        }
        if (name.matches(".*[^_]x[0-9]+") && !name.matches("(max|idx)[0-9]+")) {
            throw token.fault(
                    "%s would be one parameter. Did you mean %s?",
                    token.shown(), Text.quote(name.replaceFirst("x[0-9]+$", "*$0")));
        }
        if (name.toLowerCase(Locale.ROOT).equals("pi")) {
            throw token.fault(
                    "pi is no exact constant. Write a fraction such as 355/113, or rename it if it is a parameter.");
        }
    }
}
