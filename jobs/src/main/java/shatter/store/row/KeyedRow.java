package shatter.store.row;

import org.jspecify.annotations.Nullable;

/** A row that stands by itself, and replaces the stored row with the same key. */
public interface KeyedRow {
    String key();

    /** The id of the instance that holds its certificates, if there is one. */
    default @Nullable String instance() {
        return null;
    }
}
