package shatter;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Lists that are made from positions or from other lists. None of them can be changed. */
public final class Lists {
    private Lists() {}

    /** The list whose entry i is {@code entry.apply(i)}. */
    public static <T> List<T> of(int size, IntFunction<T> entry) {
        List<T> entries = new ArrayList<>(size);
        for (int i = 0; i < size; i++) {
            entries.add(entry.apply(i));
        }
        return Collections.unmodifiableList(entries);
    }

    public static <S, T> List<T> map(List<S> items, Function<? super S, ? extends T> change) {
        List<T> entries = new ArrayList<>(items.size());
        for (S item : items) {
            entries.add(change.apply(item));
        }
        return Collections.unmodifiableList(entries);
    }

    public static <T> List<T> filter(List<T> items, Predicate<? super T> test) {
        return items.stream().filter(test).toList();
    }

    /** The positions below a size that pass a test, in order. */
    public static List<Integer> where(int size, IntPredicate test) {
        return IntStream.range(0, size).filter(test).boxed().toList();
    }

    public static <T> List<T> concat(List<? extends T> first, List<? extends T> second) {
        List<T> both = new ArrayList<>(first);
        both.addAll(second);
        return Collections.unmodifiableList(both);
    }

    /** The lists of the items, one after another. */
    public static <S, T> List<T> flatMap(List<S> items, Function<? super S, List<T>> parts) {
        List<T> all = new ArrayList<>();
        items.forEach(item -> all.addAll(parts.apply(item)));
        return Collections.unmodifiableList(all);
    }

    /** Views of one whole part of this size after another. */
    public static <T> List<List<T>> split(List<T> items, int size) {
        return of(items.size() / size, k -> items.subList(k * size, (k + 1) * size));
    }
}
