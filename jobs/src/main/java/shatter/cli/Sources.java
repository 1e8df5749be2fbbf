package shatter.cli;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import shatter.InputException;
import shatter.Lists;
import shatter.Text;
import shatter.input.InputFile;
import shatter.input.PointReader;
import shatter.input.PointSet;
import shatter.input.Room;
import shatter.input.Source;

/** For the commands that compare several sets of points, and that take a sample of a file that is too large. */
final class Sources {
    /** As many as a plot can tell apart. */
    private static final int MAX_SOURCES = 24;

    @Option(
            names = "--names",
            split = ",",
            paramLabel = "NAME",
            description = "A name for each --points, which may be repeated (default: the files' names).")
    List<String> names = new ArrayList<>();

    @Option(
            names = "--rows",
            paramLabel = "N",
            description = "Take a sample of at most so many rows of each file (default: as many as fit).")
    @Nullable
    Integer rows;

    /**
     * If one is sampled, none has more rows than that sample, since fewer rows are easier. Files with the same rows then give
     * the same ones.
     *
     * @param labels the column that holds labels, if any
     * @param room if it allows no sample, the labels are taken to be typed in the order of the rows
     */
    List<Source> read(
            Session session,
            ClassOptions input,
            PointReader.Limit limit,
            long seed,
            @Nullable String labels,
            GroupOption group,
            Room room) {
        List<InputFile> files = input.table == null && input.query == null ? input.points : List.of();
        List<String> chosen = names(files, input.table == null ? "query" : "table");
        if (rows != null) {
            requireSampling(rows, files, room);
        }
        PointReader reader = new PointReader(input.reading.options(labels, group), limit, session::notice);
        if (files.isEmpty()) {
            return List.of(new Source(chosen.get(0), input.read(session, reader, seed, !room.maySample())));
        }
        List<Source> read = new ArrayList<>();
        Room common = rows == null ? room : room.atMost(rows);
        for (InputFile file : files) {
            Source source = reader.source(file, seed, common);
            common = source.isSample() ? common.atMost(source.rows()) : common;
            read.add(source);
        }
        for (int i = 0; i < files.size(); i++) {
            if (read.get(i).rows() > common.rows() && files.get(i).isRepeatable()) {
                read.set(i, reader.source(files.get(i), seed, common));
            }
        }
        return Lists.of(read.size(), i -> read.get(i).named(chosen.get(i)));
    }

    private static void requireSampling(int rows, List<InputFile> files, Room room) {
        if (rows < 2) {
            throw new InputException("--rows must be at least 2, not %d", rows);
        }
        if (files.isEmpty() || files.stream().anyMatch(PointSet::isGenerated)) {
            throw new InputException("--rows takes a sample of a file, so it needs --points with a path");
        }
        if (!room.maySample()) {
            throw new InputException("--rows takes a sample, and typed labels are for all rows; give --labels");
        }
    }

    /** @param otherwise what a table or query is called */
    private List<String> names(List<InputFile> files, String otherwise) {
        List<String> paths = files.isEmpty() ? List.of(otherwise) : Lists.map(files, InputFile::toString);
        if (paths.size() > MAX_SOURCES) {
            throw new InputException(
                    "there are %d sets of points to compare; the limit is %d", paths.size(), MAX_SOURCES);
        }
        if (names.isEmpty()) {
            return defaultNames(paths);
        }
        List<String> typed = Lists.map(names, String::strip);
        if (typed.size() != paths.size() || !areDistinct(typed) || typed.contains("")) {
            throw new InputException(
                    "--names needs %s, one for each source", Text.count(paths.size(), "different name"));
        }
        return typed;
    }

    /** The files' stems, or else their names, or else their stems and places. A report must not show their folders. */
    private static List<String> defaultNames(List<String> paths) {
        if (!areDistinct(paths)) {
            throw new InputException("--points names one source twice");
        }
        List<String> files =
                Lists.map(paths, path -> path.replaceFirst("/+$", "").replaceFirst(".*/", ""));
        List<String> stems = Lists.map(files, file -> file.replaceFirst("(?<=.)(\\.[a-zA-Z]+)+$", ""));
        List<String> numbered = Lists.of(stems.size(), i -> stems.get(i) + " (" + (i + 1) + ")");
        return areDistinct(stems) ? stems : areDistinct(files) ? files : numbered;
    }

    private static boolean areDistinct(List<String> names) {
        return Set.copyOf(names).size() == names.size();
    }

    /** Ends an answer in words with the sources of which it covers only a sample. */
    static void printSamples(Session session, List<Source> sources) {
        sources.stream()
                .filter(Source::isSample)
                .collect(Collectors.groupingBy(
                        source -> source.sample().orElseThrow(),
                        LinkedHashMap::new,
                        Collectors.mapping(source -> Text.printable(source.name()), Collectors.joining(", "))))
                .forEach((sample, names) -> session.out.println("For " + names + ", this is about " + sample + "."));
    }

    /** For a measure that falls as rows are added. */
    static void mentionSizes(Session session, List<Source> sources) {
        if (sources.stream().map(Source::rows).distinct().count() > 1) {
            List<String> sizes =
                    Lists.map(sources, each -> Text.quote(each.name()) + " has " + Text.count(each.rows(), "row"));
            session.notice(
                    String.join(", ", sizes) + "; fewer rows are easier to separate, and --rows takes as many of each");
        }
    }

    /** Says how each was read, and what holds for all only once. */
    static void announce(Session session, List<Source> sources) {
        sources.stream()
                .flatMap(source -> source.points().notices().stream())
                .distinct()
                .forEach(session::notice);
        session.speakOf(sources.get(0).points());
    }
}
