package shatter.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import shatter.InputException;
import shatter.Lists;
import shatter.Text;
import shatter.input.sheet.Cells;
import shatter.input.sheet.Column;
import shatter.input.sheet.ParquetSheet;
import shatter.input.sheet.Rows;
import shatter.input.sheet.Run;
import shatter.input.sheet.Sheet;
import shatter.input.sheet.SourceFile;
import shatter.space.LazyList;
import shatter.store.Locations;

/**
 * A folder as Spark and Hive write a table: parts, perhaps in subfolders named {@code column=value}. Every file in it is a
 * part, or a writer's marker, or is named in a message. A file on its own is its only part, and has the empty name.
 */
final class DataFolder {
    private static final Pattern MARKER = Pattern.compile(
            "_SUCCESS|_(common_)?metadata|_(started|committed)_.*|\\..*\\.crc|\\.DS_Store|\\._.*|\\.git(keep|ignore|attributes)");
    private static final Pattern HIDDEN_OR_DOCUMENT = Pattern.compile(
            "(?i)[_.].*|(readme|licen[cs]e|notice)(\\.txt)?|(?!part-).*\\.(md|rst|html?|pdf|log|ya?ml|toml|json|xml|py|ipynb|r|sql|sh|png|jpe?g|svg)");
    private static final Pattern PARTITION = Pattern.compile("(?s)[^.=][^=]*=.*");
    private static final String NULL_PARTITION = "__HIVE_DEFAULT_PARTITION__";

    private final InputFile source;
    /** In the order of the names at each level. */
    private final List<SourceFile> files = new ArrayList<>();

    private final List<String> strays = new ArrayList<>();

    DataFolder(InputFile source) {
        this.source = source;
        FileStatus status = source.status();
        if (!status.isDirectory()) {
            files.add(new SourceFile("", status));
            return;
        }
        source.within("", () -> {
            try {
                list(source.path().getFileSystem(Locations.configuration()));
            } catch (IOException e) {
                throw new InputException("it cannot be listed: %s", Text.rootCause(e));
            }
            return files;
        });
    }

    private void list(FileSystem system) throws IOException {
        Path root = system.makeQualified(source.path());
        for (Path level = root; level != null; level = level.getParent()) {
            refuseLoggedTable(system, level);
            if (!level.getName().contains("=") && !level.getName().equals("data")) {
                break;
            }
        }
        descend(system, root, "");
        if (files.stream().anyMatch(file -> file.name().endsWith(".parquet"))) {
            files.stream()
                    .map(SourceFile::name)
                    .filter(name -> name.endsWith(".txt"))
                    .forEach(strays::add);
            files.removeIf(file -> file.name().endsWith(".txt"));
        }
        if (files.isEmpty()) {
            throw new InputException(
                    "it is a folder with no Parquet or CSV files%s",
                    strays.isEmpty() ? "" : ", only " + Wording.quoted(strays));
        }
    }

    /** Such a table keeps the files of its earlier versions, and only its log says which are current. */
    private static void refuseLoggedTable(FileSystem system, Path folder) throws IOException {
        Path metadata = new Path(folder, "metadata");
        String kind = null;
        if (system.exists(new Path(folder, "_delta_log"))) {
            kind = "a Delta";
        } else if (system.exists(new Path(folder, ".hoodie"))) {
            kind = "a Hudi";
        } else if (system.exists(metadata)
                && system.listStatus(metadata, file -> file.getName().contains(".metadata.json")).length > 0) {
            kind = "an Iceberg";
        }
        if (kind != null) {
            throw new InputException(
                    "it belongs to %s table, whose files include deleted and replaced rows; read it with --table or"
                            + " --query, on a Spark that has the connector",
                    kind);
        }
    }

    private void descend(FileSystem system, Path folder, String prefix) throws IOException {
        FileStatus[] entries = system.listStatus(folder);
        Arrays.sort(entries);
        for (FileStatus entry : entries) {
            String name = entry.getPath().getName();
            String path = prefix + name;
            // An empty file is a part with no rows, unless it is named as Parquet, which always has a footer.
            boolean isEmpty = entry.isFile() && entry.getLen() == 0 && !name.endsWith(".parquet");
            if (entry.isDirectory() && (PARTITION.matcher(name).matches() || name.startsWith("HIVE_UNION_SUBDIR_"))) {
                refuseLoggedTable(system, entry.getPath());
                descend(system, entry.getPath(), path + "/");
            } else if (!isEmpty && !MARKER.matcher(name).matches()) {
                sort(entry, path);
            }
        }
    }

