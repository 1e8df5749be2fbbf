package shatter.solve.separation;

import shatter.check.linear.Dense;

/** A vector of doubles, by its entries that are not 0. */
final class Sparse {
    final int[] places;
    final double[] values;
    final double length;

    private Sparse(int[] places, double[] values) {
        this.places = places;
        this.values = values;
        this.length = Dense.length(values);
    }

    static Sparse of(double[] dense) {
        int count = 0;
        for (double value : dense) {
            count += value == 0 ? 0 : 1;
        }
        int[] places = new int[count];
        double[] values = new double[count];
        for (int j = 0, k = 0; k < count; j++) {
            if (dense[j] != 0) {
                places[k] = j;
                values[k++] = dense[j];
            }
        }
        return new Sparse(places, values);
    }

    double dot(double[] dense) {
        if (places.length == dense.length) {
            return Dense.dot(values, dense);
        }
        double sum = 0;
        for (int k = 0; k < places.length; k++) {
            sum += values[k] * dense[places[k]];
        }
        return sum;
    }

    void addTo(double[] dense, double factor) {
        for (int k = 0; k < places.length; k++) {
            dense[places[k]] += factor * values[k];
        }
    }
}
