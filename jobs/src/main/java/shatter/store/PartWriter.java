package shatter.store;

import java.io.IOException;
import java.util.Map;
import java.util.UUID;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.DelegatingPositionOutputStream;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;
import org.apache.parquet.schema.MessageType;

/** One Parquet file of a table, written in the staging folder and seen by no reader until it is published. */
final class PartWriter {
    static final String FORMAT_KEY = "shatter.format";

    /** Compressed. Entries shrink some thirty times, and a reader holds a whole group. */
    private static final long ROW_GROUP_BYTES = 2 << 20;

    private final Folder folder;
    private final Table table;
    private final String name;
    private final Path staged;
    private final MessageType schema;
    private final ParquetWriter<Group> writer;

    PartWriter(Folder folder, Table table, String name) throws IOException {
        this.folder = folder;
        this.table = table;
        this.name = name;
        this.staged = new Path(folder.staging(), table + "-" + UUID.randomUUID());
        this.schema = table.schema();
        this.writer = ExampleParquetWriter.builder(new Staged())
                .withConf(folder.configuration())
                .withType(schema)
                .withCompressionCodec(CompressionCodecName.ZSTD)
                .withRowGroupSize(ROW_GROUP_BYTES)
                .withMinRowCountForPageSizeCheck(1)
                .withDictionaryEncoding("entry", false)
                .withDictionaryEncoding("labeling", false)
                .withStatisticsTruncateLength(64)
                .withExtraMetaData(Map.of(FORMAT_KEY, String.valueOf(Table.FORMAT)))
                .build();
    }

    static void write(Folder folder, Table table, String name, Iterable<Row> rows) throws IOException {
        PartWriter part = new PartWriter(folder, table, name);
        for (Row row : rows) {
            part.add(row);
        }
        part.publish();
    }

    String name() {
        return name;
    }

    void add(Row row) throws IOException {
        writer.write(Groups.fill(new SimpleGroup(schema), row));
    }

    void publish() throws IOException {
        writer.close();
        folder.publish(staged, folder.path(table, name));
    }

    /** Parquet's own adapter flushes on closing, but does not wait for the disk. */
    private final class Staged implements OutputFile {
        @Override
        public PositionOutputStream create(long blockSize) throws IOException {
            FSDataOutputStream out = folder.files().create(staged, true);
            return new DelegatingPositionOutputStream(out) {
                @Override
                public long getPos() {
                    return out.getPos();
                }

                @Override
                public void close() throws IOException {
                    try (out) {
                        if (out.hasCapability("hsync")) {
                            out.hsync();
                        }
                    }
                }
            };
        }

        @Override
        public PositionOutputStream createOrOverwrite(long blockSize) throws IOException {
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
