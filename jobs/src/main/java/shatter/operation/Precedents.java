package shatter.operation;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import shatter.Lists;
import shatter.bound.Bound;
import shatter.catalog.Precedent;
import shatter.input.Atlas;
import shatter.model.Model;
import shatter.model.ModelForm;
import shatter.store.InstanceResult;
import shatter.store.Results;
import shatter.store.format.Format;
import shatter.store.row.DimensionRow;
import shatter.store.row.InstanceRow;
import shatter.theory.Subject;
import shatter.verify.Verdict;

/** The bounds that were found by running something: the atlas's records, and the proofs of a results folder. */
public final class Precedents {
    private Precedents() {}

    public static List<Precedent> of(@Nullable Results stored) {
        List<Precedent> all = new ArrayList<>();
        for (Atlas.Entry entry : Atlas.builtIn().entries()) {
            ClassInSpace space = ClassInSpace.of(entry.name(), entry.params(), entry.architecture());
            Bound record = Bound.claimed(entry.points(), "the atlas", "atlas " + entry.file());
            all.add(new Precedent(space.searchSpace().subject(), false, record));
        }
        if (stored != null) {
            stored.instances().stream()
                    .filter(result -> result.verdict() == Verdict.SHATTERED)
                    .map(result -> checked(result, false, result.instance().points(), "a shattered set"))
                    .forEach(all::add);
            all.addAll(ceilings(stored));
        }
        return all;
    }

    /** The upper ones. */
    static List<Precedent> ceilings(Results stored) {
        return Lists.flatMap(
                stored.rows(Format.DIMENSIONS),
                row -> ceiling(row)
                        .flatMap(most ->
                                stored.instance(row.instance()).map(set -> checked(set, true, most, "all order types")))
                        .stream()
                        .toList());
    }

    /** What a finished enumeration proves. Its levels start at 3 points, and the last is empty. */
    static Optional<Integer> ceiling(DimensionRow row) {
        return Optional.ofNullable(row.survivors()).map(levels -> levels.size() + 1);
    }

    private static Precedent checked(InstanceResult result, boolean upper, int size, String source) {
        InstanceRow row = result.instance();
        Model model = ModelForm.parse(row.model());
        long dimension = model.recurrent()
                .map(net -> row.inputLength() / net.repeat() * net.inputs().size())
                .orElse(row.inputLength());
        return new Precedent(
                new Subject(model, Math.toIntExact(dimension)),
                upper,
                Bound.of(size, source, "instance " + result.id()).on(Bound.Basis.CHECKED));
    }
}
