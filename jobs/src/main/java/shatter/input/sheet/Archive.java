package shatter.input.sheet;

import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.input.BoundedInputStream;
import shatter.InputException;
import shatter.Lists;
import shatter.Text;

/** A zip file, as workbooks and NumPy's archives are. */
public final class Archive implements AutoCloseable {
    private final ZipFile zip;
    private final List<ZipArchiveEntry> entries;

    // The builder that replaces this constructor is missing from the Commons Compress of early Spark 3.5 releases.
    @SuppressWarnings("deprecation")
    public Archive(SeekableByteChannel packed) {
        try {
            zip = new ZipFile(packed);
        } catch (IOException e) {
            throw damaged(Text.rootCause(e));
        }
        entries = Collections.list(zip.getEntries());
    }

    @Override
    public void close() {
        ZipFile.closeQuietly(zip);
    }

    public static boolean holds(String head) {
        return head.startsWith("PK\3\4");
    }

    public List<String> names() {
        return Lists.map(entries, ZipArchiveEntry::getName);
    }

    boolean has(String name) {
        return entry(name).isPresent();
    }

    /** The names of a workbook's parts may differ in case from what refers to them. */
    private Optional<ZipArchiveEntry> entry(String name) {
        return Optional.ofNullable(zip.getEntry(name))
                .or(() -> entries.stream()
                        .filter(entry -> entry.getName().equalsIgnoreCase(name))
                        .findFirst());
    }

    void requireUnpacked(int maxBytes) {
        if (entries.stream().mapToDouble(ZipArchiveEntry::getSize).sum() > maxBytes) {
            throw new InputException("it unpacks to more than %d MB, which is the limit", maxBytes >> 20);
        }
    }

    /** After {@link #requireUnpacked}. */
    byte[] bytes(String name) {
        Bytes entry = open(name);
        return entry.scan(in -> in.readNBytes((int) entry.length()));
    }

    Bytes open(String name) {
        ZipArchiveEntry entry = entry(name).orElseThrow(() -> damaged(Text.quote(name) + " is missing"));
        return new Bytes(
                entry.getSize(),
                () -> new BoundedInputStream(zip.getInputStream(entry), entry.getSize()),
                OptionalLong.of(entry.getCrc()));
    }

    static InputException damaged(String cause) {
        return new InputException("it is a damaged zip archive: %s", cause);
    }
}
