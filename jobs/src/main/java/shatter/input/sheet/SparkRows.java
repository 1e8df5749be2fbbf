package shatter.input.sheet;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.CatalystTypeConverters;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.IntegerType;
import org.apache.spark.sql.types.LongType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimestampType;
import org.apache.spark.sql.types.UserDefinedType;
import org.jspecify.annotations.Nullable;
import shatter.Lists;
import shatter.catalog.FloatFormat;
import shatter.input.sheet.PackedCells.Kind;
import shatter.space.LazyList;

/**
 * Spark's rows as columns, taken from their internal form without boxing. It needs no session, and no spark-mllib, since in that form
 * an ML vector is the struct that stores it.
 */
public final class SparkRows {
    /** Gives the cells of a value that is not null, and whose type {@link #isPoint} or is a flat array. */
    public interface ListReader {
        List<String> at(SpecializedGetters holder, int position);
    }

    /** Copies a value that is not null out of a row, which Spark uses again. */
    private interface Copier {
        void copy(SpecializedGetters holder, int position, PackedCells cells);

        default void add(@Nullable SpecializedGetters holder, int position, PackedCells cells) {
            if (holder == null || holder.isNullAt(position)) {
                cells.addText("");
            } else {
                copy(holder, position, cells);
            }
        }
    }

    /** A column, and what adds to it its value from a row or a struct, or from null for a missing struct. */
    private record Filling(Column column, Consumer<@Nullable InternalRow> adder) {}

    private SparkRows() {}

    /** @param places one for each row */
    public static Sheet read(StructType schema, Iterator<InternalRow> rows, List<Sheet.Place> places) {
        List<Column> columns = new ArrayList<>();
        for (Column column : next(schema, rows, places.size()).columns()) {
            boolean isNominal = Declarations.isNominal(
                    schema.fields()[columns.size()].metadata().json());
            columns.add(isNominal ? column.as(Column.Type.FACTOR) : column);
        }
        boolean floats = leaves(schema).anyMatch(leaf -> leaf instanceof DoubleType || leaf instanceof FloatType);
        return new Sheet(columns, places, Sheet.Style.TYPED, floats ? List.of(Floats.NOTICE) : List.of());
    }

    /** Rows as an action gives them, in their internal form. */
    public static List<InternalRow> internal(StructType schema, List<Row> rows) {
        var converter = CatalystTypeConverters.createToCatalystConverter(schema);
        return new LazyList<>(rows.size(), i -> (InternalRow) converter.apply(rows.get(i)));
    }

    public static void read(StructType schema, Iterator<InternalRow> rows, Consumer<Run.Batch> listener) {
        while (rows.hasNext()) {
            listener.accept(next(schema, rows, Run.BATCH));
        }
    }

    private static Run.Batch next(StructType schema, Iterator<InternalRow> rows, int most) {
        List<Filling> fillings = fillings(schema, j -> Column.Name.at(j, schema.fields()[j].name()), most);
        int count = 0;
        for (; count < most && rows.hasNext(); count++) {
            InternalRow row = rows.next();
            for (Filling filling : fillings) {
                filling.adder.accept(row);
            }
        }
        return new Run.Batch(Lists.map(fillings, Filling::column), Sheet.someRows(count), List.of());
    }

    /** How many values a row holds, which for a sparse vector may be far fewer than its length. */
    public static long count(StructType schema, InternalRow row) {
        long count = 0;
        for (int j = 0; j < schema.length(); j++) {
            DataType type = stored(schema.fields()[j].dataType());
            if (!row.isNullAt(j) && type instanceof StructType struct) {
                count += count(struct, row.getStruct(j, struct.length()));
            } else {
                count += !row.isNullAt(j) && type instanceof ArrayType
                        ? row.getArray(j).numElements()
                        : 1;
            }
        }
        return count;
    }

    private static List<Filling> fillings(StructType struct, IntFunction<Column.Name> name, int rows) {
        return Lists.of(struct.length(), j -> filling(name.apply(j), stored(struct.fields()[j].dataType()), j, rows));
    }

    private static Filling filling(Column.Name name, DataType type, int position, int rows) {
        if (type instanceof StructType struct && !isPoint(struct)) {
            List<Filling> inner = fillings(struct, j -> name.field(struct.fields()[j].name()), rows);
            return new Filling(new Column.Struct(name, Lists.map(inner, Filling::column)), row -> {
                InternalRow fields =
                        row == null || row.isNullAt(position) ? null : row.getStruct(position, inner.size());
                inner.forEach(filling -> filling.adder.accept(fields));
            });
        }
        if (type instanceof StructType || (type instanceof ArrayType array && !isNested(array.elementType()))) {
            List<@Nullable List<String>> lists = new ArrayList<>();
            ListReader reader = point(type);
            return new Filling(
                    new Column.Vector(
                            name, type instanceof StructType ? Column.Type.NUMBER : type(element(type)), () -> lists),
                    row -> lists.add(row == null || row.isNullAt(position) ? null : reader.at(row, position)));
        }
        if (isNested(type) && leaves(type).anyMatch(SparkRows::isNumber)) {
            return new Filling(Column.Unreadable.nested(name), row -> {});
        }
        PackedCells cells = new PackedCells(rows);
        Copier copier = copier(type);
        return new Filling(new Column.Plain(name, type(type), cells), row -> copier.add(row, position, cells));
    }

