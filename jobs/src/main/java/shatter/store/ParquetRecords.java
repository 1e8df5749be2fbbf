package shatter.store;

import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.parquet.HadoopReadOptions;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.FileMetaData;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.DelegatingSeekableInputStream;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.io.SeekableInputStream;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/** The records of any Parquet file, one after another. */
public final class ParquetRecords implements Closeable {
    private final ParquetFileReader file;
    private @Nullable RecordReader<Group> records;
    private final MessageType schema;
    private long left;

    public ParquetRecords(FileStatus status, Configuration configuration) throws IOException {
        this(HadoopInputFile.fromStatus(status, configuration), configuration);
    }

    ParquetRecords(String name, byte[] bytes, Configuration configuration) throws IOException {
        this(new InMemory(name, bytes), configuration);
    }

    private ParquetRecords(InputFile input, Configuration configuration) throws IOException {
        file = ParquetFileReader.open(
                input,
                HadoopReadOptions.builder(configuration)
                        .usePageChecksumVerification(true)
                        .build());
        schema = metadata().getSchema();
    }

    public FileMetaData metadata() {
        return file.getFileMetaData();
    }

    /** Null at the end. */
    public @Nullable Group next() throws IOException {
        while (records == null || left == 0) {
            PageReadStore pages = file.readNextRowGroup();
            if (pages == null) {
                return null;
            }
            left = pages.getRowCount();
            records =
                    new ColumnIOFactory().getColumnIO(schema).getRecordReader(pages, new GroupRecordConverter(schema));
        }
        left--;
        return records.read();
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    /** Bytes that Parquet reads as a file, through one stream. */
    private static final class InMemory extends ByteArrayInputStream implements InputFile {
        private final String name;

        InMemory(String name, byte[] bytes) {
            super(bytes);
            this.name = name;
        }

        @Override
        public long getLength() {
            return count;
        }

        @Override
        public SeekableInputStream newStream() {
            return new DelegatingSeekableInputStream(this) {
                @Override
                public long getPos() {
                    return pos;
                }

                @Override
                public void seek(long position) {
                    pos = Objects.checkIndex(Math.toIntExact(position), count + 1);
                }
            };
        }

        @Override
        public String toString() {
            return name;
        }
    }
}
