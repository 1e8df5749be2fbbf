package shatter.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Parameters;
import shatter.InputException;
import shatter.Lists;
import shatter.catalog.ClassDefinition;
import shatter.construct.Arguments;
import shatter.construct.Catalog;
import shatter.input.ArchitectureFile;
import shatter.input.PointReader;
import shatter.input.PointSet;
import shatter.input.Sweep;
import shatter.model.Model;
import shatter.model.RecurrentNet;
import shatter.number.Rational;
import shatter.space.Points;

/** A class, a sweep over its parameters, and the points and architecture that go with it. */
final class ClassSweep extends ClassOptions {
    @Parameters(index = "0", paramLabel = "NAME")
    String name = "";

    @Parameters(index = "1..*", paramLabel = "key=value")
    List<String> words = new ArrayList<>();

    private @Nullable RecurrentNet net;

    /** Some names are those of a class and of a construction. */
    static boolean isOnlyAClass(String name) {
        return ClassDefinition.names().contains(name) && !Catalog.all().containsKey(name);
    }

    ClassDefinition kind() {
        if (!ClassDefinition.names().contains(name) && Catalog.all().containsKey(name)) {
            throw new InputException(
                    "%s is a construction, with points of its own; try run %s. Classes: %s",
                    name, name, String.join(", ", ClassDefinition.names()));
        }
        return ClassDefinition.find(name);
    }

    @Nullable
    RecurrentNet net() {
        if (net == null && architecture != null) {
            net = ArchitectureFile.read(architecture);
        }
        return net;
    }

    /** @param requireFew refuses more labels than the command can take */
    PointSet points(Session session, IntConsumer requireFew, long seed, GroupOption group) {
        PointReader.Limit limit = limit(requireFew);
        return read(session, new PointReader(reading.options(null, group), limit, session::notice), seed, false);
    }

    /**
     * Refuses a shape of points that no member could take. A point of ones is in every class's domain, so it meets only the
     * limits on the number of coordinates. A formula has to wait for the columns' names.
     */
    PointReader.Limit limit(IntConsumer requireFew) {
        ClassDefinition kind = kind();
        formula.requireFor(name, words);
        if (formula.isGiven()) {
            return (size, dimension) -> requireFew.accept(size);
        }
        List<Arguments> members = Lists.map(Sweep.expand(words), kind::arguments);
        RecurrentNet given = net();
        return (size, dimension) -> {
            requireFew.accept(size);
            Points ones = Points.of(1, dimension, (i, j) -> Rational.ONE);
            Members.allowed(
                    skipped -> {},
                    name,
                    members,
                    member -> kind.problem(member, ones, given).size());
        };
    }

    /** The parameters of each member as they were typed, for the points that were read, if any. */
    List<Map<String, String>> given(Session session, List<PointSet> sets) {
        formula.requireFor(name, words);
        return formula.addTo(Sweep.expand(words), session, sets);
    }

    List<Arguments> members(Session session, List<PointSet> sets) {
        ClassDefinition kind = kind();
        return given(session, sets).stream().map(kind::arguments).toList();
    }

    <T> List<T> allowed(Session session, List<PointSet> sets, Function<Arguments, T> make) {
        return Members.allowed(session::notice, name, members(session, sets), make);
    }

    /** A member as it reads these points. */
    Model model(Arguments member, PointSet set) {
        return set.read(kind().problem(member, set.points(), net()).model());
    }
}
