package shatter.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import shatter.store.format.Format;
import shatter.store.format.ResultTable;

/**
 * Gives a folder's files the columns of today's format. Each step replaces one file by another with the same rows and
 * seals, and our readers take files of any age, so a run that dies here loses nothing and the next one goes on.
 */
final class Upgrade {
    private Upgrade() {}

    /** The caller holds the lock. */
    static void run(Folder folder, Lock lock, Consumer<String> notices) throws IOException {
        Set<String> had = folder.columns();
        if (!had.equals(Format.columns())) {
            if (!had.isEmpty()) {
                notices.accept(
                        "adding this version's columns to " + folder + ", which earlier versions will then refuse");
            }
            // Before any file changes, so that an earlier version never reads or rewrites one.
            folder.mark();
            boolean complete = true;
            for (ResultTable<?> table : Format.TABLES) {
                if (!had.containsAll(table.qualifiedColumns(true))) {
                    for (TableFile<?> file : folder.parts(table)) {
                        complete &= upgrade(lock, file);
                    }
                }
            }
            if (!complete) {
                return;
            }
            folder.replace(Format.COLUMN_LIST, (String.join("\n", Format.columns()) + "\n").getBytes(UTF_8));
        }
        for (String name : folder.names(folder.root())) {
            if (name.startsWith(Format.MARKER) && !name.equals(Format.MARKER + Format.VERSION)) {
                folder.delete(name);
            }
        }
    }

    /** False for a damaged file, which stays as it is until it has been restored or replaced. */
    private static boolean upgrade(Lock lock, TableFile<?> file) throws IOException {
        try {
            try (ParquetRecords records = file.open(null)) {
                if (records.metadata().getSchema().equals(file.table().schema())) {
                    return true;
                }
            }
            lock.confirm();
            file.rewrite(List::of, List.of());
            return true;
        } catch (Unreadable e) {
            return false;
        }
    }
}
