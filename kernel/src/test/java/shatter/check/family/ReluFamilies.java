package shatter.check.family;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import shatter.model.Block;
import shatter.model.Gate;
import shatter.model.Problem;
import shatter.model.RecurrentNet;
import shatter.model.Witness;
import shatter.number.Precision;
import shatter.number.Rational;
import shatter.proof.FamilyProof;
import shatter.space.LabelPattern;
import shatter.space.Points;

/** True families of ReLU nets at any size, written as papers write them and with no care for what a checker finds easy. */
final class ReluFamilies {
    static final Precision PRECISION = new Precision(512);

    record Claim(Problem problem, FamilyProof family) {
        ProofChecker checker() {
            return new ProofChecker(
                    new FamilyCheck(problem, new LabelPattern("*".repeat(problem.size())), family, PRECISION));
        }

        Optional<Doubt> byRule() {
            return Optional.ofNullable(
                    checker().meetByRule(0, problem.size(), () -> false).doubt());
        }

        Optional<Doubt> whole() {
            return Optional.ofNullable(
                    checker().meet(0, problem.size(), () -> false).doubt());
        }

        Claim plus(int slot, Rational step) {
            List<Rational> base = new ArrayList<>(family.base().parameters());
            base.set(slot, base.get(slot).add(step));
            return new Claim(problem, new FamilyProof(new Witness(base), false, family.blocks(), List.of(), 0, 0));
        }

        int biasSlot(String unit) {
            RecurrentNet net = problem.model().recurrent().orElseThrow();
            return net.biasSlot(
                    net.units().stream().map(RecurrentNet.Unit::name).toList().indexOf(unit));
        }
    }

    /** Units are written one by one: first the sources, then the gate and the bias. The last is the output. */
    static final class Net {
        private final List<RecurrentNet.Unit> units = new ArrayList<>();
        private final List<Rational> base = new ArrayList<>();
        private final List<String> from = new ArrayList<>();
        private final List<FamilyProof.Addend> blocks = new ArrayList<>();

        Net from(String source, long weight) {
            return from(source, Rational.of(weight));
        }

        Net from(String source, Rational weight) {
            from.add(source);
            base.add(weight);
            return this;
        }

        void relu(String name, long bias) {
            unit(name, Gate.Simple.RELU, Rational.of(bias));
        }

        void unit(String name, Gate gate, Rational bias) {
            units.add(new RecurrentNet.Unit(name, gate, from, true, false));
            from.clear();
            base.add(bias);
        }

        /** Adds to each slot its step times the number that some labels spell. */
        void store(int firstPoint, int labels, List<Integer> slots, List<Rational> steps) {
            blocks.add(new FamilyProof.Addend(
                    Block.run(firstPoint, labels),
                    slots,
                    IntStream.range(0, 1 << labels)
                            .mapToObj(row -> steps.stream()
                                    .map(step -> step.multiply(row))
                                    .toList())
                            .toList()));
        }

        Claim on(List<String> inputs, int repeat, Points points) {
            RecurrentNet net =
                    new RecurrentNet(inputs, units, units.get(units.size() - 1).name(), false, repeat);
            return new Claim(
                    new Problem(net, points), new FamilyProof(new Witness(base), false, blocks, List.of(), 0, 0));
        }
    }

    private ReluFamilies() {}

    private static List<String> names(String prefix, int count) {
        return IntStream.range(0, count).mapToObj(i -> prefix + i).toList();
    }

    private static Rational flag(boolean holds) {
        return holds ? Rational.ONE : Rational.ZERO;
    }

    /**
     * A feedforward net whose layer l takes the next digit off the number a(l), by steps relu(t + 1) - relu(t). The inputs pick a
     * row and a bit. No guard keeps the number off a step's corner.
     */
    static Claim bitExtraction(int rows, int digits, int bits) {
        int radix = 1 << bits;
        int columns = digits * bits;
        Rational gain = Rational.powerOfTwo(columns);
        Net net = new Net();
        names("x", rows).forEach(input -> net.from(input, 0));
        for (int l = 0; l < digits; l++) {
            net.relu("a" + l, 0);
            for (int j = 1; j < radix; j++) {
                Rational corner = gain.multiply(Rational.of(-j, radix));
                net.from("a" + l, gain).unit("p" + l + "." + j, Gate.Simple.RELU, corner.add(Rational.ONE));
                net.from("a" + l, gain).unit("q" + l + "." + j, Gate.Simple.RELU, corner);
            }
            for (int s = 0; s < bits; s++) {
                for (int j = 1; j < radix; j++) {
                    int change = change(j, bits - 1 - s);
                    net.from("p" + l + "." + j, change).from("q" + l + "." + j, -change);
                }
                net.from("y" + (l * bits + s), 1).relu("and" + (l * bits + s), -1);
            }
            net.from("a" + l, radix);
            for (int j = 1; j < radix; j++) {
                net.from("p" + l + "." + j, -1).from("q" + l + "." + j, 1);
            }
            for (int i = 0; i < rows; i++) {
                net.store(i * columns + l * bits, bits, List.of(i), List.of(Rational.powerOfTwo(-(l + 1L) * bits)));
            }
        }
        net.relu("left over", 0);
        names("and", columns).forEach(unit -> net.from(unit, 1));
        net.unit("out", Gate.LINEAR, Rational.of(-1, 2));
        List<String> inputs = new ArrayList<>(names("x", rows));
        inputs.addAll(names("y", columns));
        return net.on(
                inputs,
                2 * digits + 2,
                Points.of(
                        rows * columns,
                        rows + columns,
                        (point, k) -> flag(k == point / columns || k == rows + point % columns)));
    }

