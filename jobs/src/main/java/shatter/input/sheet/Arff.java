package shatter.input.sheet;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import shatter.InputException;
import shatter.Lists;
import shatter.Text;

/** Weka's ARFF, with dense or sparse rows. */
public final class Arff {
    private static final Pattern TOKEN = Pattern.compile(
            "'[^'\\\\]*+(?:\\\\.[^'\\\\]*+)*+'|\"[^\"\\\\]*+(?:\\\\.[^\"\\\\]*+)*+\"|[{}%'\"]|[^\\s,{}%]++");
    private static final Pattern ESCAPE = Pattern.compile("\\\\(.)");

    /** @param omitted what a sparse row means by leaving it out: 0, or the first of its nominal values */
    private record Attribute(String name, Column.Type type, String omitted) {
        /** Strings are no numbers even if they look so. Those that repeat are levels. */
        Column.Type of(List<String> cells) {
            if (type != Column.Type.TEXT) {
                return type;
            }
            return Set.copyOf(cells).size() < cells.size() ? Column.Type.FACTOR : Column.Type.OTHER;
        }
    }

    private Arff() {}

    public static boolean holds(String text) {
        return text.lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty() && !line.startsWith("%"))
                .findFirst()
                .filter(line -> line.matches("(?i)@(relation|attribute)\\b.*"))
                .isPresent();
    }

    public static Sheet read(String text) {
        List<Attribute> attributes = new ArrayList<>();
        List<Line> rows = new ArrayList<>();
        boolean inData = false;
        Iterator<String> lines = text.lines().iterator();
        for (long number = 1; lines.hasNext(); number++) {
            Sheet.Place place = Sheet.Place.line(number, "");
            List<String> tokens = tokens(place, lines.next());
            if (tokens.isEmpty()) {
                continue;
            }
            if (inData) {
                Sheet.requireSize(rows.size() + 1L, attributes.size(), (rows.size() + 1L) * attributes.size());
                rows.add(new Line(place, cells(place, tokens, attributes)));
            } else if (tokens.get(0).equalsIgnoreCase("@attribute")) {
                attributes.add(attribute(place, tokens));
            } else if (tokens.get(0).equalsIgnoreCase("@data") && tokens.size() == 1) {
                inData = true;
            } else if (!tokens.get(0).startsWith("@") || tokens.get(0).equalsIgnoreCase("@data")) {
                throw new InputException("%s has data, which ARFF starts on the line after @data", place);
            }
        }
        List<String> names = Lists.map(attributes, Attribute::name);
        List<Column> columns =
                Line.columns(rows, names.size(), names, j -> attributes.get(j).of(Line.cells(rows, j)));
        return new Sheet(columns, Lists.map(rows, Line::place), Sheet.Style.TYPED, List.of());
    }

    /** Up to any comment, and with their quotes. */
    private static List<String> tokens(Sheet.Place place, String line) {
        List<String> tokens = new ArrayList<>();
        for (Matcher token = TOKEN.matcher(line); token.find() && !token.group().equals("%"); ) {
            if (token.group().equals("'") || token.group().equals("\"")) {
                throw new InputException("%s has an open quote that is never closed", place);
            }
            tokens.add(token.group());
        }
        return tokens;
    }

    private static String value(String token) {
        return token.startsWith("'") || token.startsWith("\"")
                ? Cells.clean(
                        ESCAPE.matcher(token.substring(1, token.length() - 1)).replaceAll("$1"))
                : token.equals("?") ? "" : token;
    }

    private static Attribute attribute(Sheet.Place place, List<String> tokens) {
        String type = tokens.size() < 3 ? "" : tokens.get(2).toLowerCase(Locale.ROOT);
        String name = tokens.size() < 2 ? "" : value(tokens.get(1));
        return switch (type) {
            case "numeric", "real", "integer" -> new Attribute(name, Column.Type.WRITTEN_NUMBER, "0");
            case "{" -> new Attribute(name, Column.Type.FACTOR, tokens.size() > 4 ? value(tokens.get(3)) : "");
            case "string" -> new Attribute(name, Column.Type.TEXT, "");
            case "date" -> new Attribute(name, Column.Type.OTHER, "");
            default ->
                throw new InputException(
                        "%s gives %s the type %s; ARFF's numeric, nominal, string and date can be read",
                        place, Text.quote(name), Text.quote(type));
        };
    }

    private static List<String> cells(Sheet.Place place, List<String> tokens, List<Attribute> attributes) {
        if (tokens.lastIndexOf("{") > 0) {
            throw new InputException("%s gives its row a weight, which a point cannot have", place);
        }
        if (!tokens.get(0).equals("{")) {
            if (tokens.size() != attributes.size()) {
                throw new InputException(
                        "%s has %s, for %s",
                        place, Text.count(tokens.size(), "value"), Text.count(attributes.size(), "attribute"));
            }
            return Lists.map(tokens, Arff::value);
        }
        if (tokens.size() % 2 != 0 || tokens.indexOf("}") != tokens.size() - 1) {
            throw new InputException("%s is no sparse row such as {0 1.5, 3 yes}", place);
        }
        List<String> cells = new ArrayList<>(Lists.map(attributes, Attribute::omitted));
        Set<Integer> seen = new HashSet<>();
        for (int k = 1; k < tokens.size() - 1; k += 2) {
            int index = tokens.get(k).matches("[0-9]{1,9}") ? Integer.parseInt(tokens.get(k)) : cells.size();
            if (index >= cells.size() || !seen.add(index)) {
                throw new InputException(
                        "%s has the index %s, which is repeated or is no attribute's",
                        place, Text.quote(tokens.get(k)));
            }
            cells.set(index, value(tokens.get(k + 1)));
        }
        return cells;
    }
}
