package shatter.input;

import static java.util.Objects.requireNonNull;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.hadoop.fs.FSDataInputStream;
import shatter.InputException;
import shatter.Lists;
import shatter.Text;
import shatter.input.sheet.Run;
import shatter.input.sheet.SourceFile;
import shatter.input.sheet.TextRun;
import shatter.search.Rounds;
import shatter.verify.CertificateFile;

/**
 * Whole lines of a large file of text. A line ends a row if an even number of quotes come before its end, so tasks count the quotes and the
 * lines in equal ranges of bytes, and the file is cut between rows. A stray quote may put a cut inside a cell. The piece before it then ends
 * in an open quote, which is an error and no misreading.
 *
 * @param to negative for a whole file, which may be gzipped
 * @param above the lines before it
 */
record TextPiece(SourceFile file, long from, long to, long above) implements Serializable {
    /** @param starts where its first row starts and the lines before that, after an even number of its quotes and after an odd one */
    private record Counted(long lines, int quotes, List<TextPiece> starts) implements Serializable {}

    static TextPiece whole(SourceFile file) {
        return new TextPiece(file, 0, -1, 0);
    }

    /** @param hasQuotes whether quotes enclose cells */
    static List<TextPiece> cut(SourceFile file, long bytes, boolean hasQuotes, Rounds rounds) {
        long length = file.length();
        int count = Math.toIntExact(length / bytes);
        long step = length / count;
        List<TextPiece> ranges =
                Lists.of(count, k -> new TextPiece(file, k * step, k + 1 == count ? length : (k + 1) * step, 0));
        List<Counted> counted =
                rounds.map(hasQuotes, ranges, (quoted, range) -> range.count(quoted), () -> "finding the rows");
        List<TextPiece> pieces = new ArrayList<>();
        TextPiece open = new TextPiece(file, 0, length, 0);
        long lines = 0;
        int quotes = 0;
        for (int k = 0; k < count; k++) {
            TextPiece start = counted.get(k).starts.get(quotes);
            if (k > 0 && start.from > 0 && start.from < length) {
                pieces.add(new TextPiece(file, open.from, start.from, open.above));
                open = new TextPiece(file, start.from, length, lines + start.above);
            }
            lines += counted.get(k).lines;
            quotes ^= counted.get(k).quotes;
        }
        pieces.add(open);
        return pieces;
    }

    private Counted count(boolean hasQuotes) {
        TextPiece[] starts = {whole(file), whole(file)};
        long lines = 0;
        int quotes = 0;
        long position = from;
        byte[] buffer = new byte[1 << 16];
        try (InputStream in = open()) {
            for (int read = in.read(buffer); read >= 0; read = in.read(buffer)) {
                for (int k = 0; k < read; k++) {
                    if (buffer[k] == '\n') {
                        lines++;
                        starts[quotes] = starts[quotes].from > 0
                                ? starts[quotes]
                                : new TextPiece(file, position + k + 1, to, lines);
                    } else if (buffer[k] == '"' && hasQuotes) {
                        quotes ^= 1;
                    }
                }
                position += read;
            }
        } catch (IOException e) {
            throw unreadable(e);
        }
        return new Counted(lines, quotes, List.of(starts));
    }

    /** @param inLastFile whether the source ends with its file */
    Run rows(TextRun form, String encoding, boolean inLastFile) {
        return listener -> {
            try (Reader text = new BufferedReader(
                    new InputStreamReader(open(), Charset.forName(encoding).newDecoder()), 1 << 16)) {
                text.mark(1);
                if (text.read() != '\ufeff') {
                    text.reset();
                }
                form.read(text, file.name(), above, inLastFile && (to < 0 || to == file.length()), listener);
            } catch (IOException e) {
                throw unreadable(e);
            } catch (UncheckedIOException e) {
                throw unreadable(requireNonNull(e.getCause()));
            }
        };
    }

    @SuppressWarnings("deprecation") // Spark 3.5 has no builder for a bounded stream.
    private InputStream open() throws IOException {
        FSDataInputStream in = file.open();
        if (to < 0) {
            return CertificateFile.unpacked(in);
        }
        in.seek(from);
        return new BoundedInputStream(in, to - from);
    }

    private InputException unreadable(IOException cause) {
        if (cause instanceof CharacterCodingException) {
            return new InputException("%s is not all in the encoding of its first lines; give --encoding", file);
        }
        Redaction redaction = Redaction.of(Provenance.Kind.FILE, file.address().toString());
        return new InputException("%s cannot be read: %s", file, redaction.sentence(Text.rootCause(cause)));
    }
}
