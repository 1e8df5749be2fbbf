package shatter.input.sheet;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import shatter.InputException;
import shatter.Lists;
import shatter.Text;

/**
 * The text of GloVe, word2vec and fastText: on each line a token and its numbers. A token may be anything, even a quote, a # or a
 * number. The last two start with a line that gives the number of tokens and the dimension.
 */
public final class WordVectors {
    private static final Pattern SIZES = Pattern.compile("([0-9]{1,9}) ([1-9][0-9]{0,8}) *");
    /** Tabs alone, where there are any, so that a name may hold spaces. */
    private static final Pattern TABS = Pattern.compile("\t");

    private static final Pattern SPACES = Pattern.compile(" +");

    private WordVectors() {}

    /** Nothing if the text is of another kind. */
    public static Optional<Sheet> read(String text, Hints hints) {
        if (hints.delimiter() != null || hints.comments() != null || hints.quotes() != null) {
            return Optional.empty();
        }
        Matcher sizes = SIZES.matcher(text.lines().findFirst().orElse(""));
        List<Line> rows = sizes.matches() ? rows(text, 1) : List.of();
        if (!rows.isEmpty()
                && rows.get(0).cells().size() == Integer.parseInt(sizes.group(2)) + 1
                && (rows.get(0).cells().size() > 2 || Cells.areNames(Line.cells(rows, 0)))) {
            return Optional.of(declared(rows, Integer.parseInt(sizes.group(1)), hints));
        }
        // A plain matrix would be split to its end, only to be split again as delimited text.
        if (text.lines().allMatch(line -> Cells.isPlain(separator(line).split(line, 2)[0]))) {
            return Optional.empty();
        }
        rows = rows(text, 0);
        Sheet.Style style = text.contains("\t") ? Sheet.Style.TABBED : Sheet.Style.WRITTEN;
        return Cells.areNames(Line.cells(rows, 0))
                ? Optional.of(new Layout(rows, hints).sheet(style, true))
                : Optional.empty();
    }

    private static Sheet declared(List<Line> rows, int count, Hints hints) {
        if (count != rows.size() && !Boolean.TRUE.equals(hints.header())) {
            throw new InputException(
                    "line 1 announces %s, as in word2vec's format, but %,d follow. If the file was cut on purpose, give --header",
                    Text.count(count, "vector"), rows.size());
        }
        IntFunction<Column.Type> type = j -> j == 0 ? Column.Type.KEY : Column.Type.WRITTEN_NUMBER;
        return new Sheet(
                Line.columns(rows, rows.get(0).cells().size(), List.of(), type),
                Lists.map(rows, Line::place),
                Sheet.Style.TYPED,
                List.of("line 1 gives the number of vectors and their dimension, as in word2vec's format"));
    }

    /** The lines after the first few, if each is a token and equally many numbers, and otherwise none. */
    private static List<Line> rows(String text, int skipped) {
        List<Line> rows = new ArrayList<>();
        Iterator<String> lines = text.lines().skip(skipped).iterator();
        for (long number = skipped + 1L; lines.hasNext(); number++) {
            String line = lines.next().stripTrailing();
            if (line.isEmpty()) {
                continue;
            }
            List<String> cells = Arrays.asList(separator(line).split(line));
            if (cells.size() < 2
                    || (!rows.isEmpty() && cells.size() != rows.get(0).cells().size())
                    || !cells.stream().skip(1).allMatch(Cells::isPlain)
                    || (number == 1 && mayBeDelimited(cells.get(0)))) {
                return List.of();
            }
            rows.add(new Line(Sheet.Place.line(number, ""), cells, false, false));
            Sheet.requireSize(rows.size() - 1L, cells.size(), (rows.size() - 1L) * cells.size());
        }
        return rows;
    }

    private static Pattern separator(String line) {
        return line.indexOf('\t') < 0 ? SPACES : TABS;
    }

    /** As in "a, 1" or "a,0.5, 1", where spaces only pad another delimiter, or in a quoted name. */
    private static boolean mayBeDelimited(String token) {
        return token.length() > 1 && token.chars().anyMatch(c -> ",;|\"".indexOf(c) >= 0);
    }
}