    /** By how much one bit of j differs from that of j - 1. */
    private static int change(int j, int place) {
        return (j >> place & 1) - ((j - 1) >> place & 1);
    }

    /** A recurrent net that takes a digit off x every three steps. Many of its arguments are exactly 0. */
    static Claim digits(int rows, int digits, int bits) {
        int radix = 1 << bits;
        int columns = digits * bits;
        Rational gain = Rational.powerOfTwo(columns - bits + 1L);
        Rational guard = Rational.powerOfTwo(-columns - 1L);
        Net net = new Net();
        for (int i = 0; i < rows; i++) {
            net.from("a" + i, i == 0 ? guard : i == 1 ? guard.negate() : Rational.ZERO);
            for (int l = 0; l < digits; l++) {
                Rational place = Rational.powerOfTwo(-(l + 1L) * bits);
                int ramps = Math.min(3, rows - i);
                net.store(
                        i * columns + l * bits,
                        bits,
                        Block.run(i, ramps),
                        List.of(place, place.multiply(-2), place).subList(0, ramps));
            }
        }
        IntStream.range(1, radix).forEach(j -> net.from("t" + j, -1));
        net.from("y2", radix).relu("x", 0);
        net.from("x", 1).relu("y1", 0);
        net.from("y1", 1).relu("y2", 0);
        IntStream.range(0, rows).forEach(i -> net.from("u", 1).relu("a" + i, -i));
        for (int j = 1; j < radix; j++) {
            net.from("x", gain.multiply(-radix))
                    .unit("n" + j, Gate.Simple.RELU, gain.multiply(j).add(Rational.ONE));
            net.from("n" + j, -1).relu("t" + j, 1);
        }
        for (int s = 0; s < bits; s++) {
            net.from("u", -1).relu("q" + s, -s);
            for (int j = 1; j < radix; j++) {
                net.from("t" + j, change(j, bits - 1 - s));
            }
            for (int k = s; k < Math.min(bits, s + 3); k++) {
                net.from("q" + k, k == s + 1 ? -2 : 1);
            }
            net.relu("e" + s, -1);
        }
        names("e", bits).forEach(unit -> net.from(unit, 1));
        net.from("o", 1).relu("o", 0);
        return net.on(
                List.of("u"),
                1,
                Points.of(
                        rows * columns,
                        3 * digits + 4,
                        (point, time) -> Rational.of(
                                time == 1
                                        ? point / columns + 1
                                        : time == 3 * (point % columns / bits) + 4 ? -(point % bits) - 1 : 0)));
    }

    /**
     * The output is the point's own label, less 1/2, plus relu(z) - relu(-z) - z, where z depends on all labels alike. That is 0,
     * but no split on one label shows it. The unit "trap" is 0 too, unless its bias is raised and the labels are 0101...
     */
    static Claim beyondTheRule(int points) {
        Net net = new Net();
        names("x", points).forEach(input -> net.from(input, 0));
        net.relu("own", 0);
        net.unit("z", Gate.LINEAR, Rational.of(-points, 2));
        net.relu("trap", -(points / 2));
        net.from("z", 1).relu("p", 0);
        net.from("z", -1).relu("q", 0);
        net.from("own", 1)
                .from("p", 1)
                .from("q", -1)
                .from("z", -1)
                .from("trap", -1)
                .unit("out", Gate.LINEAR, Rational.of(-1, 2));
        for (int i = 0; i < points; i++) {
            net.store(
                    i,
                    1,
                    List.of(i, points + 1, points + 2),
                    List.of(Rational.ONE, Rational.ONE, Rational.of(i % 2 * 2L - 1)));
        }
        return net.on(names("x", points), 3, Points.of(points, points, (point, k) -> flag(k.equals(point))));
    }
}
