package shatter.input.sheet;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import shatter.InputException;
import shatter.Text;

/** LIBSVM's lines of {@code label index:value ...}, as the columns {@code label} and {@code features} that Spark gives them. */
public final class LibSvm {
    private static final Pattern SPACE = Pattern.compile("\\s+");
    private static final Pattern TAGS = Pattern.compile("[-+.0-9]*+,[-+.,0-9]*+");
    private static final Pattern LABEL = Pattern.compile("[^\\s:;,]*+|" + TAGS);
    /** Where a row may have any number of labels, one that has none starts with the space that would follow them. */
    private static final Pattern UNLABELED = Pattern.compile(" (?:qid|[0-9]++):");

    private static final Pattern PAIR = Pattern.compile("(?:qid|[0-9]{1,9}):[^\\s:,;]++");
    private static final int PROBE_LINES = 1000;

    private LibSvm() {}

    /** Whether the first line that has more than a label has nothing but pairs after it. */
    public static boolean holds(String text) {
        return text.indexOf(':') >= 0
                && text.lines()
                        .limit(PROBE_LINES)
                        .map(LibSvm::fields)
                        .filter(fields -> fields.size() > 1)
                        .findFirst()
                        .filter(fields -> LABEL.matcher(fields.get(0)).matches()
                                && (Cells.isNumber(fields.get(0)) || fields.size() > 2 || isTags(fields.get(0)))
                                && fields.stream().skip(1).allMatch(PAIR.asMatchPredicate()))
                        .isPresent();
    }

    private static boolean isTags(String label) {
        return label.isEmpty() || TAGS.matcher(label).matches();
    }

    private static List<String> fields(String line) {
        int comment = line.indexOf('#');
        String data = (comment < 0 ? line : line.substring(0, comment)).strip();
        return data.isEmpty()
                ? List.of()
                : List.of(SPACE.split(UNLABELED.matcher(line).lookingAt() ? " " + data : data));
    }

    public static Sheet read(List<TextPart> parts) {
        List<Sheet.Place> places = new ArrayList<>();
        List<String> labels = new ArrayList<>();
        List<String> queries = new ArrayList<>();
        List<Map<Integer, String>> rows = new ArrayList<>();
        long cells = 0;
        boolean tagged = parts.stream()
                .flatMap(part -> part.text().lines())
                .filter(line -> line.startsWith(" ") || line.contains(","))
                .flatMap(line -> fields(line).stream().limit(1))
                .anyMatch(LibSvm::isTags);
        for (TextPart part : parts) {
            Iterator<String> lines = part.text().lines().iterator();
            for (long number = 1; lines.hasNext(); number++) {
                String line = lines.next();
                // The origin, with no label, is written as that space alone.
                List<String> fields = tagged && line.equals(" ") ? List.of("") : fields(line);
                if (!fields.isEmpty()) {
                    Sheet.Place place = Sheet.Place.line(number, part.file());
                    boolean query = fields.size() > 1 && fields.get(1).startsWith("qid:");
                    cells += fields.size();
                    Sheet.requireSize(rows.size() + 1L, fields.size(), cells);
                    if (!LABEL.matcher(fields.get(0)).matches()) {
                        throw new InputException(
                                "%s starts with %s, which is no label", place, Text.quote(fields.get(0)));
                    }
                    places.add(place);
                    labels.add(fields.get(0));
                    queries.add(query ? fields.get(1).substring("qid:".length()) : "");
                    rows.add(entries(place, fields.subList(query ? 2 : 1, fields.size())));
                }
            }
        }
        int first = rows.stream().anyMatch(row -> row.containsKey(0)) ? 0 : 1;
        int end = 1 + rows.stream().flatMap(row -> row.keySet().stream()).reduce(0, Math::max);
        List<@Nullable List<String>> features = new ArrayList<>();
        rows.forEach(row -> features.add(Column.Vector.sparse(end, row).subList(first, end)));
        List<Column> columns = new ArrayList<>(List.of(
                new Column.Plain(Column.Name.of("label"), tagged ? Column.Type.TAGS : Column.Type.TEXT, labels),
                new Column.Vector(Column.Name.of("features"), Column.Type.WRITTEN_NUMBER, () -> features)));
        if (queries.stream().anyMatch(query -> !query.isEmpty())) {
            columns.add(new Column.Plain(Column.Name.of("qid"), Column.Type.KEY, queries));
        }
        String notice = "read as LIBSVM: index " + first + " is 'features[0]', and what a line omits is 0";
        return new Sheet(columns, places, Sheet.Style.TYPED, List.of(notice));
    }

    private static Map<Integer, String> entries(Sheet.Place place, List<String> pairs) {
        Map<Integer, String> entries = new HashMap<>();
        for (String pair : pairs) {
            int colon = pair.indexOf(':');
            if (!PAIR.matcher(pair).matches() || pair.startsWith("qid")) {
                throw new InputException("%s has %s, where LIBSVM has index:value", place, Text.quote(pair));
            }
            if (entries.put(Integer.parseInt(pair.substring(0, colon)), pair.substring(colon + 1)) != null) {
                throw new InputException("%s has the index %s twice", place, pair.substring(0, colon));
            }
        }
        return entries;
    }
}
