package shatter.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSError;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.UnsupportedFileSystemException;
import shatter.InputException;
import shatter.Text;
import shatter.store.format.Format;
import shatter.store.format.ResultTable;

/** Where things lie in a results folder, and how its files are listed, read and written. */
public final class Folder {
    /** Work that may fail in the storage. */
    public interface Work<T> {
        T run() throws IOException;
    }

    /** The same, with no result. */
    public interface Action {
        void run() throws IOException;
    }

    static final int READ_ATTEMPTS = 4;

    private final String shown;
    private final Configuration configuration;
    private final FileSystem files;
    private final Path root;

    public Folder(String location) {
        if (location.isBlank()) {
            throw new InputException("--results needs a folder's name");
        }
        String typed = Text.printable(location);
        Path path = Locations.path(location);
        try {
            configuration = Locations.forWriting(path);
            files = FileSystem.newInstance(path.toUri(), configuration);
        } catch (UnsupportedFileSystemException e) {
            throw new InputException("cannot use %s: %s", typed, Text.rootCause(e));
        } catch (IOException | RuntimeException e) {
            throw new StoreException("cannot reach " + typed, e);
        }
        root = files.makeQualified(path);
        // A name with no scheme follows fs.defaultFS, which would puzzle someone who looks for it on the local disk.
        shown = isLocal() || Locations.hasScheme(location) ? typed : Text.printable(root.toString());
    }

    private Folder(Folder outer, String name) {
        shown = outer.shown.replaceFirst("/*$", "/") + name;
        configuration = outer.configuration;
        files = outer.files;
        root = outer.path(name);
    }

    /** A results folder inside this one. */
    Folder inner(String name) {
        return new Folder(this, name);
    }

    /** Runs the work, and turns a failure of the storage into a message that says what was being done. */
    public <T> T attempt(String doing, Work<T> work) {
        try {
            return work.run();
        } catch (IOException | UncheckedIOException | FSError | org.apache.parquet.ParquetRuntimeException e) {
            throw new StoreException("cannot " + doing + " " + shown, e);
        }
    }

    public void run(String doing, Action action) {
        attempt(doing, () -> {
            action.run();
            return this;
        });
    }

    /** Whether it holds results. Refuses a folder that holds anything else, or a newer format. */
    public boolean holdsResults() {
        return attempt("read", () -> {
            if (!files.exists(root)) {
                return false;
            }
            if (!files.getFileStatus(root).isDirectory()) {
                throw new InputException("%s is a file, not a results folder; choose another with --results", shown);
            }
            List<String> names = names(root);
            List<String> formats = names.stream()
                    .filter(name -> name.startsWith(Format.MARKER))
                    .toList();
            formats.forEach(name -> Format.requireKnownVersion(name.substring(Format.MARKER.length()), shown));
            if (formats.isEmpty()
                    && names.stream().anyMatch(name -> !name.equals(".gitkeep") && !name.equals(".DS_Store"))) {
                throw new InputException(
                        "%s holds something other than Shatter's results; choose another folder with --results", shown);
            }
            return !formats.isEmpty();
        });
    }

    /** The columns that its files are known to have. There are none before its first run. Refuses any that are unknown. */
    Set<String> columns() throws IOException {
        Set<String> listed = lines(Format.COLUMN_LIST);
        Format.requireKnownColumns(listed, shown);
        return listed.isEmpty() && files.exists(path(Format.MARKER + 1)) ? Format.columnsOfFormat1() : listed;
    }

    /** The instances whose rows are being removed. */
    Set<String> forgetting() throws IOException {
        return lines(Format.FORGETTING);
    }

    private Set<String> lines(String name) throws IOException {
        return text(name).lines().collect(Collectors.toSet());
    }

    public void requireResults() {
        if (!holdsResults()) {
            throw new InputException(
                    "there are no results in %s; run something first, or name their folder with --results", shown);
        }
    }