    /** Whether one value of this type is a point: a number, an array of numbers, or an ML vector. */
    public static boolean isPoint(DataType type) {
        return stored(type) instanceof StructType struct
                ? Column.Vector.isStoredAs(Arrays.asList(struct.fieldNames()))
                : isNumber(element(type));
    }

    /** The format of the coordinates of a type that {@link #isPoint}, if it is narrower than doubles. */
    public static @Nullable FloatFormat format(DataType type) {
        return type(element(type)).format();
    }

    /** Whether the coordinates of a type that {@link #isPoint} are doubles. Those of an ML vector are its last field. */
    public static boolean holdsDoubles(DataType type) {
        return leaves(type).reduce((before, last) -> last).orElseThrow() instanceof DoubleType;
    }

    public static ListReader point(DataType type) {
        if (stored(type) instanceof StructType struct && isPoint(struct)) {
            return mlVector(struct);
        }
        Copier copier = copier(element(type));
        boolean isArray = stored(type) instanceof ArrayType;
        return (holder, position) -> {
            ArrayData items = isArray ? holder.getArray(position) : null;
            return items == null ? cells(copier, holder, position, 1) : cells(copier, items, 0, items.numElements());
        };
    }

    private static List<String> cells(Copier copier, SpecializedGetters holder, int from, int count) {
        PackedCells cells = new PackedCells(count);
        for (int k = 0; k < count; k++) {
            copier.add(holder, from + k, cells);
        }
        return cells;
    }

    private static ListReader mlVector(StructType stored) {
        List<DataType> types = Lists.map(List.of(stored.fields()), StructField::dataType);
        if (!Lists.map(types, ArrayType.class::isInstance).equals(List.of(false, false, true, true))) {
            throw Column.Vector.damaged();
        }
        List<ListReader> fields = Lists.map(types, SparkRows::point);
        return (holder, position) -> {
            InternalRow vector = holder.getStruct(position, fields.size());
            return Column.Vector.stored(
                    fields.get(0).at(vector, 0).get(0),
                    fields.get(1).at(vector, 1).get(0),
                    vector.isNullAt(2) ? null : fields.get(2).at(vector, 2),
                    vector.isNullAt(3) ? null : fields.get(3).at(vector, 3));
        };
    }

    private static Copier copier(DataType type) {
        if (type instanceof DoubleType) {
            return (holder, at, cells) -> cells.append(Kind.DOUBLE, Double.doubleToRawLongBits(holder.getDouble(at)));
        }
        if (type instanceof FloatType) {
            return (holder, at, cells) -> cells.append(Kind.FLOAT, Float.floatToRawIntBits(holder.getFloat(at)));
        }
        if (type instanceof LongType) {
            return (holder, at, cells) -> cells.append(Kind.WHOLE, holder.getLong(at));
        }
        if (type instanceof IntegerType) {
            return (holder, at, cells) -> cells.append(Kind.WHOLE, holder.getInt(at));
        }
        if (type instanceof BooleanType) {
            return (holder, at, cells) -> cells.append(Kind.WHOLE, holder.getBoolean(at) ? 1 : 0);
        }
        if (type instanceof TimestampType) {
            // So it reads the same in every time zone.
            return (holder, at, cells) -> cells.addText(
                    Instant.EPOCH.plus(holder.getLong(at), ChronoUnit.MICROS).toString());
        }
        var external = CatalystTypeConverters.createToScalaConverter(type);
        return (holder, at, cells) -> {
            Object value = external.apply(holder.get(at, type));
            cells.addText(
                    value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : Cells.clean(value.toString()));
        };
    }

    private static DataType stored(DataType type) {
        return type instanceof UserDefinedType<?> custom ? custom.sqlType() : type;
    }

    private static DataType element(DataType type) {
        return stored(type) instanceof ArrayType array ? array.elementType() : stored(type);
    }

    private static Stream<DataType> leaves(DataType declared) {
        DataType type = stored(declared);
        if (type instanceof StructType struct) {
            return Arrays.stream(struct.fields()).flatMap(field -> leaves(field.dataType()));
        }
        if (type instanceof MapType map) {
            return Stream.concat(leaves(map.keyType()), leaves(map.valueType()));
        }
        return type instanceof ArrayType array ? leaves(array.elementType()) : Stream.of(type);
    }

    private static boolean isNested(DataType type) {
        return type instanceof ArrayType
                || type instanceof MapType
                || type instanceof StructType
                || type instanceof UserDefinedType<?>;
    }

    /** A boolean counts as 0 or 1. */
    public static boolean isNumber(DataType type) {
        return type instanceof NumericType || type instanceof BooleanType;
    }

    /** A variant may hold numbers, so it is judged by its text. */
    private static Column.Type type(DataType type) {
        if (isNumber(type)) {
            return type instanceof FloatType ? Column.Type.FLOAT32 : Column.Type.NUMBER;
        }
        return type instanceof StringType || type.typeName().equals("variant") ? Column.Type.TEXT : Column.Type.OTHER;
    }
}
