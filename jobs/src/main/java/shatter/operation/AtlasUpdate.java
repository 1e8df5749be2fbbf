package shatter.operation;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import shatter.Lists;
import shatter.Text;
import shatter.catalog.FormulaClass;
import shatter.certificate.Certificate;
import shatter.input.Atlas;
import shatter.input.PointsCsv;
import shatter.json.Json;
import shatter.model.Problem;
import shatter.model.RecurrentNet;
import shatter.search.points.Refit;
import shatter.search.points.SearchSpace;
import shatter.solve.fit.LatticePoints;
import shatter.space.Labeling;
import shatter.store.InstanceResult;
import shatter.store.Results;
import shatter.store.format.Digests;
import shatter.store.format.Format;
import shatter.store.row.RecordRow;
import shatter.verify.Verdict;

/**
 * Writes the records of a results folder into an atlas, where they beat its own. Of the witnesses it keeps only those that a
 * modest {@link Refit} does not find again.
 */
public final class AtlasUpdate {
    private static final int EFFORT = 8;

    private AtlasUpdate() {}

    /** Returns the entries that it wrote. */
    public static List<Atlas.Entry> run(Results stored, Path folder) {
        Map<String, Atlas.Entry> entries = new TreeMap<>();
        Atlas.in(folder).entries().forEach(entry -> entries.put(entry.file(), entry));
        List<Atlas.Entry> written = new ArrayList<>();
        for (RecordRow row : stored.rows(Format.RECORDS)) {
            Atlas.Entry old = entries.get(file(row));
            Optional<InstanceResult> result = stored.instance(row.instance())
                    .filter(each -> each.verdict() == Verdict.SHATTERED
                            && !each.instance().proof())
                    .filter(each -> row.points() <= row.searchSpace().mostPoints());
            if (result.isPresent() && (old == null || row.beats(old.points(), old.largestCoordinate()))) {
                Atlas.Entry entry = write(stored, row, result.get(), folder);
                entries.put(entry.file(), entry);
                write(folder.resolve(Atlas.INDEX), Lists.map(List.copyOf(entries.values()), Atlas.Entry::line));
                written.add(entry);
            }
        }
        return written;
    }

    private static Optional<RecurrentNet> architecture(RecordRow row) {
        return Optional.of(row)
                .filter(each -> each.params().containsKey(ClassInSpace.LENGTH))
                .map(each -> RecurrentNet.read(Json.parse(each.model())));
    }

    /** Such as {@code mlp-3-threshold-inputs-2}. An architecture is told apart by its units and a hash, and a formula by a hash. */
    private static String file(RecordRow row) {
        Stream<String> net = architecture(row).stream()
                .map(each -> each.units().size() + "-" + Digests.of(row.model()).substring(0, 4));
        Stream<String> values = row.params().entrySet().stream()
                .map(pair -> List.of(ClassInSpace.INPUTS, ClassInSpace.LENGTH).contains(pair.getKey())
                        ? pair.getKey() + "-" + pair.getValue()
                        : row.name().equals(FormulaClass.NAME)
                                ? Digests.of(pair.getValue()).substring(0, 6)
                                : pair.getValue());
        return Stream.of(Stream.of(row.name()), net, values)
                .flatMap(Function.identity())
                .map(word -> word.replaceAll("[^A-Za-z0-9.-]", "_"))
                .collect(Collectors.joining("-"));
    }

    private static Atlas.Entry write(Results stored, RecordRow row, InstanceResult result, Path folder) {
        Problem problem = stored.problem(result);
        LatticePoints lattice = LatticePoints.exactly(problem.points()).orElseThrow();
        Set<Integer> hard =
                new Refit(SearchSpace.of(problem.model(), problem.dimension()), lattice, Set.of(), EFFORT).missing();
        List<String> certificate = new ArrayList<>(List.of(Certificate.header(problem)));
        stored.entries(result, kept -> {
            if (hard.contains(Refit.bits(new Labeling(kept.labeling())))) {
                certificate.add(kept.entry());
            }
        });
        write(folder.resolve(file(row) + ".csv"), PointsCsv.lines(problem).toList());
        write(folder.resolve(file(row) + ".jsonl"), hard.isEmpty() ? List.of() : certificate);
        return new Atlas.Entry(
                row.name(),
                row.params(),
                architecture(row).orElse(null),
                file(row),
                row.points(),
                row.largestCoordinate(),
                hard.size(),
                (int) Math.ceil(row.seconds()),
                row.nextMissing(),
                row.startedFrom());
    }

    /** With no lines, there is no file. */
    private static void write(Path file, List<String> lines) {
        try {
            if (lines.isEmpty()) {
                Files.deleteIfExists(file);
            } else {
                Files.createDirectories(file.toAbsolutePath().getParent());
                Files.writeString(file, String.join("\n", lines) + "\n");
            }
        } catch (IOException e) {
            throw new UncheckedIOException(
                    new IOException("cannot write " + Text.printable(file.toString()) + ": " + Text.rootCause(e)));
        }
    }
}
