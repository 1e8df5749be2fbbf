package shatter.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.jspecify.annotations.Nullable;
import shatter.store.format.Format;

/**
 * What {@code separation} leaves in a results folder: a certificate, and a table of the separated rows. No other table refers to them, so
 * they need no lock. They are written under a hidden name, and then moved into place together.
 */
public record SeparationFolder(Folder results, String id) {
    private static final String ALL = "separations";
    private static final String CERTIFICATE = "certificate.jsonl";
    private static final String ROWS = "rows";

    private static final MessageType SCHEMA = MessageTypeParser.parseMessageType("""
            message separated_rows {
              optional binary id (STRING);
              optional binary file (STRING);
              optional int64 line;
              required int32 label;
              optional binary cells (STRING);
            }""");

    /**
     * A row of that table.
     *
     * @param line or the row's number; null in a table or a query
     * @param cells the values of a row that has neither an id nor a line
     */
    public record Listed(
            @Nullable String id,
            @Nullable String file,
            @Nullable Long line,
            int label,
            @Nullable String cells) implements Serializable {
        private Group group() {
            Group group = new SimpleGroup(SCHEMA).append("label", label);
            Optional.ofNullable(id).ifPresent(text -> group.add("id", text));
            Optional.ofNullable(file).ifPresent(text -> group.add("file", text));
            Optional.ofNullable(line).ifPresent(number -> group.add("line", number));
            Optional.ofNullable(cells).ifPresent(text -> group.add("cells", text));
            return group;
        }
    }

    /** One file of the table, made in memory on any machine. Only the driver need see the results folder. */
    public static byte[] part(Consumer<Consumer<Listed>> rows) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (var writer =
                PartWriter.open(new FSDataOutputStream(bytes, null), SCHEMA, new Configuration(false), "id", "line")) {
            rows.accept(row -> {
                try {
                    writer.write(row.group());
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    /** @param parts hands over each file of the table, at least one */
    public void write(String certificate, Consumer<Consumer<byte[]>> parts) {
        results.claim();
        Path staged = results.path(ALL + "/_" + UUID.randomUUID());
        Path target = results.path(ALL + "/" + id);
        AtomicLong count = new AtomicLong();
        results.run("write to", () -> {
            try {
                results.write(new Path(staged, CERTIFICATE), certificate.getBytes(UTF_8));
                parts.accept(bytes -> {
                    Path file = new Path(staged, ROWS + "/" + Format.partName(count.getAndIncrement()));
                    results.run("write to", () -> results.write(file, bytes));
                });
                results.files().delete(target, true);
                if (!results.files().rename(staged, target)) {
                    throw new IOException("could not move " + staged + " to " + target);
                }
            } finally {
                results.files().delete(staged, true);
            }
        });
    }

    /** Where it is, as the user would type it. */
    public String certificate() {
        return results.inner(ALL + "/" + id + "/" + CERTIFICATE).toString();
    }

    public String rows() {
        return results.inner(ALL + "/" + id + "/" + ROWS).toString();
    }
}
