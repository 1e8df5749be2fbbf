package shatter.input;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import shatter.InputException;
import shatter.Text;

/** Splits CSV and its relatives into cells, and finds the header. Where two readings are plausible, it says so. */
final class DelimitedText {
    private static final Pattern HINT = Pattern.compile("\"?sep=(.)\"?[ ,;]*(?=[\r\n])");
    private static final int PROBE_LINES = 200;
    private static final int MAX_TITLES = 30;

    private final List<Sheet.Line> lines;
    private final PointOptions options;
    private final int width;
    private final List<Integer> numeric;
    private final List<String> notices = new ArrayList<>();

    private DelimitedText(List<Sheet.Line> lines, PointOptions options) {
        this.lines = lines;
        this.options = options;
        this.width = commonest(lines.stream()
                .filter(DelimitedText::hasNumber)
                .map(line -> line.cells().size()));
        List<Sheet.Line> full =
                lines.stream().filter(line -> line.cells().size() == width).toList();
        this.numeric = IntStream.range(0, width)
                .filter(j -> full.stream().anyMatch(line -> Cells.isNumber(line.cell(j))))
                .boxed()
                .toList();
    }

    static Sheet read(String text, PointOptions options) {
        Matcher hint = HINT.matcher(text);
        boolean hinted = hint.lookingAt();
        String body = hinted ? text.substring(hint.end()) : text;
        char delimiter = options.delimiter() != null
                ? options.delimiter()
                : hinted ? hint.group(1).charAt(0) : delimiter(body, options);
        List<Sheet.Line> lines = split(body, delimiter, Integer.MAX_VALUE);
        if (lines.stream().noneMatch(DelimitedText::hasNumber)) {
            throw new InputException(
                    "%s",
                    lines.isEmpty()
                            ? "it is empty"
                            : "no cell holds a number; if the cells were split wrongly, give --delimiter");
        }
        return new DelimitedText(lines, options)
                .sheet(delimiter, !hinted && options.delimiter() == null && options.decimal() == null);
    }

    private static char delimiter(String text, PointOptions options) {
        for (char candidate : (Objects.equals(options.decimal(), ',') ? "\t;| " : "\t;|, ").toCharArray()) {
            try {
                List<Sheet.Line> probe = split(text, candidate, PROBE_LINES);
                long parted = probe.stream()
                        .filter(line -> line.cells().size() > 1 && hasNumber(line))
                        .count();
                if (parted > 0
                        && parted
                                >= probe.stream()
                                        .filter(line -> line.cells().size() == 1
                                                && line.cell(0).matches("(?s)[^#]*[0-9].*"))
                                        .count()) {
                    return candidate;
                }
            } catch (InputException e) {
                // Its quotes make no sense with this delimiter. If they make none with any, the full reading says so.
            }
        }
        return Objects.equals(options.decimal(), ',') && !text.contains("\"") ? ';' : ',';
    }

    private static List<Sheet.Line> split(String text, char delimiter, int limit) {
        if (delimiter == '"' || delimiter == '\n' || delimiter == '\r' || delimiter == '#') {
            throw new InputException("%s cannot be the delimiter", Text.quote(String.valueOf(delimiter)));
        }
        List<Sheet.Line> lines = new ArrayList<>();
        long cells = 0;
        try {
            for (CsvRecord record : CsvReader.builder()
                    .fieldSeparator(delimiter)
                    .trimWhitespacesAroundQuotes(delimiter > ' ')
                    .allowExtraFields(true)
                    .allowMissingFields(true)
                    .ofCsvRecord(text)) {
                Sheet.Line line = new Sheet.Line(
                        record.getStartingLineNumber(),
                        record.getFields().stream()
                                .map(Cells::clean)
                                .filter(cell -> delimiter != ' ' || !cell.isEmpty())
                                .toList());
                if (line.filled() > 0) {
                    lines.add(line);
                    cells += line.cells().size();
                    Sheet.requireSize(lines.size() - 1L, line.cells().size(), cells);
                }
                if (lines.size() == limit) {
                    break;
                }
            }
        } catch (CsvParseException e) {
            throw new InputException(
                    "after line %d, %s",
                    lines.isEmpty() ? 0 : lines.get(lines.size() - 1).number(), Text.shorten(Text.rootCause(e), 160));
        }
        return lines;
    }

