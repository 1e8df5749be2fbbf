package shatter.bound;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import shatter.Internal;
import shatter.Text;
import shatter.construct.Arguments;
import shatter.construct.Catalog;
import shatter.construct.koiransontag.NetConstruction;
import shatter.construct.koiransontag.SigmoidRnn;
import shatter.construct.koiransontag.SmoothRnn;
import shatter.construct.koiransontag.ThresholdRnn;
import shatter.construct.net.SmoothSimulation;
import shatter.model.Gate;

/** The most points that a construction here shatters within given sizes. Each bound's formula is its command. */
@Internal
public final class LowerBounds {
    private LowerBounds() {}

    /** For nets with one activation throughout and no biases. */
    public static List<Bound> of(NetSize size) {
        if (size.booleanInputs() || size.gates().size() != 1) {
            return List.of();
        }
        Gate gate = size.gates().iterator().next();
        List<Bound> bounds = new ArrayList<>();
        if (gate == Gate.Simple.THRESHOLD) {
            net(new ThresholdRnn(), Map.of(), size).ifPresent(bounds::add);
        }
        if (SigmoidRnn.supports(gate)) {
            net(new SigmoidRnn(), Map.of("activation", gate.toString()), size).ifPresent(bounds::add);
        }
        if (SmoothSimulation.supports(gate)) {
            net(new SmoothRnn(), Map.of("activation", gate.toString()), size).ifPresent(bounds::add);
        }
        return bounds;
    }

    private static Optional<Bound> net(NetConstruction construction, Map<String, String> options, NetSize size) {
        Arguments arguments = Catalog.arguments(construction, options).with("bias", "false");
        return construction
                .largest(arguments, size.weights(), size.length(), size.units())
                .map(shape -> Bound.of(
                        shape.points(),
                        construction.source(),
                        Text.title(
                                construction.name(),
                                construction.withShape(arguments, shape).values())));
    }

    /** Where the degree is limited, as many units as it allows. */
    public static List<Bound> neuron(long n, long k, long degree) {
        List<Bound> bounds = new ArrayList<>();
        if (degree == Long.MAX_VALUE) {
            bounds.add(Bound.of(n * k + 1, "Schmitt Theorem 4", "higher-order-neuron n=" + n + " k=" + k));
        }
        long low = Math.min(k, n == 1 ? degree : degree < n ? 0 : (degree - n) / 3 + 1);
        if (low > 0 && degree < Long.MAX_VALUE) {
            bounds.add(Bound.of(n * low + 1, "beyond Schmitt Theorem 4", "low-degree-neuron n=" + n + " k=" + low));
        }
        long signed = Math.min(k, n == 1 ? degree / 2 : (degree - 3 * n) / 7);
        if (signed > 0) {
            bounds.add(
                    Bound.of(2 * n * signed + 1, "beyond Schmitt Theorem 4", "signed-neuron n=" + n + " k=" + signed));
        }
        return bounds;
    }

    /** Littlestone's bound, lk floor(log(n/m)), at its best m and l. */
    public static List<Bound> dnf(int n, int k) {
        Bound best = null;
        long most = 0;
        for (int r = 1; n >> r > 0; r++) {
            int m = n >> r;
            BigInteger subsets = BigInteger.ONE;
            // Shorter terms pay only while they bring more subsets.
            for (int l = m; l >= 1 && 2 * l >= m - 1; l--) {
                long terms = subsets.min(BigInteger.valueOf(k)).longValue();
                if (l * terms * r > most) {
                    most = l * terms * r;
                    best = Bound.of(
                            most,
                            "Littlestone, quoted by Schmitt",
                            "monotone-dnf n=%d m=%d l=%d k=%d".formatted(n, m, l, terms));
                }
                if (terms == k) {
                    break;
                }
                subsets = subsets.multiply(BigInteger.valueOf(l)).divide(BigInteger.valueOf(m - l + 1L));
            }
        }
        return best == null ? List.of() : List.of(best);
    }
}
