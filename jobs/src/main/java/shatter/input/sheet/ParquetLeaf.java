package shatter.input.sheet;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.CRC32;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Dictionary;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.ValuesType;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.column.values.deltastrings.DeltaByteArrayReader;
import org.apache.parquet.column.values.rle.ZeroIntegerValuesReader;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;
import shatter.input.sheet.PackedCells.Kind;

/**
 * The values of a plain field or a list in one row group, read forwards and a page at a time. The library's own reader loads a whole row
 * group, which pandas makes of a million rows. It decodes everything here but pages of plain numbers, which it would take a byte at a
 * time, and which are most of a tall table.
 */
final class ParquetLeaf {
    private static final int ENDED = -1;

    private final ParquetFile.RowGroup group;
    private final ColumnDescriptor column;
    private final ColumnChunkMetaData chunk;
    private final PrimitiveTypeName type;
    private final @Nullable LogicalTypeAnnotation meaning;
    private final Kind kind;
    private final boolean isNarrow;
    /** The definition level of an entry of its list, which may still be null. */
    private int listed;

    private @Nullable Dictionary dictionary;
    private long nextPage;
    private long leftInChunk;
    private int leftInPage;
    private int lastLength;

    // The current page. Its numbers are plain if that is not null.
    private ValuesReader repetitions = new ZeroIntegerValuesReader();
    private ValuesReader definitions = repetitions;
    private ValuesReader encoded = repetitions;
    private @Nullable ByteBuffer plain;

    // The next value.
    private long row;
    private int repetition;
    private int definition;

    ParquetLeaf(ParquetFile.RowGroup group, ParquetField field) {
        this.group = group;
        List<String> path = new ArrayList<>(field.path());
        for (Type level = group.schema().getType(path.toArray(String[]::new)); ; path.add(level.getName())) {
            if (level.isRepetition(Type.Repetition.REPEATED)) {
                listed = group.schema().getMaxDefinitionLevel(path.toArray(String[]::new));
            }
            if (level.isPrimitive()) {
                break;
            }
            level = level.asGroupType().getType(0);
        }
        column = group.schema().getColumnDescription(path.toArray(String[]::new));
        chunk = requireNonNull(group.chunks().get(path), "a row group lacks a column");
        type = column.getPrimitiveType().getPrimitiveTypeName();
        meaning = column.getPrimitiveType().getLogicalTypeAnnotation();
        isNarrow = type == PrimitiveTypeName.INT32 || type == PrimitiveTypeName.FLOAT;
        kind = switch (type) {
            case DOUBLE -> Kind.DOUBLE;
            case FLOAT -> Kind.FLOAT;
            case BOOLEAN, INT32, INT64 -> wholeKind(meaning);
            default -> ParquetField.type(column.getPrimitiveType()) == Column.Type.FLOAT16 ? Kind.HALF : Kind.TEXT;
        };
        nextPage = chunk.getStartingPos();
        leftInChunk = chunk.getValueCount();
        row = group.first();
        advance();
    }

    private static Kind wholeKind(@Nullable LogicalTypeAnnotation meaning) {
        if (meaning instanceof DecimalLogicalTypeAnnotation || meaning instanceof DateLogicalTypeAnnotation) {
            return Kind.TEXT;
        }
        return meaning instanceof IntLogicalTypeAnnotation whole && !whole.isSigned() ? Kind.UNSIGNED : Kind.WHOLE;
    }

    /** Adds the entry of a row, which must come after those that were read before. */
    void read(ParquetField.Entries entries, long wanted) {
        for (; row < wanted && definition != ENDED; row++) {
            do {
                skip();
            } while (repetition > 0);
        }
        row++;
        if (definition == ENDED) {
            throw new IllegalStateException("it has fewer rows than its footer says");
        }
        if (listed == 0) {
            add(entries.cells());
        } else if (definition < listed) {
            entries.lists().add(definition == listed - 1 ? List.of() : null);
            advance();
        } else {
            PackedCells list = new PackedCells(lastLength);
            do {
                add(list);
            } while (repetition > 0);
            lastLength = list.size();
            entries.lists().add(list);
        }
    }

    private void skip() {
        if (definition == column.getMaxDefinitionLevel()) {
            if (plain == null) {
                encoded.skip();
            } else {
                plain.position(plain.position() + (isNarrow ? Integer.BYTES : Long.BYTES));
            }
        }
        advance();
    }

    private void add(PackedCells cells) {
        if (definition < column.getMaxDefinitionLevel()) {
            cells.addText("");
        } else if (kind == Kind.TEXT) {
            cells.addText(text());
        } else {
            cells.append(kind, kind == Kind.UNSIGNED && isNarrow ? bits() & 0xffffffffL : bits());
        }
        advance();
    }

    private long bits() {
        if (plain != null) {
            return isNarrow ? plain.getInt() : plain.getLong();
        }
        return switch (type) {
            case BOOLEAN -> encoded.readBoolean() ? 1 : 0;
            case INT32 -> encoded.readInteger();
            case INT64 -> encoded.readLong();
            case FLOAT -> Float.floatToRawIntBits(encoded.readFloat());
            case DOUBLE -> Double.doubleToRawLongBits(encoded.readDouble());
            default ->
                encoded.readBytes()
                        .toByteBuffer()
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .getShort();
        };
    }