    private static int commonest(Stream<Integer> values) {
        return values
                .collect(Collectors.groupingBy(value -> value, LinkedHashMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .max(Map.Entry.comparingByValue())
                .orElseThrow()
                .getKey();
    }

    private static boolean hasNumber(Sheet.Line line) {
        return !isComment(line) && line.cells().stream().anyMatch(Cells::isNumber);
    }

    private static boolean isComment(Sheet.Line line) {
        return line.cell(0).matches("(?s)#+( .*)?")
                || (line.cell(0).startsWith("#") && line.cells().size() == 1 && !Cells.isMissing(line.cell(0)));
    }

    private Sheet sheet(char delimiter, boolean guessed) {
        int start = 0;
        while (start < Math.min(MAX_TITLES, lines.size() - 1) && isTitle(start)) {
            start++;
        }
        Sheet.Line first = lines.get(start);
        boolean header =
                options.header() != null ? options.header() : isHeader(first, lines.subList(start + 1, lines.size()));
        if (start > 0) {
            notices.add("skipped " + Text.count(start, "line") + " of title above line " + first.number());
        }
        List<Sheet.Line> body = lines.subList(header ? start + 1 : start, lines.size()).stream()
                .filter(line -> !isComment(line))
                .toList();
        List<String> names = header ? names(first) : List.of();
        if (guessed && delimiter == ',' && width == 2 && !header && mayBeOneColumn(body, start > 0)) {
            throw new InputException(
                    "line %d may be two numbers, or one with a decimal comma; give --delimiter , or --decimal ,",
                    first.number());
        }
        for (Sheet.Line line : body) {
            if (line.reach() > (header ? names.size() : width)) {
                throw new InputException(
                        "line %d has %s, but %s %d",
                        line.number(),
                        Text.count(line.reach(), "cell"),
                        header ? "the header has" : "most lines have",
                        header ? names.size() : width);
            }
        }
        return new Sheet(names, Math.max(width, names.size()), body, null, delimiter == ';', notices);
    }

    private static boolean mayBeOneColumn(List<Sheet.Line> body, boolean titled) {
        return body.stream()
                        .allMatch(line ->
                                line.cell(0).matches("-?[0-9]+") && line.cell(1).matches("[0-9]*"))
                && (titled || body.stream().anyMatch(line -> line.cell(1).matches("0[0-9]+")));
    }

    private List<String> names(Sheet.Line header) {
        List<String> names = new ArrayList<>(header.cells());
        names.set(0, names.get(0).replaceFirst("^# ", ""));
        if (names.size() > width && names.get(0).equals("#")) {
            names.remove(0);
        }
        if (lacksIndexName(header)) {
            names.add(0, "");
        }
        return names;
    }

    /** R's write.table gives the row names no heading. */
    private boolean lacksIndexName(Sheet.Line line) {
        List<Sheet.Line> data = lines.stream().filter(DelimitedText::hasNumber).toList();
        return width > 2
                && line.cells().size() == width - 1
                && line.filled() == width - 1
                && !hasNumber(line)
                && (!numeric.contains(0)
                        || IntStream.range(0, data.size())
                                .allMatch(i -> data.get(i).cell(0).equals(String.valueOf(i + 1))));
    }

    /** Whether a line has a word over every column of numbers. */
    private boolean namesAll(Sheet.Line line) {
        return lacksIndexName(line)
                || (!hasNumber(line)
                        && line.filled() >= Math.min(2, width)
                        && numeric.stream().allMatch(j -> !line.cell(j).isEmpty() || j == 0)
                        && !line.cells().stream().allMatch(Cells::isMissing));
    }

    private boolean isTitle(int index) {
        Sheet.Line line = lines.get(index);
        boolean headerFollows = lines.subList(index + 1, lines.size()).stream()
                .takeWhile(later -> !hasNumber(later))
                .anyMatch(later -> !isComment(later) && namesAll(later));
        if (isComment(line)) {
            return headerFollows
                    || isComment(lines.get(index + 1))
                    || !namesAll(line)
                    || names(line).size() != width;
        }
        if (hasNumber(line)) {
            return headerFollows
                    && !numeric.stream().allMatch(j -> Cells.isNumber(line.cell(j)) || Cells.isMissing(line.cell(j)));
        }
        if (line.cells().stream().allMatch(Cells::isMissing)) {
            return false;
        }
        if (headerFollows) {
            return width == 1 || line.cells().size() != width || !namesAll(line);
        }
        return !namesAll(line) && line.filled() == 1;
    }

    private boolean isHeader(Sheet.Line first, List<Sheet.Line> rest) {
        if (!hasNumber(first)) {
            return !first.cells().stream().allMatch(Cells::isMissing);
        }
        // Without names, pandas numbers its columns from 0.
        int offset = first.cell(0).isEmpty() ? 1 : 0;
        boolean counts = width > 1
                && IntStream.range(offset, width).allMatch(j -> first.cell(j).equals(String.valueOf(j - offset)));
        if (counts && offset == 1 && rest.stream().allMatch(line -> line.cell(0).matches("[0-9]+"))) {
            return true;
        }
        Predicate<Sheet.Line> years =
                line -> numeric.stream().allMatch(j -> line.cell(j).matches("(19|20)[0-9]{2}"));
        if (!rest.isEmpty() && years.test(first) && rest.stream().noneMatch(years)) {
            throw new InputException(
                    "line %d may be a header of years, or a point. Give --header or --no-header", first.number());
        }
        boolean unlikeTheRest = counts
                && rest.size() > 1
                && rest.stream().allMatch(line -> line.cells().stream().allMatch(cell -> cell.contains(".")));
        if (unlikeTheRest
                || numeric.stream()
                        .map(first::cell)
                        .anyMatch(cell -> !Cells.isNumber(cell)
                                && !Cells.isMissing(cell)
                                && rest.stream().allMatch(line -> !line.cells().contains(cell)))) {
            throw new InputException(
                    "line %d may be a header or a point: %s. Give --header or --no-header",
                    first.number(),
                    unlikeTheRest
                            ? "it counts 0, 1, ... as pandas does"
                            : "it has both words and numbers above columns of numbers");
        }
        return false;
    }
}
