package shatter.check.family;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import shatter.Lists;
import shatter.number.Arithmetic;
import shatter.number.Unclear;
import shatter.proof.FamilyProof;
import shatter.space.Positions;

/**
 * A family's parameters as forms. Where each point is evaluated alone, most blocks hardly matter to it, and are <em>blurred</em>:
 * each of their tables becomes one entry, its hull, which stands for every row. That keeps the invariant of a form, and saves a
 * factor of the number of rows. Which blocks are blurred affects only whether a proof is found, and how soon.
 */
final class Parameters<T> {
    private final Arithmetic<T> arithmetic;
    private final List<Form<T>> sharp;
    private final List<Form<T>> blurred;

    /** The blocks with more than two rows and slots of their own, each with those slots. */
    private final Map<Integer, List<Integer>> blurrable = new HashMap<>();

    /** The block of the last point, and the blocks that had to be sharp for it. */
    private int owner = Form.NO_BLOCK;

    private final Set<Integer> focus = new HashSet<>();

    /** How many more blocks to sharpen when the focus is too small. */
    private int step = 4;

    Parameters(Arithmetic<T> arithmetic, Forms<T> forms, FamilyProof family) {
        this.arithmetic = arithmetic;
        Map<Integer, List<Form.Table<T>>> tables = new HashMap<>();
        for (int b = 0; b < family.blocks().size(); b++) {
            FamilyProof.Addend block = family.blocks().get(b);
            for (int column : Positions.upTo(block.slots().size())) {
                List<T> entries = arithmetic.constants(block.column(column));
                tables.computeIfAbsent(block.slots().get(column), slot -> new ArrayList<>())
                        .add(new Form.Table<>(b, entries));
            }
        }
        sharp = forms.constants(family.base().parameters());
        tables.forEach((slot, added) -> sharp.set(slot, forms.of(sharp.get(slot).rest(), added)));
        blurred = new ArrayList<>(sharp);
        for (int b = 0; b < family.blocks().size(); b++) {
            FamilyProof.Addend block = family.blocks().get(b);
            if (block.rows().size() > 2
                    && block.slots().stream()
                            .allMatch(slot -> requireNonNull(tables.get(slot)).size() == 1)) {
                blurrable.put(b, block.slots());
                block.slots().forEach(slot -> blurred.set(slot, blur(sharp.get(slot))));
            }
        }
    }

    private Form<T> blur(Form<T> form) {
        return new Form<>(
                form.rest(),
                Lists.map(form.tables(), table -> new Form.Table<>(table.block, List.of(table.hull(arithmetic)))));
    }

    List<Form<T>> sharp() {
        return sharp;
    }

    /** An output in which this block is sharp. Others are sharpened, the widest first, until it is sharp enough or all are. */
    Form<T> focusingOn(int block, Function<List<Form<T>>, Form<T>> evaluate, Predicate<Form<T>> isSharpEnough) {
        if (block != owner) {
            owner = block;
            focus.clear();
        }
        focus.add(block);
        for (int pass = 0; 2 * step < blurrable.size(); pass++) {
            List<Form<T>> mixed = new ArrayList<>(blurred);
            focus.forEach(b -> blurrable.getOrDefault(b, List.of()).forEach(slot -> mixed.set(slot, sharp.get(slot))));
            Form<T> output;
            try {
                output = evaluate.apply(mixed);
            } catch (Unclear e) {
                break;
            }
            if (isSharpEnough.test(output)) {
                return output;
            }
            step *= pass > 0 ? 2 : 1;
            output.tables().stream()
                    .filter(table -> !focus.contains(table.block))
                    .sorted(Comparator.comparingDouble(table -> -table.logWidth(arithmetic)))
                    .limit(step)
                    .forEach(table -> focus.add(table.block));
        }
        return evaluate.apply(sharp);
    }
}
