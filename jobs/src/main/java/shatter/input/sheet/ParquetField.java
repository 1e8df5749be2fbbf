package shatter.input.sheet;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;
import shatter.Lists;

/**
 * A field of a Parquet schema, and the column that it stands for.
 *
 * @param path the names of the structs around it, and its own
 * @param type of its values. For a struct or what is nested, only whether there are numbers inside.
 * @param fields those of a struct
 */
record ParquetField(List<String> path, Form form, Column.Type type, List<ParquetField> fields) implements Serializable {
    enum Form {
        PLAIN,
        LIST,
        STRUCT,
        NESTED,
        /** Stored values are found by their names, so one of two such would get the other's. */
        NAMESAKE
    }

    /** What some rows hold: cells for a plain field, and lists for a list. */
    record Entries(PackedCells cells, List<@Nullable List<String>> lists) {}

    static List<ParquetField> in(Type group, List<String> path) {
        List<Type> fields = group.asGroupType().getFields();
        Map<String, Long> counts = fields.stream().collect(Collectors.groupingBy(Type::getName, Collectors.counting()));
        return Lists.map(fields, field -> {
            ParquetField own = of(field, Lists.concat(path, List.of(field.getName())));
            return counts.getOrDefault(own.name(), 0L) > 1
                    ? new ParquetField(own.path, Form.NAMESAKE, own.type, List.of())
                    : own;
        });
    }

    private static ParquetField of(Type field, List<String> path) {
        if (field.isPrimitive()) {
            return new ParquetField(path, isRepeated(field) ? Form.LIST : Form.PLAIN, type(field), List.of());
        }
        List<ParquetField> fields = in(field, path);
        boolean numbers = fields.stream().anyMatch(inner -> inner.type.isNumber());
        Column.Type inside = numbers ? Column.Type.NUMBER : Column.Type.OTHER;
        if (field.getLogicalTypeAnnotation() == null && !isRepeated(field)) {
            return new ParquetField(path, Form.STRUCT, inside, fields);
        }
        return element(field)
                .map(element -> new ParquetField(path, Form.LIST, type(element), List.of()))
                .orElse(new ParquetField(path, Form.NESTED, inside, List.of()));
    }

    private static boolean isRepeated(Type field) {
        return field.isRepetition(Type.Repetition.REPEATED);
    }

    /** The type in a flat list, which writers have laid out in two levels or three. */
    private static Optional<Type> element(Type group) {
        if (isRepeated(group) || !LogicalTypeAnnotation.listType().equals(group.getLogicalTypeAnnotation())) {
            return Optional.empty();
        }
        Type repeated = group.asGroupType().getType(0);
        if (repeated.isPrimitive()) {
            return Optional.of(repeated);
        }
        List<Type> inside = repeated.asGroupType().getFields();
        return Optional.of(inside.get(0)).filter(only -> inside.size() == 1 && only.isPrimitive() && !isRepeated(only));
    }

    static Column.Type type(Type primitive) {
        LogicalTypeAnnotation meaning = primitive.getLogicalTypeAnnotation();
        if (meaning instanceof DecimalLogicalTypeAnnotation || meaning instanceof IntLogicalTypeAnnotation) {
            return Column.Type.NUMBER;
        }
        return switch (primitive.asPrimitiveType().getPrimitiveTypeName()) {
            case BINARY -> Column.Type.TEXT;
            case FLOAT -> Column.Type.FLOAT32;
            // By name, since the Parquet library of Spark 3.5 has no class for it.
            case INT96, FIXED_LEN_BYTE_ARRAY ->
                String.valueOf(meaning).equals("FLOAT16") ? Column.Type.FLOAT16 : Column.Type.OTHER;
            default -> meaning == null ? Column.Type.NUMBER : Column.Type.OTHER;
        };
    }

    String name() {
        return path.get(path.size() - 1);
    }

    /**
     * What each field must have in common with its namesake in another file for one column to take both. The order of
     * fields, the width of numbers, the layout of lists and whether nulls are allowed may all differ.
     */
    static Map<String, List<Object>> shapes(List<ParquetField> fields) {
        Map<String, List<Object>> shapes = new HashMap<>();
        for (ParquetField field : fields) {
            Column.Type type = field.type.isNumber() ? Column.Type.NUMBER : field.type;
            shapes.put(field.name(), List.of(field.form, type, shapes(field.fields)));
        }
        return shapes;
    }

    Entries entries(int rows) {
        return new Entries(new PackedCells(form == Form.PLAIN ? rows : 0), new ArrayList<>());
    }

    /** @param load is asked for a plain field or a list when its cells are first wanted */
    Column column(Column.Name name, int rows, Function<ParquetField, Entries> load) {
        if (Column.Vector.isStoredAs(Lists.map(fields, ParquetField::name))) {
            return new Column.Vector(name, Column.Type.NUMBER, new Memo<>(() -> mlVectors(rows, load)));
        }
        return switch (form) {
            case PLAIN -> new Column.Plain(name, type, new Memo<>(() -> load.apply(this).cells));
            case LIST -> new Column.Vector(name, type, new Memo<>(() -> load.apply(this).lists));
            case STRUCT ->
                new Column.Struct(name, Lists.map(fields, field -> field.column(name.field(field.name()), rows, load)));
            case NESTED -> unread(Column.Unreadable.nested(name), rows);
            case NAMESAKE ->
                new Column.Unreadable(name, "is one of two with that name, whose values cannot be told apart");
        };
    }

    /** In place of its column. Without numbers it need not be left out in so many words, and is blank. */
    Column unread(Column.Unreadable refused, int rows) {
        return type.isNumber()
                ? refused
                : new Column.Plain(refused.name(), Column.Type.OTHER, Collections.nCopies(rows, ""));
    }

    private List<@Nullable List<String>> mlVectors(int rows, Function<ParquetField, Entries> load) {
        if (!Lists.map(fields, ParquetField::form).equals(List.of(Form.PLAIN, Form.PLAIN, Form.LIST, Form.LIST))) {
            throw Column.Vector.damaged();
        }
        List<Entries> stored = Lists.map(fields, load);
        List<@Nullable List<String>> vectors = new ArrayList<>(rows);
        for (int i = 0; i < rows; i++) {
            String kind = stored.get(0).cells.get(i);
            String size = stored.get(1).cells.get(i);
            List<String> values = stored.get(3).lists.get(i);
            boolean missing = kind.isEmpty() && values == null;
            List<String> indices = stored.get(2).lists.get(i);
            vectors.add(missing ? null : Column.Vector.stored(kind, size, indices, values));
        }
        return vectors;
    }
}
