package shatter.check.family;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import shatter.Lists;
import shatter.number.Arithmetic;
import shatter.number.Rational;

/**
 * What a choice by sign came to on each row of the block that it was split on, before the other tables were widened. A step that
 * is written relu(t + 1) - relu(t) needs this: each term is wide on some rows, and only their difference is one number.
 *
 * <p>The invariant: for every labeling, the true value is a number in {@code factor} times a number that lies in the form of the
 * row which the labeling picks.
 *
 * <p>Soundness of a joint sum: fix a labeling. It picks the same row for all terms that were split on one block, so their sum
 * lies in the sum of that row's forms. A table that every row's sum has is kept. The rest of that row's sum is widened into that
 * row's entry. Nothing cancels but by the arithmetic on entries, so no two enclosures are taken for the same number.
 *
 * @param rows forms that have no branches themselves
 */
record Branches<T>(int block, T factor, List<Form<T>> rows) {
    /** Terms with the same sum, in which those that were split on one block have become one. */
    static <T> List<Form<T>> joined(Forms<T> forms, Arithmetic<T> arithmetic, List<Form<T>> terms) {
        List<Form<T>> joined = new ArrayList<>();
        Map<Integer, List<Form<T>>> byBlock = new TreeMap<>();
        for (Form<T> term : terms) {
            Branches<T> branches = term.branches();
            (branches == null ? joined : byBlock.computeIfAbsent(branches.block, block -> new ArrayList<>())).add(term);
        }
        for (List<Form<T>> alike : byBlock.values()) {
            List<Branches<T>> branches = Lists.map(alike, term -> requireNonNull(term.branches()));
            joined.add(alike.size() == 1 ? alike.get(0) : sum(forms, arithmetic, branches));
        }
        return joined;
    }

    private static <T> Form<T> sum(Forms<T> forms, Arithmetic<T> arithmetic, List<Branches<T>> terms) {
        int block = terms.get(0).block;
        List<Form<T>> sums = Lists.of(
                terms.get(0).rows.size(),
                row -> forms.sum(Lists.map(terms, term -> forms.scale(term.factor, term.rows.get(row)))));
        List<Form.Table<T>> kept = new ArrayList<>(sums.get(0).tables());
        kept.removeIf(table -> table.block == block
                || !sums.stream().allMatch(sum -> sum.tables().contains(table)));
        List<T> entries = new ArrayList<>();
        for (Form<T> sum : sums) {
            List<Form.Table<T>> others = new ArrayList<>(sum.tables());
            others.removeAll(kept);
            entries.add(new Form<>(sum.rest(), others).byRow(arithmetic, block).apply(entries.size()));
        }
        kept.add(new Form.Table<>(block, entries));
        return forms.of(arithmetic.constant(Rational.ZERO), kept);
    }
}
