package shatter.store;

import java.io.IOException;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import shatter.store.format.Format;
import shatter.store.format.ResultTable;
import shatter.store.format.ResultTable.Role;

/** Takes rows and files out of a results folder, for the run that holds its lock. */
final class Removal {
    private Removal() {}

    /**
     * Removes every row of some instances from the tables that grow by parts.
     *
     * @param results without those instances
     * @param mayHold whether a part of this name may have rows of theirs. Any file of chunks or orbits may.
     */
    static void ofInstances(Results results, Set<String> ids, Predicate<String> mayHold) throws IOException {
        for (ResultTable<?> table : Format.TABLES) {
            for (TableFile<?> file : table.isSingleFile()
                    ? List.<TableFile<?>>of()
                    : results.folder().parts(table)) {
                try {
                    if (table.equals(Format.CHUNKS) || table.equals(Format.ORBITS) || mayHold.test(file.name())) {
                        ofRows(file, ids);
                    }
                } catch (Unreadable e) {
                    // Its rows cannot be told apart, so it goes only once no instance names it.
                    if (table.role() == Role.BULK
                            && results.instances().stream()
                                    .noneMatch(result -> result.parts().contains(file.name()))) {
                        file.delete();
                    }
                }
            }
        }
    }

    private static <R extends Record> void ofRows(TableFile<R> file, Set<String> ids) throws IOException {
        Set<String> present = new HashSet<>();
        // A file of orbits is large, and has one instance.
        file.read(
                null,
                row -> present.add(row.instance()),
                () -> file.table().equals(Format.ORBITS) && !present.isEmpty());
        if (Collections.disjoint(present, ids)) {
            return;
        }
        if (ids.containsAll(present)) {
            file.delete();
        } else {
            file.rewrite(row -> ids.contains(row.instance()) ? List.of() : List.of(row), List.of());
        }
    }

    /** Deletes the parts of bulk tables whose commit never came. */
    static void ofUncommitted(Results results) throws IOException {
        Set<String> committed = new HashSet<>();
        results.snapshot.parts(Format.INSTANCES).forEach(file -> committed.add(file.name()));
        results.instances.values().forEach(result -> committed.addAll(result.holdings.keySet()));
        for (ResultTable<?> table : List.of(Format.POINTS, Format.CERTIFICATES)) {
            for (TableFile<?> file : results.folder().parts(table)) {
                if (Format.partNumber(file.name()).orElse(0) > 0 && !committed.contains(file.name())) {
                    file.delete();
                }
            }
        }
    }
}
