package shatter.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.Reader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.charset.UnsupportedCharsetException;
import java.util.function.Supplier;
import java.util.zip.GZIPInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import org.mozilla.universalchardet.ReaderFactory;
import shatter.InputException;
import shatter.Text;
import shatter.input.sheet.Bytes;
import shatter.store.Locations;
import shatter.verify.CertificateFile;

/**
 * A file that the user named: local unless it has a scheme, and {@code -} for standard input.
 *
 * @param location where to read it, which differs from the name when it was copied for a driver on another machine
 */
public record InputFile(String name, String location) {
    static final int MAX_BYTES = 64 << 20;
    private static final int START_BYTES = 1024;

    public static InputFile of(String name) {
        return new InputFile(name, name);
    }

    /** The text of a file of {@code data} that is in the jar. */
    static String builtIn(String name) {
        try (InputStream in = InputFile.class.getResourceAsStream("/shatter/" + name)) {
            if (in == null) {
                throw new InputException("it is not in the jar");
            }
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public boolean isLocal() {
        return !Locations.hasScheme(location);
    }

    /** Whether it can be read twice. */
    public boolean isRepeatable() {
        File file = new File(location);
        return !isLocal() || (!location.equals("-") && (file.isFile() || file.isDirectory() || !file.exists()));
    }

    /** The bytes, unpacked if they are gzipped. */
    public InputStream open() throws IOException {
        return CertificateFile.unpacked(raw());
    }

    /** For a repeatable file. */
    boolean isGzipped() {
        return reading(in -> in instanceof GZIPInputStream);
    }

    private InputStream raw() throws IOException {
        if (location.equals("-")) {
            return System.in;
        }
        if (isLocal()) {
            return new java.io.FileInputStream(location);
        }
        return path().getFileSystem(Locations.configuration()).open(path());
    }

    /** For Hadoop, which would take a local path to be on the cluster's file system. */
    Path path() {
        return isLocal() ? new Path("file", null, new File(location).getAbsolutePath()) : Locations.path(location);
    }

    FileStatus status() {
        try {
            return path().getFileSystem(Locations.configuration()).getFileStatus(path());
        } catch (IOException | IllegalArgumentException e) {
            throw unreadable(e);
        }
    }

    /** Hadoop takes a second to start, which a small local file need not wait for. */
    boolean isFolder() {
        return isLocal() ? new File(location).isDirectory() : status().isDirectory();
    }

    /** Of a repeatable file, unpacked. Gzip does not say how much it holds, and checks its sum only at the end. */
    long length() {
        if (isGzipped()) {
            return reading(in -> in.transferTo(OutputStream.nullOutputStream()));
        }
        return isLocal() ? new File(location).length() : status().getLen();
    }

    private <T> T reading(Bytes.Scan<T> scan) {
        try (InputStream in = open()) {
            return scan.read(in);
        } catch (IOException | IllegalArgumentException e) {
            throw unreadable(e);
        }
    }

    /** The first bytes that {@link #open} gives. Only a repeatable file can be read after this. */
    byte[] head(int length) {
        return reading(in -> in.readNBytes(length));
    }

    /** As many as tell its format, read as Latin-1. */
    String start() {
        return start(head(START_BYTES));
    }

    static String start(byte[] bytes) {
        return new String(bytes, 0, Math.min(START_BYTES, bytes.length), ISO_8859_1);
    }

    byte[] bytes() {
        byte[] bytes = head(MAX_BYTES + 1);
        if (bytes.length > MAX_BYTES) {
            throw new InputException("%s is larger than %d MB, which is the limit", this, MAX_BYTES >> 20);
        }
        return bytes;
    }

    public String text() {
        return decode(bytes(), null);
    }

    /** @param encoding null to have it detected */
    String decode(byte[] bytes, @Nullable Charset encoding) {
        StringWriter decoded = new StringWriter();
        try (Reader reader = encoding == null
                ? ReaderFactory.createBufferedReader(bytes, Charset.forName("windows-1252"))
                : new InputStreamReader(new ByteArrayInputStream(bytes), encoding)) {
            reader.transferTo(decoded);
        } catch (IOException | UnsupportedCharsetException e) {
            throw unreadable(e);
        }
        String text = decoded.toString();
        if (text.indexOf(0) >= 0) {
            throw new InputException(
                    "%s is not a text file, or is UTF-16 without a byte order mark, which needs --encoding", this);
        }
        return text.replaceFirst("^\ufeff+", "").replaceFirst("\u001a\\s*$", "");
    }

    public InputException unreadable(Exception cause) {
        if (isLocal() && !location.equals("-") && !new File(location).exists()) {
            return new InputException("there is no file %s", this);
        }
        String reason = Redaction.of(Provenance.Kind.FILE, name).sentence(Text.rootCause(cause));
        return new InputException("cannot read %s: %s", this, isLocal() && isFolder() ? "it is a folder" : reason);
    }

    /** Adds the file's name, and a place in it, to any complaint. */
    <T> T within(String place, Supplier<T> read) {
        return Wording.titled(this + place, read);
    }

    @Override
    public String toString() {
        return name.equals("-") ? "standard input" : Text.printable(Redaction.address(name));
    }
}