    private String text() {
        if (meaning instanceof DecimalLogicalTypeAnnotation decimal) {
            BigInteger digits = type.javaType.isPrimitive()
                    ? BigInteger.valueOf(bits())
                    : new BigInteger(encoded.readBytes().getBytes());
            return new BigDecimal(digits, decimal.getScale()).toString();
        }
        if (meaning instanceof DateLogicalTypeAnnotation) {
            return LocalDate.ofEpochDay(bits()).toString();
        }
        Binary bytes = encoded.readBytes();
        return type == PrimitiveTypeName.BINARY
                ? Cells.clean(bytes.toStringUsingUTF8())
                : HexFormat.of().formatHex(bytes.getBytes());
    }

    /** Reads the levels of the next value. */
    private void advance() {
        while (leftInPage == 0 && leftInChunk > 0) {
            try {
                turnPage();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        boolean more = leftInPage > 0;
        leftInPage -= more ? 1 : 0;
        repetition = more && listed > 0 ? repetitions.readInteger() : 0;
        definition = more ? definitions.readInteger() : ENDED;
    }

    /** Arrow may write an empty page, on which the decoders would fail. */
    private void turnPage() throws IOException {
        group.file().seek(nextPage);
        PageHeader header = Util.readPageHeader(group.file());
        byte[] body = group.file().readNBytes(header.getCompressed_page_size());
        nextPage = group.file().getPos();
        CRC32 sum = new CRC32();
        sum.update(body);
        if (body.length < header.getCompressed_page_size()
                || (header.isSetCrc() && header.getCrc() != (int) sum.getValue())) {
            throw new IOException("a page is cut short, or its checksum is wrong");
        }
        DataPageHeader first = header.getData_page_header();
        DataPageHeaderV2 second = header.getData_page_header_v2();
        if (header.getType() == PageType.DICTIONARY_PAGE) {
            var words = header.getDictionary_page_header();
            Encoding encoding = encoding(words.getEncoding());
            dictionary = encoding.initDictionary(
                    column, new DictionaryPage(unpacked(body, 0, header), words.getNum_values(), encoding));
        } else if (header.getType() == PageType.DATA_PAGE && first.getNum_values() > 0) {
            leftInPage = first.getNum_values();
            ByteBufferInputStream in = unpacked(body, 0, header).toInputStream();
            repetitions = levels(encoding(first.getRepetition_level_encoding()), ValuesType.REPETITION_LEVEL, in);
            definitions = levels(encoding(first.getDefinition_level_encoding()), ValuesType.DEFINITION_LEVEL, in);
            openValues(encoding(first.getEncoding()), in);
        } else if (header.getType() == PageType.DATA_PAGE_V2 && second.getNum_values() > 0) {
            // In the second version, the levels stand before the values and are never compressed.
            leftInPage = second.getNum_values();
            int middle = second.getRepetition_levels_byte_length();
            int end = middle + second.getDefinition_levels_byte_length();
            repetitions = levels(Encoding.RLE, ValuesType.REPETITION_LEVEL, withLength(body, 0, middle));
            definitions = levels(Encoding.RLE, ValuesType.DEFINITION_LEVEL, withLength(body, middle, end));
            BytesInput values = second.isIs_compressed() && end < body.length
                    ? unpacked(body, end, header)
                    : BytesInput.from(body, end, body.length - end);
            openValues(encoding(second.getEncoding()), values.toInputStream());
        }
        leftInChunk -= leftInPage;
    }

    private BytesInput unpacked(byte[] body, int from, PageHeader header) throws IOException {
        BytesInput packed = BytesInput.from(body, from, body.length - from);
        int size = header.getUncompressed_page_size() - from;
        return BytesInput.copy(group.codecs().getDecompressor(chunk.getCodec()).decompress(packed, size));
    }

    /** Levels as the first version has them. */
    private static ByteBufferInputStream withLength(byte[] body, int from, int to) throws IOException {
        return BytesInput.concat(BytesInput.fromInt(to - from), BytesInput.from(body, from, to - from))
                .toInputStream();
    }

    private ValuesReader levels(Encoding encoding, ValuesType which, ByteBufferInputStream in) throws IOException {
        ValuesReader reader = encoding.getValuesReader(column, which);
        reader.initFromPage(leftInPage, in);
        return reader;
    }

    private void openValues(Encoding encoding, ByteBufferInputStream in) throws IOException {
        plain = null;
        if (encoding == Encoding.PLAIN
                && type.javaType.isPrimitive()
                && type != PrimitiveTypeName.BOOLEAN
                && in.available() > 0) {
            plain = in.slice(in.available()).order(ByteOrder.LITTLE_ENDIAN);
            return;
        }
        ValuesReader before = encoded;
        encoded = encoding.usesDictionary()
                ? encoding.getDictionaryBasedValuesReader(
                        column, ValuesType.VALUES, requireNonNull(dictionary, "a dictionary is missing"))
                : encoding.getValuesReader(column, ValuesType.VALUES);
        encoded.initFromPage(leftInPage, in);
        // Old writers began a page's first string with the last of the page before.
        if (encoded instanceof DeltaByteArrayReader strings && before instanceof DeltaByteArrayReader) {
            strings.setPreviousReader(before);
        }
    }

    private static Encoding encoding(org.apache.parquet.format.Encoding stored) {
        return Encoding.valueOf(stored.name());
    }
}
