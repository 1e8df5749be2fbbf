package shatter.input.sheet;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value that is made once, when any thread first asks for it. */
public final class Memo<T> implements Supplier<T> {
    private final Supplier<T> make;
    private volatile @Nullable T value;

    public Memo(Supplier<T> make) {
        this.make = make;
    }

    @Override
    public T get() {
        T known = value;
        return known != null ? known : made();
    }

    private synchronized T made() {
        T known = value;
        if (known == null) {
            known = make.get();
            value = known;
        }
        return known;
    }
}
