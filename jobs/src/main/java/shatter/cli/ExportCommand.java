package shatter.cli;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import shatter.InputException;
import shatter.Lists;
import shatter.Text;
import shatter.catalog.ClassDefinition;
import shatter.construct.Catalog;
import shatter.construct.Construction;
import shatter.construct.Parameter;
import shatter.input.PointsCsv;
import shatter.input.Sweep;
import shatter.model.Problem;
import shatter.operation.ClassInSpace;
import shatter.operation.Export;
import shatter.operation.LatexTheorem;
import shatter.store.Folder;
import shatter.store.InstanceResult;
import shatter.store.Results;
import shatter.store.format.Format;
import shatter.store.row.InstanceKind;
import shatter.store.row.InstanceRow;
import shatter.store.row.Mode;

@Command(description = "Print an instance's stored certificates as a certificate file.")
final class ExportCommand extends Subcommand {
    private static final int MAX_LISTED = 8;

    enum Part {
        POINTS,
        ARCHITECTURE
    }

    @Parameters(
            paramLabel = "INSTANCE",
            description = "The start of an id, or a name with parameters. Not needed if there is only one.")
    List<String> words = new ArrayList<>();

    @Option(names = "--only", paramLabel = "points|architecture", description = "Print that input file instead.")
    private @Nullable Part only;

    @Option(
            names = "--multipliers",
            description = "Work out the multipliers of refutations that were kept as their supports.")
    boolean multipliers;

    @Option(
            names = "--statement",
            description = "Print a LaTeX theorem on the VC dimension instead, for a shattered set.")
    boolean statement;

    @Mixin
    private ResultsOption results;

    private long printed;

    @Override
    int run() {
        if (statement && only != null) {
            throw new InputException("give --statement or --only, not both");
        }
        Folder folder = session.folder(results.location);
        HeldOutput.print(session, out -> export(Results.read(folder), out));
        return Exit.FINISHED;
    }

    private void export(Results stored, PrintWriter out) {
        InstanceResult result = choose(withoutBeatenRecords(stored));
        Problem problem = stored.problem(result);
        if (only == Part.POINTS) {
            PointsCsv.lines(problem).forEachOrdered(out::println);
        } else if (only == Part.ARCHITECTURE) {
            out.println(problem.model().json());
        } else if (statement) {
            out.print(LatexTheorem.of(stored, result, problem));
        } else {
            List<String> notices = new Export(stored, result, problem, multipliers).write(line -> {
                out.println(line);
                if (++printed % 1000 == 0) {
                    session.requireReader();
                }
            });
            notices.forEach(session::notice);
        }
    }

    /** A record that has since been beaten can be named only by its id. */
    private List<InstanceResult> withoutBeatenRecords(Results stored) {
        Set<String> current = stored.rows(Format.RECORDS).stream()
                .flatMap(row -> Stream.ofNullable(row.instance()))
                .collect(Collectors.toSet());
        return stored.instances().stream()
                .filter(result -> !ClassInSpace.holdsRecord(result.instance())
                        || current.contains(result.id())
                        || (words.size() == 1 && result.id().startsWith(words.get(0))))
                .toList();
    }

    private InstanceResult choose(List<InstanceResult> all) {
        Set<String> names = all.stream().map(result -> result.instance().name()).collect(Collectors.toSet());
        List<String> typed = Lists.flatMap(
                words,
                word -> names.contains(word)
                        ? List.of(word)
                        : List.of(word.strip().split(" +")));
        List<InstanceResult> found =
                typed.isEmpty() ? all : matching(all, typed.get(0), Sweep.single(typed.subList(1, typed.size())));
        if (found.size() == 1) {
            return found.get(0);
        }
        List<InstanceResult> offered = found.isEmpty() ? all : found;
        StringBuilder message = new StringBuilder(
                found.isEmpty()
                        ? "no stored instance matches. Stored:"
                        : found.size() + " instances match; add parameters, or give an id:");
        for (InstanceResult result : offered.subList(0, Math.min(MAX_LISTED, offered.size()))) {
            InstanceRow row = result.instance();
            String size =
                    Text.count(row.points(), "point") + (row.mode() == Mode.EXHAUSTIVE ? "" : ", a " + row.mode());
            message.append("\n  " + result.id() + "  " + result.title() + "  (" + size + ")");
        }
        if (offered.size() > MAX_LISTED) {
            message.append("\n  and " + (offered.size() - MAX_LISTED) + " more, in the summary table");
        }
        throw new InputException("%s", message);
    }

    /** Those with just the parameters given come before those with more, and exhaustive runs before proofs before samples. */
    private static List<InstanceResult> matching(List<InstanceResult> all, String name, Map<String, String> given) {
        List<InstanceResult> named =
                Lists.filter(all, result -> result.instance().name().equals(name));
        if (given.isEmpty()) {
            return named.isEmpty() && !name.isEmpty()
                    ? Lists.filter(all, result -> result.id().startsWith(name))
                    : named;
        }
        List<InstanceResult> found = Lists.filter(named, result -> has(result.instance(), given));
        found = preferring(found, result -> hasNoMore(result.instance(), given.keySet()));
        found = preferring(found, result -> result.labelings().areAll());
        return preferring(found, result -> !result.instance().proof());
    }

    private static List<InstanceResult> preferring(List<InstanceResult> results, Predicate<InstanceResult> test) {
        return results.stream().anyMatch(test) ? Lists.filter(results, test) : results;
    }

    private static boolean has(InstanceRow row, Map<String, String> given) {
        return given.entrySet().stream().allMatch(pair -> {
            String key = pair.getKey();
            String value = parameter(row, key)
                    .map(known -> known.canonical(pair.getValue()))
                    .orElse(pair.getValue());
            return value.equals(row.params().getOrDefault(key, fallback(row, key)));
        });
    }

    private static boolean hasNoMore(InstanceRow row, Set<String> keys) {
        return row.params().keySet().stream()
                .allMatch(
                        key -> keys.contains(key) || Objects.equals(row.params().get(key), fallback(row, key)));
    }

    private static @Nullable String fallback(InstanceRow row, String key) {
        return parameter(row, key).flatMap(Parameter::fallback).orElse(null);
    }

    private static Optional<Parameter> parameter(InstanceRow row, String key) {
        String name = row.name();
        List<Parameter> parameters = row.kind() == InstanceKind.CLASS
                ? ClassDefinition.find(name).parameters()
                : Optional.ofNullable(Catalog.all().get(name))
                        .map(Construction::parameters)
                        .orElse(List.of());
        return parameters.stream().filter(each -> each.name().equals(key)).findFirst();
    }
}