    private void sort(FileStatus entry, String path) {
        if (HIDDEN_OR_DOCUMENT.matcher(entry.getPath().getName()).matches()) {
            strays.add(path);
        } else if (entry.isDirectory()) {
            throw new InputException(
                    "its subfolder %s is no partition, which is named column=value; give that subfolder, or move it out",
                    Text.quote(path));
        } else if (files.size() == Sheet.MAX_ROWS) {
            throw new InputException("it has more than %,d files, which is the limit", Sheet.MAX_ROWS);
        } else {
            files.add(new SourceFile(path, entry));
        }
    }

    List<SourceFile> files() {
        return files;
    }

    long bytes() {
        return files.stream().mapToLong(SourceFile::length).sum();
    }

    InputFile input(SourceFile file) {
        return file.name().isEmpty()
                ? source
                : new InputFile(file.name(), file.path().toString());
    }

    /** All parts as Parquet, {@linkplain #completed(Sheet, Map) completed}. */
    Rows parquet() {
        ParquetSheet parts = new ParquetSheet(files);
        return new Rows() {
            @Override
            public long count() {
                return parts.count();
            }

            @Override
            public Sheet take(int[] positions, long maxValues) {
                return completed(parts.take(positions, maxValues), parts.declared());
            }
        };
    }

    /** Some rows of the parts, with the partition columns after their own, and with word of which files were read. */
    Sheet completed(Sheet parts, Map<String, Column.Type> declared) {
        List<String> notices = new ArrayList<>();
        if (files.size() > 1) {
            notices.add("joined " + Text.count(files.size(), "file") + ", in this order: "
                    + Wording.quoted(Lists.map(files, SourceFile::name)) + "; --points can name one file");
        }
        if (!strays.isEmpty()) {
            notices.add("did not read " + Wording.quoted(strays) + ", being hidden or no part of the table");
        }
        return parts.with(partitions(partitionNames(parts), declared, parts.rows()), notices);
    }

    /** Some runs, one after another, with these partition columns after their own. */
    static Run completed(List<Run> runs, List<String> names) {
        return listener -> runs.forEach(run -> run.read(batch -> {
            List<Column> columns = Lists.concat(batch.columns(), partitions(names, Map.of(), batch.rows()));
            listener.accept(new Run.Batch(columns, batch.rows(), batch.skipped()));
        }));
    }

    /** Those that the parts do not have themselves. */
    List<String> partitionNames(Sheet parts) {
        List<String> names = new ArrayList<>(partition(files.get(0).name()).keySet());
        for (SourceFile file : files) {
            if (!List.copyOf(partition(file.name()).keySet()).equals(names)) {
                throw new InputException("%s and %s are partitioned by different columns", files.get(0), file);
            }
        }
        parts.columns().stream()
                .map(Column::name)
                .filter(Column.Name::given)
                .forEach(own -> names.removeIf(own.text()::equalsIgnoreCase));
        return names;
    }

    private static List<Column> partitions(
            List<String> names, Map<String, Column.Type> declared, List<Sheet.Place> rows) {
        Map<String, Map<String, String>> byFile = new ConcurrentHashMap<>();
        List<Map<String, String>> cells = new LazyList<>(
                rows.size(), i -> byFile.computeIfAbsent(rows.get(i).file(), DataFolder::partition));
        return Lists.map(
                names,
                name -> new Column.Plain(
                        Column.Name.of(name),
                        declared.getOrDefault(name, Column.Type.TEXT),
                        new LazyList<>(rows.size(), i -> cells.get(i).getOrDefault(name, ""))));
    }

    private static Map<String, String> partition(String path) {
        Map<String, String> values = new LinkedHashMap<>();
        List<String> levels = List.of(path.split("/", -1));
        for (String level : levels.subList(0, levels.size() - 1)) {
            String[] pair = level.split("=", 2);
            if (pair.length == 2) {
                values.put(unescaped(pair[0]), pair[1].equals(NULL_PARTITION) ? "" : Cells.clean(unescaped(pair[1])));
            }
        }
        return values;
    }

    /** Writers escape as URLs do, but leave a plus sign, and a percent sign that starts no escape, as they are. */
    private static String unescaped(String text) {
        return URLDecoder.decode(text.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), UTF_8);
    }
}
