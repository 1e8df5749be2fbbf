package shatter.input.sheet;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import de.siegmar.fastcsv.reader.FieldModifier;
import java.io.Reader;
import java.io.Serializable;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.io.input.SequenceReader;
import org.jspecify.annotations.Nullable;
import shatter.InputException;
import shatter.Lists;
import shatter.Text;

/**
 * CSV and its relatives, in one file or in the parts that Spark and Hive write.
 *
 * @param quotes as in {@link Hints}, and so are the comments
 */
public record DelimitedText(
        char delimiter, @Nullable Boolean quotes, @Nullable Boolean comments) implements Serializable {
    private static final Pattern HINT = Pattern.compile("\"?sep=(.)\"?[ ,;]*(?=[\r\n])");
    private static final Pattern DIGIT_OUTSIDE_COMMENT = Pattern.compile("[^#0-9]*+[0-9]");
    private static final int PROBE_LINES = 200;
    private static final int PROBE_CELLS = 100_000;
    /** A last line that no text holds. The parser lets a quote stay open to the end, and this is then swallowed. */
    private static final String END = "\0";

    /** A character that no text holds, for a reading in which nothing quotes. */
    private static final char NO_QUOTE = '\uffff';

    public DelimitedText {
        if (delimiter == '"' || delimiter == '\n' || delimiter == '\r' || delimiter == '#') {
            throw new InputException("%s cannot be the delimiter", Text.quote(String.valueOf(delimiter)));
        }
    }

    /** The first rows of some text, and how the others are to be read. */
    public record Head(Sheet sheet, TextRun rest) {}

    /** @param most how many lines to read; unless that is all, the last part may be cut short anywhere */
    public static Head read(List<TextPart> parts, Hints hints, int most) {
        boolean isWhole = most == Integer.MAX_VALUE;
        String longest = Collections.max(Lists.map(parts, TextPart::text), Comparator.comparingInt(String::length));
        Matcher hint = HINT.matcher(longest);
        Character given = hints.delimiter() == null && hint.lookingAt()
                ? Character.valueOf(hint.group(1).charAt(0))
                : hints.delimiter();
        var dialect =
                new DelimitedText(given == null ? delimiter(longest, hints) : given, hints.quotes(), hints.comments());
        List<List<Line>> split = isWhole ? dialect.whole(parts) : dialect.first(parts, most);
        split.removeIf(List::isEmpty);
        if (split.isEmpty()) {
            throw new InputException("it is empty");
        }
        if (split.stream().flatMap(List::stream).noneMatch(Layout::holdsValues)) {
            throw new InputException("no cell holds a number; if the cells were split wrongly, give --delimiter");
        }
        Layout layout = layout(split, hints);
        if (given == null && hints.decimal() == null && dialect.delimiter == ',' && layout.mayBeOneColumn()) {
            throw new InputException(
                    "%s may be two numbers, or one with a decimal comma; give --delimiter , or --decimal ,",
                    layout.first().place());
        }
        Sheet.Style style = switch (dialect.delimiter) {
            case ';' -> Sheet.Style.EUROPEAN;
            case '\t' -> Sheet.Style.TABBED;
            default -> Sheet.Style.WRITTEN;
        };
        return new Head(layout.sheet(style, isWhole), layout.rest(dialect));
    }

    /** It ends a reading that is far past the limits. A part's first lines may be no points, so {@link Layout} has the last word. */
    private List<List<Line>> whole(List<TextPart> parts) {
        IntSummaryStatistics rows = new IntSummaryStatistics();
        return new ArrayList<>(Lists.map(
                parts,
                part -> split(part, true, lines -> {
                    Line line = lines.get(lines.size() - 1);
                    if (lines.size() > Layout.MAX_TITLES + 1 && !line.isComment()) {
                        rows.accept(line.reach());
                    }
                    Sheet.requireSize(rows.getCount(), line.cells().size(), rows.getSum());
                    return true;
                })));
    }

    private List<List<Line>> first(List<TextPart> parts, int most) {
        List<List<Line>> first = new ArrayList<>();
        for (int k = 0, left = most; k < parts.size() && left > 0; k++) {
            int wanted = left;
            List<Line> lines = split(parts.get(k), false, own -> own.size() < wanted);
            left -= lines.size();
            first.add(k < parts.size() - 1 ? lines : lines.subList(0, Math.max(0, lines.size() - 1)));
        }
        return first;
    }

    /** Parts have one header between them, which each repeats, or else none has any. */
    private static Layout layout(List<List<Line>> parts, Hints hints) {
        List<String> top = parts.get(0).get(0).cells();
        if (parts.size() > 1
                && parts.stream().allMatch(lines -> lines.get(0).cells().equals(top))) {
            List<Line> once = new ArrayList<>(parts.get(0).subList(0, 1));
            parts.forEach(lines -> once.addAll(lines.subList(1, lines.size())));
            Layout layout = new Layout(once, hints);
            if (layout.hasHeader()) {
                return layout;
            }
        }
        Layout layout = new Layout(parts.stream().flatMap(List::stream).toList(), hints);
        if (parts.size() > 1 && layout.hasHeader()) {
            throw new InputException(
                    "its files do not all start with the header that is on %s",
                    layout.first().place());
        }
        return layout;
    }

    private static char delimiter(String text, Hints hints) {
        boolean decimalComma = Objects.equals(hints.decimal(), ',');
        // Hive's text tables use the character 1.
        for (char candidate : (decimalComma ? "\1\t;| " : "\1\t;|, ").toCharArray()) {
            try {
                List<Line> probe = text.indexOf(candidate) < 0
                        ? List.of()
                        : new DelimitedText(candidate, hints.quotes(), hints.comments())
                                .split(new TextPart("", text), false, DelimitedText::isShortProbe);
                long parted = probe.stream()
                        .filter(line -> line.cells().size() > 1 && Layout.holdsValues(line))
                        .count();
                long whole = probe.stream()
                        .filter(line -> line.cells().size() == 1
                                && DIGIT_OUTSIDE_COMMENT.matcher(line.cell(0)).lookingAt())
                        .count();
                if (parted > 0 && parted >= whole) {
                    return candidate;
                }
            } catch (InputException e) {
                // Its quotes make no sense with this delimiter. If they make none with any, the full reading says so.
            }
        }
        return decimalComma && !text.contains("\"") ? ';' : ',';
    }

    private static boolean isShortProbe(List<Line> lines) {
        long cells = lines.stream().mapToLong(line -> line.cells().size()).sum();
        return lines.size() < PROBE_LINES && (lines.size() == 1 || cells <= PROBE_CELLS);
    }

    private List<Line> split(TextPart part, boolean isWhole, Predicate<List<Line>> wantsMore) {
        List<Line> lines = new ArrayList<>();
        Matcher hint = HINT.matcher(part.text());
        Reader text = new StringReader(part.text().substring(hint.lookingAt() ? hint.end() : 0));
        scan(text, Sheet.Place.line(0, part.file()), isWhole, line -> lines.add(line) && wantsMore.test(lines));
        return lines;
    }

    /**
     * Hands over the lines that are not empty, for as long as more are wanted.
     *
     * @param before the line above its first
     * @param isWhole whether the text ends with a line, and so can be judged for quotes that stay open or run over rows
     */
    void scan(Reader text, Sheet.Place before, boolean isWhole, Predicate<Line> wantsMore) {
        QuotedCells quoted = new QuotedCells();
        CsvRecordHandler handler =
                CsvRecordHandler.of(own -> own.maxFields(Sheet.MAX_CELLS).fieldModifier(quoted));
        Line previous = null;
        try {
            for (CsvRecord record : CsvReader.builder()
                    .fieldSeparator(delimiter)
                    .quoteCharacter(Boolean.FALSE.equals(quotes) ? NO_QUOTE : '"')
                    .trimWhitespacesAroundQuotes(delimiter > ' ')
                    .allowExtraFields(true)
                    .allowMissingFields(true)
                    .build(handler, isWhole ? new SequenceReader(text, new StringReader("\n" + END)) : text)) {
                List<String> cleaned = new ArrayList<>(record.getFieldCount());
                for (int k = 0; k < record.getFieldCount(); k++) {
                    String cell = Cells.clean(record.getField(k));
                    if (delimiter != ' ' || !cell.isEmpty()) {
                        cleaned.add(cell);
                    }
                }
                Sheet.Place place = Sheet.Place.line(before.number() + record.getStartingLineNumber(), before.file());
                Line line = new Line(place, cleaned, quoted.first && !quoted.all).withComments(comments);
                if (record.getField(record.getFieldCount() - 1).endsWith("\n" + END)) {
                    throw new InputException(
                            "%s has an open quote that is never closed; close it, or give --no-quotes if quotes are ordinary characters",
                            line.place());
                }
                if (line.reach() > 0 && !line.cell(0).equals(END)) {
                    if (isWhole && quoted.any && quotes == null) {
                        requireNoSwallowedRows(record, line, previous == null ? line : previous);
                    }
                    if (!wantsMore.test(line)) {
                        return;
                    }
                    previous = line;
                }
            }
        } catch (CsvParseException e) {
            throw new InputException(
                    "after %s, %s%s",
                    previous == null ? before : previous.place(),
                    Text.shorten(Text.rootCause(e), 160),
                    quotes == null ? "; if quotes are ordinary characters, give --no-quotes" : "");
        }
    }

    /** Two stray quotes make one cell of the rows between them. Without its quotes, such a record is several full lines. */
    private void requireNoSwallowedRows(CsvRecord record, Line line, Line previous) {
        if (record.getFields().stream().allMatch(cell -> cell.indexOf('\n') < 0 && cell.indexOf('\r') < 0)) {
            return;
        }
        String separator = String.valueOf(delimiter);
        int full = Math.max(2, Math.min(line.cells().size(), previous.cells().size()));
        List<Line> rows = String.join(separator, record.getFields())
                .lines()
                .map(text -> List.of(text.split(Pattern.quote(separator), -1)))
                .filter(cells -> cells.size() >= full)
                .map(cells -> new Line(line.place(), Lists.map(cells, Cells::clean)))
                .toList();
        if (rows.stream().skip(1).anyMatch(Layout::holdsValues)) {
            IntStream columns = IntStream.range(0, record.getFieldCount());
            int column = columns.filter(j -> record.getField(j).lines().count() > 1)
                    .findFirst()
                    .orElse(0);
            throw new InputException(
                    "%s, column %d opens a quote that runs over what looks like more rows. --no-quotes reads quotes as ordinary"
                            + " characters, and --quotes reads those lines as one cell",
                    line.place(), column + 1);
        }
    }

    /** Hears which cells of the current record were in quotes. */
    private static final class QuotedCells implements FieldModifier {
        private boolean first;
        private boolean all;
        private boolean any;

        @Override
        public String modify(long line, int index, boolean quoted, String cell) {
            first = index == 0 ? quoted : first;
            all = (index == 0 || all) && (quoted || cell.isBlank());
            any = (index > 0 && any) || quoted;
            return cell;
        }
    }
}