    /** Refuses to have a directory overwritten that is a results folder, lies in one, or could hold one. */
    public static void requireApartFromResults(Path directory) {
        Folder target = new Folder(directory.toString());
        target.run("read", () -> {
            Path real = target.isLocal()
                    ? new Path(new File(target.root.toUri().getPath())
                            .getCanonicalFile()
                            .toURI())
                    : target.root;
            for (Path above = real; above != null; above = above.getParent()) {
                for (int version = 1; version <= Format.VERSION; version++) {
                    if (target.files.exists(new Path(above, Format.MARKER + version))) {
                        throw new InputException("%s is part of a results folder, which sql never changes", target);
                    }
                }
            }
            if (target.list(real).stream().anyMatch(FileStatus::isDirectory)) {
                throw new InputException("%s holds other folders, so sql does not overwrite it", target);
            }
        });
    }

    /** Makes it a results folder, unless it is one. */
    public void claim() {
        if (!holdsResults()) {
            run("create", this::mark);
        }
    }

    void mark() throws IOException {
        write(path(Format.MARKER + Format.VERSION), new byte[0]);
    }

    public FileSystem files() {
        return files;
    }

    Configuration configuration() {
        return configuration;
    }

    public Path root() {
        return root;
    }

    public Path path(String name) {
        return new Path(root, name);
    }

    Path staging() {
        return path(Format.STAGING);
    }

    boolean isLocal() {
        return "file".equals(root.toUri().getScheme());
    }

    private List<FileStatus> list(Path directory) throws IOException {
        try {
            return List.of(files.listStatus(directory));
        } catch (FileNotFoundException e) {
            return List.of();
        }
    }

    List<String> names(Path directory) throws IOException {
        return list(directory).stream()
                .map(status -> status.getPath().getName())
                .sorted()
                .toList();
    }

    /** The files that a plain Parquet reader would take for the table's, and any that stands in for one, by name. */
    <R extends Record> List<TableFile<R>> parts(ResultTable<R> table) throws IOException {
        Map<String, TableFile<R>> parts = new TreeMap<>();
        for (FileStatus status : list(path(table.toString()))) {
            String own = status.getPath().getName();
            String name = Replacement.predecessor(own).orElse(own);
            if (!name.startsWith("_") && !name.startsWith(".") && (name.equals(own) || !parts.containsKey(name))) {
                parts.put(
                        name,
                        new TableFile<>(
                                this, table, name, status.getPath(), status.getLen(), status.getModificationTime()));
            }
        }
        return List.copyOf(parts.values());
    }

    <R extends Record> Optional<TableFile<R>> part(ResultTable<R> table, String name) throws IOException {
        return parts(table).stream().filter(file -> file.name().equals(name)).findFirst();
    }

    public byte[] read(Path file) throws IOException {
        try (InputStream in = files.open(file)) {
            return in.readAllBytes();
        }
    }

    /**
     * A file of the folder itself, which is empty if there is none. Another run may be rewriting it, and some stores then fail the
     * read, so it is tried again.
     */
    String text(String name) throws IOException {
        for (int attempt = 1; ; attempt++) {
            try {
                return new String(read(path(name)), UTF_8);
            } catch (FileNotFoundException e) {
                return "";
            } catch (IOException e) {
                if (attempt == READ_ATTEMPTS) {
                    throw e;
                }
            }
        }
    }

    public void write(Path file, byte[] bytes) throws IOException {
        try (OutputStream out = files.create(file, true)) {
            out.write(bytes);
        }
    }

    /** Deletes a file of the folder itself, if it is there. */
    void delete(String name) throws IOException {
        files.delete(path(name), false);
    }

    /** Writes a file of the folder itself, whole or not at all. */
    public void replace(String name, byte[] bytes) throws IOException {
        Path staged = path("_" + UUID.randomUUID());
        try {
            write(staged, bytes);
            Replacement.publish(this, staged, path(name));
        } finally {
            files.delete(staged, false);
        }
    }

    @Override
    public String toString() {
        return shown;
    }
}
