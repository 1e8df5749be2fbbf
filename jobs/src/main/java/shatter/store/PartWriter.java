package shatter.store;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.DelegatingPositionOutputStream;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;
import org.apache.parquet.schema.MessageType;
import shatter.store.format.Format;
import shatter.store.format.ResultTable;
import shatter.store.format.StoredRow;

/** One Parquet file of a table, written in the staging folder and seen by no reader until it is published. */
final class PartWriter<R extends Record> {
    /** Compressed. Entries shrink some thirty times, and a reader holds a whole group. */
    private static final long ROW_GROUP_BYTES = 2 << 20;

    final String name;
    private final Folder folder;
    private final ResultTable<R> table;
    private final Path staged;
    private final ParquetWriter<Group> writer;
    private boolean finished;

    PartWriter(Folder folder, ResultTable<R> table, String name) throws IOException {
        this.folder = folder;
        this.table = table;
        this.name = name;
        this.staged = new Path(folder.staging(), table + "-" + UUID.randomUUID());
        FSDataOutputStream out = folder.files().create(staged, true);
        this.writer = open(out, table.schema(), folder.configuration(), "entry", "labeling", "listed", "opened");
    }

    /** @param plain the columns whose values seldom repeat */
    static ParquetWriter<Group> open(
            FSDataOutputStream out, MessageType schema, Configuration configuration, String... plain)
            throws IOException {
        ExampleParquetWriter.Builder builder = ExampleParquetWriter.builder(new Synced(out))
                .withConf(configuration)
                .withType(schema)
                .withCompressionCodec(CompressionCodecName.ZSTD)
                .withRowGroupSize(ROW_GROUP_BYTES)
                .withMinRowCountForPageSizeCheck(1)
                .withStatisticsTruncateLength(64)
                .withExtraMetaData(Map.of(Format.VERSION_KEY, String.valueOf(Format.VERSION)));
        List.of(plain).forEach(column -> builder.withDictionaryEncoding(column, false));
        return builder.build();
    }

    void add(R row) throws IOException {
        writer.write(table.store(row).toGroup());
    }

    void addAll(List<StoredRow<R>> rows) throws IOException {
        for (StoredRow<R> row : rows) {
            writer.write(row.toGroup());
        }
    }

    /** Frees its buffers, where it has to wait before it is published. */
    void finish() throws IOException {
        if (!finished) {
            finished = true;
            writer.close();
        }
    }

    /** Adds its last rows, and moves it in. */
    void publish(List<R> last) throws IOException {
        for (R row : last) {
            add(row);
        }
        finish();
        Replacement.publish(folder, staged, new Path(folder.path(table.toString()), name));
    }

    /** Parquet's own adapter flushes on closing, but does not wait for the disk. */
    private record Synced(FSDataOutputStream file) implements OutputFile {
        @Override
        public PositionOutputStream create(long blockSize) {
            return new DelegatingPositionOutputStream(file) {
                @Override
                public long getPos() {
                    return file.getPos();
                }

                @Override
                public void close() throws IOException {
                    try (file) {
                        if (file.hasCapability("hsync")) {
                            file.hsync();
                        }
                    }
                }
            };
        }

        @Override
        public PositionOutputStream createOrOverwrite(long blockSize) {
            return create(blockSize);
        }

        @Override
        public boolean supportsBlockSize() {
            return false;
        }

        @Override
        public long defaultBlockSize() {
            return 0;
        }
    }
}
