package shatter.input;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shatter.InputException;
import shatter.Lists;
import shatter.Text;
import shatter.certificate.Certificate;
import shatter.json.Json;
import shatter.json.JsonObject;
import shatter.model.OutsideClass;
import shatter.model.Problem;
import shatter.model.RecurrentNet;
import shatter.number.Rational;
import shatter.proof.Fit;
import shatter.space.Points;

/**
 * The records that come with Shatter, or another folder like {@code data/atlas}. Its index has a line for each record. Each has its
 * points in a CSV file, and any witnesses that are hard to find again in a partial certificate file of the same name. Nothing here
 * is taken on trust: {@code atlas} proves each record again.
 *
 * @param folder null for those that come with Shatter. One without an index is an empty atlas.
 */
public record Atlas(@Nullable Path folder) {
    public static final String INDEX = "index.jsonl";

    /**
     * @param params with {@code inputs} or {@code length}
     * @param architecture the {@code model} object, for a class that takes one
     * @param file the name of its files, without the ending
     * @param witnesses how many are kept
     * @param seconds that the search took, summed over tasks
     * @param nextMissing as in the table of records
     * @param startedFrom as in the table of records
     */
    public record Entry(
            String name,
            Map<String, String> params,
            @Nullable RecurrentNet architecture,
            String file,
            int points,
            int largestCoordinate,
            int witnesses,
            int seconds,
            @Nullable Integer nextMissing,
            @Nullable String startedFrom) {
        private static Entry read(String line) {
            Json json = Json.parse(line);
            Map<String, String> params = new LinkedHashMap<>();
            Json given = json.get("params");
            given.keys().forEach(key -> params.put(key, given.get(key).text()));
            return new Entry(
                    json.get("name").text(),
                    params,
                    json.has("architecture") ? RecurrentNet.read(json.get("architecture")) : null,
                    json.get("file").text(),
                    json.get("points").count(),
                    json.get("largest_coordinate").count(),
                    json.get("witnesses").count(),
                    json.get("seconds").count(),
                    json.has("next_missing") ? json.get("next_missing").count() : null,
                    json.has("started_from") ? json.get("started_from").text() : null);
        }

        public String line() {
            return JsonObject.of("file", file)
                    .put("name", name)
                    .put("params", params)
                    .put("points", points)
                    .put("largest_coordinate", largestCoordinate)
                    .put("witnesses", witnesses)
                    .put("seconds", seconds)
                    .putIf(nextMissing != null, "next_missing", nextMissing)
                    .putIf(startedFrom != null, "started_from", startedFrom)
                    .putIf(architecture != null, "architecture", architecture == null ? null : architecture.json())
                    .toString();
        }
    }

    public static Atlas builtIn() {
        return new Atlas(null);
    }

    public static Atlas in(Path folder) {
        return new Atlas(folder);
    }

    private <T> T read(String name, Function<Stream<String>, T> reader) {
        try {
            boolean isEmpty = folder != null && name.equals(INDEX) && !Files.exists(folder.resolve(name));
            String text = folder == null
                    ? InputFile.builtIn("atlas/" + name)
                    : isEmpty ? "" : Files.readString(folder.resolve(name));
            return reader.apply(text.lines().filter(line -> !line.isBlank()));
        } catch (IOException | InputException | OutsideClass e) {
            String path = (folder == null ? "data/atlas" : folder) + "/" + name;
            throw new InputException("cannot read %s: %s", Text.printable(path), Text.rootCause(e));
        }
    }

    public List<Entry> entries() {
        return read(INDEX, lines -> lines.map(Entry::read).toList());
    }

    public Points points(Entry entry) {
        Function<String, List<Rational>> point = line -> Lists.map(List.of(line.split(",", -1)), Rational::parse);
        return read(
                entry.file + ".csv",
                lines -> new Points(lines.skip(1).map(point).toList()));
    }

    /** The entries of its certificate file, by their labeling. They are well formed, and not yet checked. */
    public Map<String, String> witnesses(Entry entry, Problem problem) {
        var byLabeling =
                Collectors.toMap((String line) -> labeling(problem, line), line -> line, (first, second) -> first);
        return entry.witnesses == 0
                ? Map.of()
                : read(entry.file + ".jsonl", lines -> lines.skip(1).collect(byLabeling));
    }

    private static String labeling(Problem problem, String line) {
        Certificate.Entry entry = Certificate.readEntry(problem, line);
        if (!(entry.statement() instanceof Fit)) {
            throw new InputException("an entry is no witness");
        }
        return entry.labelings().text();
    }
}
