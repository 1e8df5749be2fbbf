package shatter.store;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import shatter.store.format.Format;
import shatter.store.format.ResultTable;
import shatter.store.row.ChunkRow;
import shatter.store.row.InstanceRow;

/** Copies of the rows that some instances have in one folder, waiting in the staging folder of another. */
final class Transfer {
    private final Folder from;
    private final Folder to;
    private final Set<String> ids;
    private final Supplier<String> nextPart;
    private final Map<String, String> newNames = new HashMap<>();
    private final Map<String, InstanceResult> results = new LinkedHashMap<>();
    private final List<PartWriter<?>> files = new ArrayList<>();

    /** @param nextPart gives names that are free in the folder that the rows go to */
    Transfer(Folder from, Folder to, Set<String> ids, Supplier<String> nextPart) throws IOException {
        this.from = from;
        this.to = to;
        this.ids = ids;
        this.nextPart = nextPart;
        copy(Format.POINTS, (row, file) -> row);
        copy(Format.INSTANCES, this::instance);
        copy(Format.CERTIFICATES, (row, file) -> row);
        copy(Format.ORBITS, (row, file) -> row);
        copy(Format.CHUNKS, (row, file) -> chunk(row));
    }

    private InstanceRow instance(InstanceRow row, String file) {
        results.put(row.instance(), new InstanceResult(row, file));
        return row;
    }

    private ChunkRow chunk(ChunkRow row) {
        ChunkRow moved = row.certificates() == null ? row : row.keptIn(newName(row.certificates()));
        requireNonNull(results.get(row.instance())).add(moved);
        return moved;
    }

    private String newName(String name) {
        return newNames.computeIfAbsent(name, unused -> nextPart.get());
    }

    /** @param change gives the copy of a row, which goes to the named file */
    private <R extends Record> void copy(ResultTable<R> table, BiFunction<R, String, R> change) throws IOException {
        for (TableFile<R> file : from.parts(table)) {
            List<PartWriter<R>> begun = new ArrayList<>();
            file.read(stored -> {
                if (ids.contains(stored.instance())) {
                    if (begun.isEmpty()) {
                        begun.add(new PartWriter<>(to, table, newName(file.name())));
                    }
                    begun.get(0).add(change.apply(file.sound(stored), begun.get(0).name));
                }
            });
            for (PartWriter<R> copy : begun) {
                copy.finish();
                files.add(copy);
            }
        }
    }

    /** Moves the copies in, and returns the instances as they then are. */
    Collection<InstanceResult> publish() throws IOException {
        for (PartWriter<?> file : files) {
            file.publish(List.of());
        }
        return results.values();
    }
}
