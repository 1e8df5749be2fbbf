package shatter.input.sheet;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.OptionalLong;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import shatter.InputException;
import shatter.Text;

/**
 * A file, or an entry of an archive, that can be read from its start any number of times.
 *
 * @param checksum the CRC-32 that an archive has for it. The zip library checks none, and a changed byte would be a changed point.
 */
public record Bytes(long length, Opener opener, OptionalLong checksum) {
    public interface Opener {
        InputStream open() throws IOException;
    }

    public interface Scan<T> {
        T read(InputStream in) throws IOException;
    }

    public static Bytes of(byte[] bytes) {
        return new Bytes(bytes.length, () -> new ByteArrayInputStream(bytes), OptionalLong.empty());
    }

    /** Reads the start, unchecked. */
    <T> T peek(Scan<T> scan) {
        try (InputStream in = opener.open()) {
            return scan.read(in);
        } catch (IOException e) {
            throw checksum.isPresent()
                    ? Archive.damaged(Text.rootCause(e))
                    : new InputException("it cannot be read: %s", Text.rootCause(e));
        }
    }

    /** Reads any part, and then the rest if there is a checksum to compare. */
    <T> T scan(Scan<T> scan) {
        return peek(raw -> {
            InputStream buffered = new BufferedInputStream(raw, 1 << 16);
            if (checksum.isEmpty()) {
                return scan.read(buffered);
            }
            CRC32 sum = new CRC32();
            InputStream in = new CheckedInputStream(buffered, sum);
            T read = scan.read(in);
            in.transferTo(OutputStream.nullOutputStream());
            if (sum.getValue() != checksum.getAsLong()) {
                throw Archive.damaged("a checksum is wrong");
            }
            return read;
        });
    }
}
