package shatter.input.sheet;

import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ObjLongConsumer;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.parquet.HadoopReadOptions;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.hadoop.util.HadoopCodecs;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.parquet.schema.MessageType;
import shatter.InputException;
import shatter.Lists;
import shatter.Text;
import shatter.input.sheet.ParquetField.Entries;
import shatter.space.LazyList;

/**
 * One of the Parquet files of a source. Rows count from 0 through all of those.
 *
 * @param firstRow its first
 */
record ParquetFile(SourceFile file, long firstRow) implements Serializable {
    /** The rows from one up to another, in a file that is open. */
    record RowGroup(
            FSDataInputStream file,
            CompressionCodecFactory codecs,
            MessageType schema,
            Map<List<String>, ColumnChunkMetaData> chunks,
            long first,
            long end) {
        /** As {@link ParquetLeaf#read}. A field that this file lacks has missing values. */
        ObjLongConsumer<Entries> reader(ParquetField field) {
            if (schema.containsField(field.path().get(0))) {
                return new ParquetLeaf(this, field)::read;
            }
            return (entries, row) -> {
                entries.cells().addText("");
                entries.lists().add(null);
            };
        }
    }

    interface Reading {
        void run() throws IOException;
    }

    void guarded(Reading reading) {
        try {
            reading.run();
        } catch (InputException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            throw new InputException("%s is not readable as Parquet: %s", file, Text.shorten(Text.rootCause(e), 160));
        }
    }

    ParquetMetadata footer() throws IOException {
        var options = HadoopReadOptions.builder(file.configuration()).build();
        try (var reader =
                ParquetFileReader.open(HadoopInputFile.fromPath(file.path(), file.configuration()), options)) {
            return reader.getFooter();
        }
    }

    /** Hands over the row groups that have some of the rows from one up to another. */
    void read(ParquetMetadata footer, long from, long to, Consumer<RowGroup> listener) throws IOException {
        CompressionCodecFactory codecs = HadoopCodecs.newFactory(file.configuration(), 0);
        try (FSDataInputStream in = file.open()) {
            long first = firstRow;
            for (BlockMetaData block : footer.getBlocks()) {
                long end = first + block.getRowCount();
                if (Math.max(first, from) < Math.min(end, to)) {
                    Map<List<String>, ColumnChunkMetaData> chunks = new HashMap<>();
                    block.getColumns()
                            .forEach(chunk -> chunks.put(List.of(chunk.getPath().toArray()), chunk));
                    listener.accept(
                            new RowGroup(in, codecs, footer.getFileMetaData().getSchema(), chunks, first, end));
                }
                first = end;
            }
        } finally {
            codecs.release();
        }
    }

    /** All its rows, in runs of row groups of about so many bytes. */
    List<Run.Piece> pieces(List<BlockMetaData> blocks, List<ParquetField> fields, long most) {
        List<Run.Piece> pieces = new ArrayList<>();
        long end = firstRow;
        for (Iterator<BlockMetaData> left = blocks.iterator(); left.hasNext(); ) {
            long first = end;
            long bytes = 0;
            while (left.hasNext() && bytes < most) {
                BlockMetaData block = left.next();
                // Cells that take no room still take time.
                bytes += Math.max(
                        block.getTotalByteSize(),
                        8 * block.getRowCount() * block.getColumns().size());
                end += block.getRowCount();
            }
            pieces.add(new Run.Piece(bytes, run(fields, first, end)));
        }
        return pieces;
    }

    private Run run(List<ParquetField> fields, long from, long to) {
        return listener -> guarded(() -> read(footer(), from, to, group -> inBatches(group, fields, listener)));
    }

    private void inBatches(RowGroup group, List<ParquetField> fields, Consumer<Run.Batch> listener) {
        IdentityHashMap<ParquetField, ObjLongConsumer<Entries>> readers = new IdentityHashMap<>();
        for (long next = group.first; next < group.end; next += Run.BATCH) {
            long first = next;
            int rows = (int) Math.min(Run.BATCH, group.end - first);
            Function<ParquetField, Entries> load = field -> {
                Entries entries = field.entries(rows);
                ObjLongConsumer<Entries> reader = readers.computeIfAbsent(field, group::reader);
                for (int i = 0; i < rows; i++) {
                    reader.accept(entries, first + i);
                }
                return entries;
            };
            List<Column> columns = Lists.map(fields, field -> field.column(Column.Name.of(""), rows, load));
            listener.accept(new Run.Batch(
                    columns, new LazyList<>(rows, i -> Sheet.Place.row(first + i + 1, file.name())), List.of()));
        }
    }
}
