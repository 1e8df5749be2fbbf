package shatter.store.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.lang.invoke.MethodType;
import java.lang.reflect.ParameterizedType;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.io.api.Binary;
import org.jspecify.annotations.Nullable;
import shatter.Lists;
import shatter.store.row.Added;

/**
 * How the values of one Java type are stored. A value becomes a cell, which is a string, boolean, number or instant, or a
 * list or map of cells. Cells are what Parquet, JSON and seals are made from.
 */
sealed interface ColumnType permits ColumnType.Scalar, ColumnType.TextMap, ColumnType.ListOf, Columns {
    /** An enum is stored as the text of its constant. */
    static ColumnType of(java.lang.reflect.Type type) {
        if (type instanceof ParameterizedType generic) {
            return generic.getRawType().equals(List.class)
                    ? new ListOf(of(generic.getActualTypeArguments()[0]))
                    : new TextMap();
        }
        Class<?> plain = MethodType.methodType((Class<?>) type).wrap().returnType();
        if (plain.isRecord()) {
            return new Columns(plain, false);
        }
        return Arrays.stream(Scalar.values())
                .filter(scalar -> scalar.javaType.equals(plain.isEnum() ? String.class : plain))
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("no column holds a " + type));
    }

    /** A field of this type, in the language of Parquet's schemas. */
    String declare(String name);

    void write(Group group, int field, Object cell);

    Object read(Group group, int field);

    /** @param exact whether a count is kept although its column is too short for it */
    default @Nullable Object cell(Object value, boolean exact) {
        return value;
    }

    /** @throws IllegalArgumentException if no value has this cell */
    default Object value(Object cell) {
        return cell;
    }

    /** What a seal covers. Java versions spell some doubles differently. */
    default Object hashed(Object cell) {
        return cell instanceof Double real ? Double.toHexString(real) : cell;
    }

    enum Scalar implements ColumnType {
        TEXT(String.class, "binary %s (STRING)"),
        INT(Integer.class, "int32 %s"),
        LONG(Long.class, "int64 %s"),
        DOUBLE(Double.class, "double %s"),
        FLAG(Boolean.class, "boolean %s"),
        TIME(Instant.class, "int64 %s (TIMESTAMP(MILLIS,true))"),
        /** Never negative, and null where 38 digits are too few. */
        COUNT(BigInteger.class, "fixed_len_byte_array(16) %s (DECIMAL(38,0))");

        private static final int COUNT_BYTES = 16;
        private static final BigInteger COUNT_LIMIT = BigInteger.TEN.pow(38);

        private final Class<?> javaType;
        private final String declaration;

        Scalar(Class<?> javaType, String declaration) {
            this.javaType = javaType;
            this.declaration = declaration;
        }

        @Override
        public String declare(String name) {
            return "optional " + declaration.replace("%s", name) + ";";
        }

        @Override
        public void write(Group group, int field, Object cell) {
            switch (this) {
                case TEXT -> group.add(field, Binary.fromConstantByteArray(((String) cell).getBytes(UTF_8)));
                case INT -> group.add(field, (Integer) cell);
                case LONG -> group.add(field, (Long) cell);
                case DOUBLE -> group.add(field, (Double) cell);
                case FLAG -> group.add(field, (Boolean) cell);
                case TIME -> group.add(field, ((Instant) cell).toEpochMilli());
                case COUNT -> {
                    byte[] digits = ((BigInteger) cell).toByteArray();
                    ByteBuffer padded = ByteBuffer.allocate(COUNT_BYTES).put(COUNT_BYTES - digits.length, digits);
                    group.add(field, Binary.fromConstantByteArray(padded.array()));
                }
            }
        }

        @Override
        public Object read(Group group, int field) {
            return switch (this) {
                case TEXT -> new String(group.getBinary(field, 0).getBytes(), UTF_8);
                case INT -> group.getInteger(field, 0);
                case LONG -> group.getLong(field, 0);
                case DOUBLE -> group.getDouble(field, 0);
                case FLAG -> group.getBoolean(field, 0);
                case TIME -> Instant.ofEpochMilli(group.getLong(field, 0));
                case COUNT -> new BigInteger(group.getBinary(field, 0).getBytes());
            };
        }

        @Override
        public @Nullable Object cell(Object value, boolean exact) {
            return switch (this) {
                case TEXT -> value.toString();
                case TIME -> ((Instant) value).truncatedTo(ChronoUnit.MILLIS);
                case COUNT -> exact || ((BigInteger) value).compareTo(COUNT_LIMIT) < 0 ? value : null;
                default -> value;
            };
        }

        /** The cell that {@link Added#earlier} spells. */
        Object parse(String text) {
            return switch (this) {
                case TEXT -> text;
                case INT -> Integer.valueOf(text);
                case LONG -> Long.valueOf(text);
                case DOUBLE -> Double.valueOf(text);
                case FLAG -> Boolean.valueOf(text);
                case TIME, COUNT -> throw new IllegalStateException("an added time or count can only have been null");
            };
        }
    }

    /** A map from text to text, which keeps its order. */
    record TextMap() implements ColumnType {
        @Override
        public String declare(String name) {
            return "optional group " + name + " (MAP) { repeated group key_value { required binary key (STRING); "
                    + Scalar.TEXT.declare("value") + " } }";
        }

        @Override
        public void write(Group group, int field, Object cell) {
            Group entries = group.addGroup(field);
            ((Map<?, ?>) cell)
                    .forEach((key, text) ->
                            entries.addGroup(0).append("key", (String) key).append("value", (String) text));
        }

        @Override
        public Object read(Group group, int field) {
            Map<Object, Object> map = new LinkedHashMap<>();
            items(group, field).forEach(item -> map.put(Scalar.TEXT.read(item, 0), Scalar.TEXT.read(item, 1)));
            return map;
        }
    }

    record ListOf(ColumnType element) implements ColumnType {
        @Override
        public String declare(String name) {
            return "optional group " + name + " (LIST) { repeated group list { " + element.declare("element") + " } }";
        }

        @Override
        public void write(Group group, int field, Object cell) {
            Group items = group.addGroup(field);
            ((List<?>) cell).forEach(item -> element.write(items.addGroup(0), 0, item));
        }

        @Override
        public Object read(Group group, int field) {
            return Lists.map(items(group, field), item -> element.read(item, 0));
        }

        @Override
        public Object cell(Object value, boolean exact) {
            return Lists.map((List<?>) value, item -> requireNonNull(element.cell(item, exact), "a list has no nulls"));
        }

        @Override
        public Object value(Object cell) {
            return Lists.map((List<?>) cell, element::value);
        }

        @Override
        public Object hashed(Object cell) {
            return Lists.map((List<?>) cell, element::hashed);
        }
    }

    private static List<Group> items(Group group, int field) {
        Group outer = group.getGroup(field, 0);
        return Lists.of(outer.getFieldRepetitionCount(0), i -> outer.getGroup(0, i));
    }
}
