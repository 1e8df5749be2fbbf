package shatter.input.sheet;

import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shatter.InputException;
import shatter.Lists;
import shatter.Text;
import shatter.catalog.FloatFormat;
import shatter.space.LazyList;

/**
 * One column of a sheet. Cells are text, and a missing one is empty. The lists may convert their entries on demand, so a
 * column that is too large, or is not wanted, costs little.
 */
public sealed interface Column {
    Name name();

    /** Itself, or else the columns in it that are no structs. */
    default Stream<Column> leaves() {
        return this instanceof Struct struct ? struct.fields.stream().flatMap(Column::leaves) : Stream.of(this);
    }

    /** With the type that its source declares. An interval of pandas is a struct of its two ends. A vector is never an index or a factor. */
    default Column as(Type type) {
        if (this instanceof Struct struct) {
            return new Struct(name(), Lists.map(struct.fields, field -> field.as(type)));
        }
        return this instanceof Plain plain ? new Plain(name(), type, plain.source) : this;
    }

    /** @param given false if the source has no name for the column, and the text is its number from 1 */
    record Name(String text, boolean given) implements Serializable {
        public static Name of(String text) {
            return new Name(text, true);
        }

        static Name at(int index, String text) {
            return text.isEmpty() ? new Name(String.valueOf(index + 1), false) : of(text);
        }

        Name field(String inner) {
            return of(text + "." + inner);
        }

        /** For messages. */
        @Override
        public String toString() {
            return given ? Text.quote(text) : text;
        }
    }

    /** What the source says that a column holds. */
    enum Type {
        /** Nothing: the cells may be numbers as people write them, or words. */
        TEXT,
        /** Numbers, which a program wrote out in decimal. */
        WRITTEN_NUMBER,
        /** Numbers or booleans, whose cells are exact. */
        NUMBER,
        /** The same, stored as float16. */
        FLOAT16,
        /** The same, stored as float32. */
        FLOAT32,
        /** What identifies a row or a group of rows. */
        KEY,
        /** The names of levels, even if they look like numbers. */
        FACTOR,
        /** Any number of labels, with commas between them. */
        TAGS,
        /** No numbers: dates, times, bytes and the like. */
        OTHER;

        /** Whether the source stores it as numbers or booleans. */
        public boolean isNumber() {
            return this == NUMBER || format() != null;
        }

        /** The format of floating-point numbers that are narrower than doubles. */
        public @Nullable FloatFormat format() {
            return this == FLOAT16 ? FloatFormat.FLOAT16 : this == FLOAT32 ? FloatFormat.FLOAT32 : null;
        }
    }

    record Plain(Name name, Type type, Supplier<List<String>> source) implements Column {
        public Plain(Name name, Type type, List<String> cells) {
            this(name, type, () -> cells);
        }

        public List<String> cells() {
            return source.get();
        }

        /** Its decimal mark, in a source whose text has this one. */
        public char mark(char ofText) {
            return type == Type.TEXT || type == Type.KEY ? ofText : '.';
        }
    }

    /** An array or an ML vector in each row, or null where it is missing. */
    record Vector(Name name, Type type, Supplier<List<@Nullable List<String>>> source) implements Column {
        public List<@Nullable List<String>> rows() {
            return source.get();
        }

        /** A column for each position, named {@code name[0]}, {@code name[1]} and so on. */
        public List<Plain> elements(List<Sheet.Place> places) {
            int first = -1;
            int length = 0;
            for (int i = 0; i < places.size(); i++) {
                List<String> row = rows().get(i);
                if (row != null && first < 0) {
                    first = i;
                    length = row.size();
                } else if (row != null && row.size() != length) {
                    throw new InputException(
                            "%s, column %s has %s, but %s has %,d",
                            places.get(i), name, Text.count(row.size(), "value"), places.get(first), length);
                }
            }
            if (length == 0) {
                throw new InputException("column %s holds no values; --exclude leaves it out", name);
            }
            Sheet.requireSize(0, length, 0);
            int common = length;
            return Lists.of(length, k -> new Plain(Name.of(name.text() + "[" + k + "]"), type, element(k, common)));
        }

        /** The cells at one position. A row of another length has none. */
        public List<String> element(int position, int length) {
            List<@Nullable List<String>> rows = rows();
            return new PackedCells.View(rows.size()) {
                @Override
                public String get(int index) {
                    List<String> row = rows.get(index);
                    if (row != null && row.size() != length) {
                        throw new InputException(
                                "its vector has %s, but the first has %,d", Text.count(row.size(), "value"), length);
                    }
                    return row == null ? "" : row.get(position);
                }

                @Override
                double nearest(int index) {
                    List<String> row = rows.get(index);
                    return row == null || row.size() != length ? Double.NaN : PackedCells.nearest(row, position);
                }
            };
        }

        /** Whether a struct with these fields is how Spark stores an ML vector. */
        static boolean isStoredAs(List<String> fields) {
            return fields.equals(List.of("type", "size", "indices", "values"));
        }

        /** An ML vector from its stored fields. Type 0 is sparse, and type 1 is dense. */
        static List<String> stored(
                String type, String size, @Nullable List<String> indices, @Nullable List<String> values) {
            if (type.equals("1") && values != null) {
                return values;
            }
            if (!type.equals("0")
                    || !size.matches("[0-9]{1,10}")
                    || indices == null
                    || values == null
                    || indices.size() != values.size()) {
                throw damaged();
            }
            int length = Integer.parseInt(size);
            Map<Integer, String> entries = new HashMap<>();
            for (int k = 0; k < values.size(); k++) {
                int index = indices.get(k).matches("[0-9]{1,10}") ? Integer.parseInt(indices.get(k)) : length;
                if (index >= length || entries.put(index, values.get(k)) != null) {
                    throw damaged();
                }
            }
            return sparse(length, entries);
        }

        static InputException damaged() {
            return new InputException("it holds an ML vector whose type, size, indices and values do not agree");
        }

        static List<String> sparse(int length, Map<Integer, String> entries) {
            return new LazyList<>(length, k -> entries.getOrDefault(k, "0"));
        }
    }

    /** A struct, whose fields are named {@code name.field}. */
    record Struct(Name name, List<Column> fields) implements Column {}

    /**
     * One that holds numbers which cannot be coordinates. It must be left out in so many words.
     *
     * @param reason completes a sentence that starts with the column
     */
    record Unreadable(Name name, String reason) implements Column {

        static Unreadable oversized(Name name, long limit) {
            return new Unreadable(name, "has more than " + Text.count(limit, "value") + ", which is the limit");
        }

        static Unreadable nested(Name name) {
            return new Unreadable(
                    name, "holds numbers in a map or a nested list, which are not one list of coordinates");
        }
    }
}
