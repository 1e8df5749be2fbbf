package shatter.solve.numeric;

import java.util.Arrays;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import shatter.Lazy;
import shatter.leaves.Prefix;
import shatter.model.Feedforward;
import shatter.model.Gate;
import shatter.model.RecurrentNet;
import shatter.model.Witness;
import shatter.number.Rational;
import shatter.solve.SolverContext;
import shatter.theory.Theory;

/**
 * The numerical search for a net's weights. A layered net goes to the {@link Trainer}. Any net that is small enough, and not
 * of thresholds alone, then goes to descent, which is far slower but copes with recurrence and with thin margins.
 */
public final class NetSearch extends Restarts {
    /** For Levenberg-Marquardt, whose steps grow with the square of the weights. */
    public static final int MAX_DESCENT_WEIGHTS = 2000;

    public static final int MAX_TRAINED_WEIGHTS = 250_000;

    private final RecurrentNet net;
    private final Optional<Trainer> trainer;
    private final Lazy<Spread> spread;

    public NetSearch(RecurrentNet net, SolverContext context) {
        super(context);
        this.net = net;
        trainer = layered(net, context.points().dimension())
                .map(circuit -> new Trainer(context, () -> new DenseNet(circuit, context.points())));
        spread = new Lazy<>(() -> Spread.of(context.points(), Rational::approximate));
    }

    private static Optional<Feedforward> layered(RecurrentNet net, int dimension) {
        return Feedforward.of(net, dimension).filter(DenseNet::suits);
    }

    public static boolean isLayered(RecurrentNet net, int dimension) {
        return layered(net, dimension).isPresent();
    }

    /** A few short runs of training, and none unless the net is layered. */
    @Override
    public Optional<Witness> quick(Prefix prefix, int level) {
        return super.quick(prefix, level).or(() -> trained(level, each -> each.quick(prefix, level)));
    }

    @Override
    public Optional<Witness> full(Prefix prefix, int level) {
        Optional<Witness> found = trained(level, each -> each.full(prefix, level));
        if (found.isEmpty() && Theory.of(net).oracle().isEmpty() && net.weights(0) <= MAX_DESCENT_WEIGHTS) {
            found = super.full(prefix, level);
            found.ifPresent(witness -> trainer.ifPresent(each -> each.remember(level, witness)));
        }
        return found;
    }

    private Optional<Witness> trained(int level, Function<Trainer, Optional<Witness>> stage) {
        Optional<Witness> found = trainer.flatMap(stage);
        found.ifPresent(witness -> super.remember(level, witness));
        return found;
    }

    @Override
    public void remember(int level, Witness witness) {
        super.remember(level, witness);
        trainer.ifPresent(each -> each.remember(level, witness));
    }

    @Override
    boolean hasJumps() {
        return net.units().stream().anyMatch(unit -> unit.gate() == Gate.THRESHOLD);
    }

    /** Random weights on the scale of the points, so that each unit bends somewhere among them. */
    @Override
    double[] start(Random random) {
        int units = net.units().size();
        int inputs = net.inputs().size();
        double gain = StrictMath.pow(2, 3 * random.nextDouble() - 1);
        double[] start = new double[net.parameterCount()];
        Arrays.setAll(start, slot -> random.nextGaussian());
        for (int unit = 0; unit < units; unit++) {
            double[] anchor = spread.get().anyPoint(random);
            int step = random.nextInt(anchor.length / inputs);
            double atAnchor = 0;
            for (int k = 0; k < net.units().get(unit).weightCount(); k++) {
                int input = net.source(unit, k) - units;
                if (input >= 0) {
                    start[net.weightSlot(unit, k)] *= gain / spread.get().along(input, inputs);
                    atAnchor += start[net.weightSlot(unit, k)] * anchor[step * inputs + input];
                }
            }
            if (net.units().get(unit).bias()) {
                start[net.biasSlot(unit)] = start[net.biasSlot(unit)] / 2 - atAnchor;
            }
        }
        return start;
    }
}
