package shatter.store.format;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.schema.GroupType;
import org.jspecify.annotations.Nullable;
import shatter.Lists;
import shatter.store.row.Added;

/**
 * The columns of a record type, which is a table's row or a struct in a list. They are those that it first had, in the
 * order of its components, then any seal, and then the added ones, so that a column never changes its position.
 */
final class Columns implements ColumnType {
    static final String SEAL = "seal";

    /**
     * @param constants by their text, if it holds an enum
     * @param earlier the cell of a row that was stored before the column was added
     */
    private record Column(
            String name,
            ColumnType type,
            Map<String, Object> constants,
            boolean nullable,
            boolean added,
            @Nullable Object earlier) {
        static Column of(RecordComponent component) {
            ColumnType type = ColumnType.of(component.getGenericType());
            Added added = component.getAnnotation(Added.class);
            Object[] constants = requireNonNullElse(component.getType().getEnumConstants(), new Object[0]);
            return new Column(
                    component.getName().replaceAll("[A-Z]", "_$0").toLowerCase(Locale.ROOT),
                    type,
                    Arrays.stream(constants).collect(Collectors.toMap(Object::toString, constant -> constant)),
                    component.getAnnotatedType().isAnnotationPresent(Nullable.class),
                    added != null,
                    added == null || added.earlier().isEmpty() ? null : ((Scalar) type).parse(added.earlier()));
        }

        @Nullable
        Object value(Map<?, ?> cells) {
            Object cell = type instanceof Columns ? cells : cells.get(name);
            if (cell == null ? !nullable : !constants.isEmpty() && !constants.containsKey(cell.toString())) {
                throw new IllegalArgumentException(name + " cannot be " + cell);
            }
            if (cell == null) {
                return null;
            }
            return constants.isEmpty() ? type.value(cell) : constants.get(cell.toString());
        }
    }

    /** By their accessors. A component that is itself a record stands for its own columns. */
    private final Map<Method, Column> components = new LinkedHashMap<>();

    private final List<Column> columns = new ArrayList<>();
    private final Constructor<?> constructor;

    Columns(Class<?> type, boolean sealed) {
        for (RecordComponent component : type.getRecordComponents()) {
            Column column = Column.of(component);
            components.put(component.getAccessor(), column);
            columns.addAll(column.type instanceof Columns inner ? inner.columns : List.of(column));
        }
        if (sealed) {
            columns.add(new Column(SEAL, Scalar.TEXT, Map.of(), false, false, null));
        }
        columns.sort(Comparator.comparing(Column::added));
        constructor = reflect(() -> type.getDeclaredConstructor(
                components.keySet().stream().map(Method::getReturnType).toArray(Class<?>[]::new)));
    }

    private static <T> T reflect(Callable<T> call) {
        try {
            return call.call();
        } catch (InvocationTargetException e) {
            throw new IllegalArgumentException("a row refuses its values", e);
        } catch (Exception e) {
            throw new IllegalStateException("a row must be a public record", e);
        }
    }

    /** Any seal is still null. */
    @Override
    public Map<String, @Nullable Object> cell(Object record, boolean exact) {
        Map<String, @Nullable Object> cells = new LinkedHashMap<>();
        columns.forEach(column -> cells.put(column.name, null));
        components.forEach((accessor, column) -> {
            Object value = reflect(() -> accessor.invoke(record));
            if (column.type instanceof Columns inner) {
                cells.putAll(inner.cell(value, exact));
            } else if (value != null) {
                cells.put(column.name, column.type.cell(value, exact));
            }
        });
        return cells;
    }

    @Override
    public Object value(Object cells) {
        Object[] values = components.values().stream()
                .map(column -> column.value((Map<?, ?>) cells))
                .toArray();
        return reflect(() -> constructor.newInstance(values));
    }

    /** An added column is left out while it has its earlier value, so that a row keeps its seal when it gains one. */
    @Override
    public Map<String, @Nullable Object> hashed(Object cells) {
        Map<String, @Nullable Object> hashed = new LinkedHashMap<>();
        for (Column column : columns) {
            Object cell = ((Map<?, ?>) cells).get(column.name);
            if (!column.added || !Objects.equals(cell, column.earlier)) {
                hashed.put(column.name, cell == null ? null : column.type.hashed(cell));
            }
        }
        return hashed;
    }

    @Override
    public void write(Group group, int field, Object cells) {
        write(group.addGroup(field), (Map<?, ?>) cells);
    }

    Group write(Group group, Map<?, ?> cells) {
        for (int field = 0; field < columns.size(); field++) {
            Object cell = cells.get(columns.get(field).name);
            if (cell != null) {
                columns.get(field).type.write(group, field, cell);
            }
        }
        return group;
    }

    @Override
    public Object read(Group group, int field) {
        return read(group.getGroup(field, 0));
    }

    Map<String, @Nullable Object> read(Group group) {
        Map<String, @Nullable Object> cells = new LinkedHashMap<>();
        for (Column column : columns) {
            Object cell = column.earlier;
            if (group.getType().containsField(column.name)) {
                int field = group.getType().getFieldIndex(column.name);
                cell = group.getFieldRepetitionCount(field) == 0 ? null : column.type.read(group, field);
            }
            cells.put(column.name, cell);
        }
        return cells;
    }

    boolean canRead(GroupType fields) {
        return columns.stream().allMatch(column -> column.added || fields.containsField(column.name));
    }

    Map<String, Object> earlierValues() {
        return columns.stream()
                .filter(column -> column.earlier != null)
                .collect(Collectors.toMap(Column::name, column -> requireNonNull(column.earlier)));
    }

    /** The qualified names of the columns, and of any inside them. */
    List<String> paths(String prefix, boolean withAdded) {
        List<String> paths = new ArrayList<>();
        for (Column column : columns) {
            if (withAdded || !column.added) {
                paths.add(prefix + "." + column.name);
                if (column.type instanceof ListOf list && list.element() instanceof Columns inner) {
                    paths.addAll(inner.paths(prefix + "." + column.name, withAdded));
                }
            }
        }
        return paths;
    }

    @Override
    public String declare(String name) {
        return "optional group " + name + fields();
    }

    String fields() {
        return " { " + String.join(" ", Lists.map(columns, column -> column.type.declare(column.name))) + " }";
    }
}
