package shatter.input;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import shatter.Lists;

/**
 * Where points came from, and how they were read. It describes an instance, and is no part of its identity. Every string
 * is the user's own text, less what {@link Redaction} takes out.
 *
 * @param source the path, the table's name, the query, or a word such as {@code cube:5}
 * @param columns one per coordinate: the column's name, or its number from 1 if it has none; empty if there were no columns
 * @param warnings what a reader of a result must know about the reading, each a sentence with no prefix
 * @param groupedBy the column that made the groups, if there are any
 */
public record Provenance(
        Kind kind,
        String source,
        List<String> columns,
        List<String> warnings,
        @Nullable String groupedBy) {
    /** For the points of a construction or a certificate. */
    public static final Provenance NONE = new Provenance(Kind.NONE, "", List.of(), List.of());

    public enum Kind {
        FILE,
        TABLE,
        QUERY,
        GENERATED,
        NONE;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public Provenance {
        Redaction redaction = Redaction.of(kind, source);
        source = redaction.source();
        columns = redaction.columns(columns);
        warnings = Lists.map(warnings, redaction::sentence);
        groupedBy = groupedBy == null ? null : redaction.column(groupedBy);
    }

    public Provenance(Kind kind, String source, List<String> columns, List<String> warnings) {
        this(kind, source, columns, warnings, null);
    }

    Provenance with(List<String> moreWarnings) {
        return new Provenance(kind, source, columns, Lists.concat(warnings, moreWarnings), groupedBy);
    }
}
