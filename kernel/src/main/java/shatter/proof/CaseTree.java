package shatter.proof;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import shatter.json.Json;
import shatter.json.JsonObject;
import shatter.model.Cases;

/**
 * Says that in one of a class's {@link Cases}, no unknowns give some points their labels. A fork names a point, and has a child
 * for each of its options. A leaf lists rows from its path that positive multipliers cancel. The row of a form at a point has
 * the number point * forms + form. The point -1 stands for the demand that an oriented unit's last weight be negative.
 *
 * <p>Trees have millions of leaves between them, so each is one array. A fork is minus the number of its children, its point,
 * and then the children. A leaf is the number of its rows, and then the rows.
 */
public final class CaseTree {
    public static final int DEMAND = -1;

    private final List<Integer> ones;
    private final List<Integer> zeros;
    private final int[] code;
    private final int hash;

    public CaseTree(List<Integer> ones, List<Integer> zeros, int[] code) {
        this.ones = ones.stream().sorted().toList();
        this.zeros = zeros.stream().sorted().toList();
        this.code = code.clone();
        this.hash = Arrays.hashCode(code);
    }

    public static CaseTree read(Json json) {
        IntStream.Builder code = IntStream.builder();
        read(json.get("tree").value(), code, json.get("tree"));
        return new CaseTree(
                json.get("ones").list(Json::count),
                json.get("zeros").list(Json::count),
                code.build().toArray());
    }

    /** Trees are large, so their parts get no places of their own. */
    private static void read(@Nullable Object tree, IntStream.Builder code, Json whole) {
        if (tree instanceof List<?> leaf) {
            code.add(leaf.size());
            for (Object row : leaf) {
                if (!(row instanceof Integer number)) {
                    throw whole.fault("has a leaf that is not a list of row numbers");
                }
                code.add(number);
            }
        } else if (tree instanceof Map<?, ?> fork
                && fork.size() == 1
                && fork.keySet().iterator().next() instanceof String point
                && Refutation.POSITION.matcher(point).matches()
                && fork.get(point) instanceof List<?> children
                && !children.isEmpty()) {
            code.add(-children.size()).add(Integer.parseInt(point));
            children.forEach(child -> read(child, code, whole));
        } else {
            throw whole.fault("has a fork that is not one point with a list of trees");
        }
    }

    public List<Integer> ones() {
        return ones;
    }

    public List<Integer> zeros() {
        return zeros;
    }

    /** The length of its array. */
    public int size() {
        return code.length;
    }

    public int at(int place) {
        return code[place];
    }

    /** The rows of the leaf that starts at this place. */
    public int[] rows(int leaf) {
        return Arrays.copyOfRange(code, leaf + 1, leaf + 1 + code[leaf]);
    }

    public long leaves() {
        long leaves = 0;
        for (int place = 0; place < code.length; place += code[place] < 0 ? 2 : 1 + code[place]) {
            leaves += code[place] < 0 ? 0 : 1;
        }
        return leaves;
    }

    /** The same tree with point i called {@code position(i)}. */
    public CaseTree renumbered(IntUnaryOperator position, int forms) {
        int[] moved = code.clone();
        for (int place = 0; place < code.length; place += code[place] < 0 ? 2 : 1 + code[place]) {
            if (code[place] < 0) {
                moved[place + 1] = position.applyAsInt(code[place + 1]);
            }
            for (int k = place + 1; k <= place + code[place]; k++) {
                moved[k] = code[k] < 0 ? code[k] : position.applyAsInt(code[k] / forms) * forms + code[k] % forms;
            }
        }
        return new CaseTree(
                ones.stream().map(position::applyAsInt).toList(),
                zeros.stream().map(position::applyAsInt).toList(),
                moved);
    }

    public JsonObject json() {
        List<Object> root = new ArrayList<>();
        write(0, root);
        return JsonObject.of("ones", ones).put("zeros", zeros).put("tree", root.get(0));
    }

    /** Adds the tree that starts at a place to its siblings, and returns where it ends. */
    private int write(int place, List<Object> siblings) {
        if (code[place] >= 0) {
            siblings.add(rows(place));
            return place + 1 + code[place];
        }
        List<Object> children = new ArrayList<>();
        int next = place + 2;
        while (children.size() < -code[place]) {
            next = write(next, children);
        }
        siblings.add(JsonObject.of(String.valueOf(code[place + 1]), children));
        return next;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other == this
                || (other instanceof CaseTree tree
                        && ones.equals(tree.ones)
                        && zeros.equals(tree.zeros)
                        && Arrays.equals(code, tree.code));
    }

    @Override
    public int hashCode() {
        return hash;
    }
}
