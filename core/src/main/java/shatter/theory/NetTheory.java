package shatter.theory;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import shatter.bound.Bound;
import shatter.model.Activations;
import shatter.model.Gate;
import shatter.model.RecurrentNet;
import shatter.model.ShallowNet;
import shatter.model.Witness;
import shatter.number.Rational;
import shatter.number.RealArithmetic;
import shatter.number.Sign;
import shatter.space.Points;

/** Nets, whether recurrent or not. {@link NetBounds} and {@link PlainNets} have their bounds. */
record NetTheory(RecurrentNet model) implements Theory {
    @Override
    public Optional<UnaryOperator<Witness>> complement(Points points) {
        return ShallowNet.of(model, points.dimension()).map(shallow -> witness -> complement(shallow, witness, points));
    }

    /**
     * A witness for the complement of the labels that this one gives: its step lies between the two labels' values of z,
     * the weighted sum of the hidden states.
     */
    private Witness complement(ShallowNet shallow, Witness witness, Points points) {
        List<Rational> parameters = new ArrayList<>(witness.parameters());
        List<Rational> ones = new ArrayList<>();
        List<Rational> zeros = new ArrayList<>();
        for (List<Rational> point : points.rows()) {
            Rational z = z(parameters, point);
            (isOne(parameters, z) ? ones : zeros).add(z);
        }
        Rational above = ones.isEmpty() ? Collections.max(zeros).add(Rational.ONE) : Collections.min(ones);
        Rational below = zeros.isEmpty() ? above.subtract(Rational.ONE) : Collections.max(zeros);
        for (int j = 0; j < model.units().size() - 1; j++) {
            int slot = model.weightSlot(model.output(), j);
            parameters.set(slot, parameters.get(slot).negate());
        }
        return shallow.withConstant(parameters, above.add(below).shift(-1));
    }

    private boolean isOne(List<Rational> parameters, Rational z) {
        RecurrentNet.Unit output = model.units().get(model.output());
        Rational sum = output.bias() ? z.add(parameters.get(model.biasSlot(model.output()))) : z;
        Rational state = output.gate() == Gate.Simple.LINEAR ? sum : Rational.of(Math.max(0, sum.signum()));
        return state.compareTo(model.hasCut() ? parameters.get(model.cutSlot()) : Rational.ZERO) > 0;
    }

    private Rational z(List<Rational> parameters, List<Rational> point) {
        Rational z = Rational.ZERO;
        for (int j = 0; j < model.units().size() - 1; j++) {
            int unit = model.source(model.output(), j);
            Rational sum = parameters.get(model.biasSlot(unit));
            for (int k = 0; k < point.size(); k++) {
                Rational input = point.get(model.source(unit, k) - model.units().size());
                sum = sum.add(parameters.get(model.weightSlot(unit, k)).multiply(input));
            }
            if (sum.signum() > 0) {
                boolean relu = model.units().get(unit).gate() == Gate.Simple.RELU;
                z = z.add(parameters.get(model.weightSlot(model.output(), j)).multiply(relu ? sum : Rational.ONE));
            }
        }
        return z;
    }

    /** Only a net of thresholds has a formula in linear arithmetic. */
    @Override
    public Optional<Oracle> oracle() {
        return model.units().stream().allMatch(unit -> unit.gate() == Gate.Simple.THRESHOLD)
                ? Optional.of(Oracle.SMTINTERPOL)
                : Optional.empty();
    }

    /**
     * By the paper's Remark 1, the biases become connections from one more unit, which has the output unit's gate and a
     * free initial state. It also needs a loop, unless that gate is not 0 at 0.
     */
    @Override
    public long strictWeights(int dimension) {
        if (model.units().stream().noneMatch(RecurrentNet.Unit::bias)) {
            return model.weights(dimension);
        }
        Gate gate = model.units().get(model.output()).gate();
        RealArithmetic reals = new RealArithmetic(64);
        boolean loop = !gate.isWeighted() || reals.sign(Activations.apply(reals, gate, Rational.ZERO)) == Sign.ZERO;
        return model.weights(dimension) + (loop ? 2 : 1);
    }

    @Override
    public long inputLength(int dimension) {
        return model.steps(dimension);
    }

    @Override
    public List<Bound> upperBounds(int dimension) {
        return NetBounds.of(model, dimension / model.inputs().size(), false);
    }

    @Override
    public List<Bound> upperBounds(Points points) {
        boolean bits =
                points.rows().stream().flatMap(List::stream).allMatch(x -> x.signum() == 0 || x.equals(Rational.ONE));
        return NetBounds.of(model, points.dimension() / model.inputs().size(), bits);
    }

    @Override
    public List<Bound> lowerBounds(int dimension) {
        return new PlainNets(Wiring.of(model, dimension)).lower();
    }

    @Override
    public Optional<Extent> extent(int dimension) {
        return new PlainNets(Wiring.of(model, dimension)).extent();
    }

    @Override
    public Optional<String> boundSizes(int dimension) {
        return Optional.of(NetSize.of(model, model.steps(dimension), false).describe());
    }
}
