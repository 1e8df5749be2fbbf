package shatter.solve;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import shatter.model.MonomialSum;
import shatter.model.Problem;
import shatter.model.RbfNetwork;
import shatter.model.RecurrentNet;
import shatter.number.Rational;

/** Random parameters on the scale of the points, so that each unit bends somewhere among them. */
final class Starts {
    private final Problem problem;
    private final double[][] points;

    Starts(Problem problem) {
        this.problem = problem;
        ToDoubleFunction<Rational> coordinate =
                problem.model() instanceof MonomialSum ? Rational::approximateLog2 : Rational::approximate;
        points = problem.points().rows().stream()
                .map(row -> row.stream().mapToDouble(coordinate).toArray())
                .toArray(double[][]::new);
    }

    double[] draw(Random random) {
        if (problem.model() instanceof RecurrentNet net) {
            return net(net, random);
        }
        int n = problem.dimension();
        List<Double> start = new ArrayList<>();
        if (problem.model() instanceof RbfNetwork rbf) {
            double width = spread(0, 1) * Math.exp(random.nextGaussian() / 2);
            Collections.addAll(start, width * width, random.nextGaussian() / 4);
            for (int unit = 0; unit < rbf.units(); unit++) {
                Arrays.stream(points[random.nextInt(points.length)])
                        .forEach(x -> start.add(x + width * random.nextGaussian() / 4));
                Collections.addAll(start, random.nextGaussian(), 0.0);
            }
        } else {
            start.add(random.nextGaussian());
            for (int term = 0; term < ((MonomialSum) problem.model()).terms(); term++) {
                double[] anchor = points[random.nextInt(points.length)];
                double[] exponents = IntStream.range(0, n)
                        .mapToDouble(j -> random.nextGaussian() / spread(j, n))
                        .toArray();
                start.add(random.nextGaussian()
                        * Math.pow(
                                2,
                                -IntStream.range(0, n)
                                        .mapToDouble(j -> exponents[j] * anchor[j])
                                        .sum()));
                Arrays.stream(exponents).forEach(start::add);
            }
        }
        return start.stream().mapToDouble(Double::doubleValue).toArray();
    }

    private double[] net(RecurrentNet net, Random random) {
        int units = net.units().size();
        int inputs = net.inputs().size();
        double gain = Math.pow(2, 3 * random.nextDouble() - 1);
        double[] start = new double[net.parameterCount()];
        Arrays.setAll(start, slot -> random.nextGaussian());
        for (int unit = 0; unit < units; unit++) {
            double[] anchor = points[random.nextInt(points.length)];
            int step = random.nextInt(anchor.length / inputs);
            double atAnchor = 0;
            for (int k = 0; k < net.units().get(unit).weightCount(); k++) {
                int input = net.source(unit, k) - units;
                if (input >= 0) {
                    start[net.weightSlot(unit, k)] *= gain / spread(input, inputs);
                    atAnchor += start[net.weightSlot(unit, k)] * anchor[step * inputs + input];
                }
            }
            if (net.units().get(unit).bias()) {
                start[net.biasSlot(unit)] = start[net.biasSlot(unit)] / 2 - atAnchor;
            }
        }
        return start;
    }

    /** A quarter of the range of every stride-th coordinate from the first, or 1 if they are all equal. */
    private double spread(int first, int stride) {
        var range = Arrays.stream(points)
                .flatMapToDouble(point -> IntStream.iterate(first, j -> j < point.length, j -> j + stride)
                        .mapToDouble(j -> point[j]))
                .summaryStatistics();
        return range.getMax() > range.getMin() ? (range.getMax() - range.getMin()) / 4 : 1;
    }
}
