package shatter.input;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.io.File;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import shatter.InputException;
import shatter.Text;
import shatter.store.Locations;
import shatter.store.ParquetRecords;

/** The cells of a Parquet file, or of a folder of them. Rows are numbered from 1. */
final class ParquetSheet {
    private static final String NO_NUMBER = "(not a number)";

    private ParquetSheet() {}

    static Sheet read(InputFile file) {
        Configuration configuration = Locations.configuration();
        Path path = file.isLocal()
                ? new Path("file", null, new File(file.location()).getAbsolutePath())
                : Locations.path(file.location());
        List<Type> fields = List.of();
        List<Sheet.Line> lines = new ArrayList<>();
        try {
            FileStatus[] parts = path.getFileSystem(configuration).listStatus(path);
            Arrays.sort(parts);
            for (FileStatus part : parts) {
                if (parts.length > 1 && !part.getPath().getName().matches("[^._].*\\.parquet")) {
                    continue;
                }
                try (ParquetRecords records = new ParquetRecords(part, configuration)) {
                    if (!fields.isEmpty()
                            && !fields.equals(records.metadata().getSchema().getFields())) {
                        throw new InputException("its files have different columns");
                    }
                    fields = records.metadata().getSchema().getFields();
                    for (Group group = records.next(); group != null; group = records.next()) {
                        Group row = group;
                        lines.add(new Sheet.Line(
                                lines.size() + 1L,
                                IntStream.range(0, fields.size())
                                        .mapToObj(j -> cell(row, j))
                                        .toList()));
                        Sheet.requireSize(lines.size(), fields.size(), (long) lines.size() * fields.size());
                    }
                }
            }
        } catch (InputException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            throw new InputException("it is not readable as Parquet: %s", Text.shorten(Text.rootCause(e), 160));
        }
        if (fields.isEmpty()) {
            throw new InputException("it is a folder with no Parquet files");
        }
        boolean binary = fields.stream()
                .filter(Type::isPrimitive)
                .map(field -> field.asPrimitiveType().getPrimitiveTypeName())
                .anyMatch(type -> type == PrimitiveTypeName.DOUBLE || type == PrimitiveTypeName.FLOAT);
        return new Sheet(
                fields.stream().map(Type::getName).toList(),
                fields.size(),
                lines,
                '.',
                false,
                binary
                        ? List.of(
                                "each floating-point value is read as the shortest decimal that stands for it, so 0.1 is one tenth")
                        : List.of());
    }

    private static String cell(Group row, int field) {
        Type type = row.getType().getType(field);
        if (row.getFieldRepetitionCount(field) == 0) {
            return "";
        }
        if (!type.isPrimitive() || type.isRepetition(Type.Repetition.REPEATED)) {
            return NO_NUMBER;
        }
        LogicalTypeAnnotation meaning = type.getLogicalTypeAnnotation();
        boolean unsigned =
                meaning instanceof LogicalTypeAnnotation.IntLogicalTypeAnnotation integer && !integer.isSigned();
        PrimitiveTypeName primitive = type.asPrimitiveType().getPrimitiveTypeName();
        if (meaning instanceof LogicalTypeAnnotation.DecimalLogicalTypeAnnotation decimal) {
            BigInteger digits = primitive == PrimitiveTypeName.INT32 || primitive == PrimitiveTypeName.INT64
                    ? new BigInteger(row.getValueToString(field, 0))
                    : new BigInteger(row.getBinary(field, 0).getBytes());
            return new BigDecimal(digits, decimal.getScale()).toString();
        }
        if (meaning != null
                && !(meaning instanceof LogicalTypeAnnotation.IntLogicalTypeAnnotation)
                && primitive != PrimitiveTypeName.BINARY) {
            return NO_NUMBER;
        }
        return switch (primitive) {
            case INT32 ->
                unsigned ? Integer.toUnsignedString(row.getInteger(field, 0)) : row.getValueToString(field, 0);
            case INT64 -> unsigned ? Long.toUnsignedString(row.getLong(field, 0)) : row.getValueToString(field, 0);
            case DOUBLE -> NumberOutput.toString(row.getDouble(field, 0), true);
            case FLOAT -> NumberOutput.toString(row.getFloat(field, 0), true);
            case BOOLEAN -> row.getBoolean(field, 0) ? "1" : "0";
            case BINARY -> Cells.clean(row.getString(field, 0));
            default -> NO_NUMBER;
        };
    }
}
