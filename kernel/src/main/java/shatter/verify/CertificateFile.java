package shatter.verify;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.FilterReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;
import shatter.InputException;
import shatter.Text;
import shatter.certificate.Certificate;
import shatter.certificate.Sha256;
import shatter.certificate.SharedLemmas;
import shatter.model.Problem;
import shatter.proof.Extensions;

/** A certificate file, read a line at a time and trusted in nothing. */
public final class CertificateFile implements AutoCloseable {
    public static final int MAX_LINE = 64 << 20;

    /** With this setting, Jackson's parsers read from a decoder for the encoding that it detects. */
    private static final JsonFactory DECODER = JsonFactory.builder()
            .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
            .build();

    private final String name;
    private final BufferedReader reader;
    private final MessageDigest digest = Sha256.start();
    private final Certificate.Header header;
    private final SharedLemmas lemmas = new SharedLemmas(Runtime.getRuntime().maxMemory() / 3, MAX_LINE);
    private final @Nullable Line symmetry;
    private @Nullable Line orderTypes;
    private @Nullable Line peeked;
    private long number;

    /** The characters that were fetched for the line being read. */
    private int fetched;

    /**
     * @param name fit to print
     * @param in the bytes, which may be gzipped. They are closed with the file.
     */
    public CertificateFile(String name, InputStream in) {
        this.name = name;
        try {
            reader = lines((Reader) DECODER.createParser(unpacked(in)).getInputSource());
        } catch (IOException e) {
            throw unreadable(e);
        }
        try {
            Line first = next();
            if (first == null) {
                throw new InputException("%s is empty", name);
            }
            header = first.within(() -> Certificate.Header.read(first.text()));
            Line second = next();
            peeked = second;
            boolean orbits = second != null && second.within(() -> Certificate.opensOrbits(second.text()));
            orderTypes = second != null && isOrderTypes(second) ? second : null;
            symmetry = orbits ? next(1).get(0) : null;
        } catch (InputException e) {
            close();
            throw e;
        }
    }

    /** The bytes, unpacked if they are gzipped. */
    public static InputStream unpacked(InputStream raw) throws IOException {
        InputStream in = new BufferedInputStream(raw, 1 << 16);
        in.mark(2);
        boolean gzipped = in.read() == 0x1f && in.read() == 0x8b;
        in.reset();
        return gzipped ? new GZIPInputStream(in, 1 << 16) : in;
    }

    private InputException unreadable(IOException cause) {
        return new InputException("cannot read %s: %s", name, Text.rootCause(cause));
    }

    public String name() {
        return name;
    }

    public Problem problem() {
        return header.problem();
    }

    /** The line that opens it, if it is a proof by orbits. That is not among its entries. */
    public Optional<Line> symmetry() {
        return Optional.ofNullable(symmetry);
    }

    /** Its first entry, if that is of order types. The file then seems to end after those, until {@link #leaveOrderTypes}. */
    public Optional<Line> orderTypes() {
        return Optional.ofNullable(orderTypes);
    }

    public void leaveOrderTypes() {
        orderTypes = null;
    }

    private static boolean isOrderTypes(Line line) {
        return line.within(() -> Certificate.isOfKind(line.text(), Extensions.KEY));
    }

    /** The next entries, each with the lemmas that it cites in it, until they have about this many characters. Empty at the end. */
    public List<Line> next(long characters) {
        List<Line> lines = new ArrayList<>();
        for (long left = characters; left > 0; ) {
            Line line = next();
            if (line == null || (orderTypes != null && !isOrderTypes(line))) {
                peeked = line;
                break;
            }
            Optional<String> entry = line.within(() -> {
                header.requireHolds(line.text());
                return lemmas.resolve(line.text());
            });
            if (entry.isPresent()) {
                lines.add(new Line(name, line.number(), entry.get()));
                left -= entry.get().length() + 50;
            }
        }
        return lines;
    }

    /** The rest of the file, a batch at a time. */
    public Iterable<List<Line>> batches(long characters) {
        return () -> Stream.generate(() -> next(characters))
                .takeWhile(lines -> !lines.isEmpty())
                .iterator();
    }

    private @Nullable Line next() {
        if (peeked != null) {
            Line line = peeked;
            peeked = null;
            return line;
        }
        for (String text = readLine(); text != null; text = readLine()) {
            String line = clean(text);
            if (!line.isEmpty()) {
                digest.update((line + "\n").getBytes(UTF_8));
                return new Line(name, number, line);
            }
        }
        return null;
    }

    /** Without what a word processor or joining two files may add: odd spaces at the ends, and a printer's minus sign. */
    private static String clean(String line) {
        int from = 0;
        int to = line.length();
        while (from < to && isPadding(line.charAt(from))) {
            from++;
        }
        while (to > from && isPadding(line.charAt(to - 1))) {
            to--;
        }
        return line.substring(from, to).replace('\u2212', '-');
    }

    private static boolean isPadding(char c) {
        return Character.isWhitespace(c) || Character.isSpaceChar(c) || c == '\u200b' || c == '\ufeff';
    }

    /** A BufferedReader would hold a line of any length, so its text seems to end once a line is surely too long. */
    private BufferedReader lines(Reader text) {
        return new BufferedReader(new FilterReader(text) {
            @Override
            public int read(char[] into, int at, int most) throws IOException {
                // One of those fetched may be the end of the line before.
                int read = fetched > MAX_LINE + 1 ? -1 : super.read(into, at, most);
                fetched += read;
                return read;
            }
        });
    }

    private @Nullable String readLine() {
        number++;
        fetched = 0;
        try {
            String line = reader.readLine();
            if (line != null && line.length() > MAX_LINE) {
                throw new InputException(
                        "%s, line %d is longer than %d MB, which is the limit", name, number, MAX_LINE >> 20);
            }
            return line;
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    /** A hash of the lines read so far. Call it once. */
    public String digest() {
        return HexFormat.of().formatHex(digest.digest(), 0, 16);
    }

    @Override
    public void close() {
        try {
            reader.close();
        } catch (IOException e) {
            throw unreadable(e);
        }
    }
}
