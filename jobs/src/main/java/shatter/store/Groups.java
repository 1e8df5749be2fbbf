package shatter.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** Turns rows into Parquet's generic records and back, as their schema directs. */
final class Groups {
    private static final int DECIMAL_BYTES = 16;

    private Groups() {}

    static Group fill(Group group, Row row) {
        for (int field = 0; field < group.getType().getFieldCount(); field++) {
            add(group, field, row.stored(group.getType().getFieldName(field)));
        }
        return group;
    }

    private static void add(Group group, int field, @Nullable Object value) {
        Type type = group.getType().getType(field);
        if (value instanceof Row row) {
            fill(group.addGroup(field), row);
        } else if (value instanceof List<?> list) {
            Group elements = group.addGroup(field);
            list.forEach(element -> add(elements.addGroup(0), 0, element));
        } else if (value instanceof Map<?, ?> map) {
            Group entries = group.addGroup(field);
            map.forEach((key, text) ->
                    entries.addGroup(0).append("key", (String) key).append("value", (String) text));
        } else if (value != null) {
            switch (type.asPrimitiveType().getPrimitiveTypeName()) {
                case BINARY -> group.add(field, Binary.fromConstantByteArray(((String) value).getBytes(UTF_8)));
                case INT32 -> group.add(field, ((Number) value).intValue());
                case INT64 ->
                    group.add(
                            field, value instanceof Instant time ? time.toEpochMilli() : ((Number) value).longValue());
                case DOUBLE -> group.add(field, (Double) value);
                case BOOLEAN -> group.add(field, (Boolean) value);
                default -> {
                    byte[] digits = ((BigInteger) value).toByteArray();
                    group.add(
                            field,
                            Binary.fromConstantByteArray(ByteBuffer.allocate(DECIMAL_BYTES)
                                    .put(DECIMAL_BYTES - digits.length, digits)
                                    .array()));
                }
            }
        }
    }

    static Row read(Group group) {
        Row row = new Row();
        for (int field = 0; field < group.getType().getFieldCount(); field++) {
            row.put(
                    group.getType().getFieldName(field),
                    group.getFieldRepetitionCount(field) == 0 ? null : value(group, field));
        }
        return row;
    }

    private static Object value(Group group, int field) {
        Type type = group.getType().getType(field);
        LogicalTypeAnnotation meaning = type.getLogicalTypeAnnotation();
        if (type.isPrimitive()) {
            return switch (type.asPrimitiveType().getPrimitiveTypeName()) {
                case BINARY -> new String(group.getBinary(field, 0).getBytes(), UTF_8);
                case INT32 -> group.getInteger(field, 0);
                case INT64 ->
                    meaning == null ? (Object) group.getLong(field, 0) : Instant.ofEpochMilli(group.getLong(field, 0));
                case DOUBLE -> group.getDouble(field, 0);
                case BOOLEAN -> group.getBoolean(field, 0);
                default -> new BigInteger(group.getBinary(field, 0).getBytes());
            };
        }
        Group inner = group.getGroup(field, 0);
        if (meaning == null) {
            return read(inner);
        }
        List<Group> items = IntStream.range(0, inner.getFieldRepetitionCount(0))
                .mapToObj(i -> inner.getGroup(0, i))
                .toList();
        if (meaning instanceof LogicalTypeAnnotation.ListLogicalTypeAnnotation) {
            return items.stream().map(item -> value(item, 0)).toList();
        }
        Map<Object, Object> map = new LinkedHashMap<>();
        items.forEach(item -> map.put(value(item, 0), value(item, 1)));
        return map;
    }
}
