package shatter.check.linear;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import shatter.Lists;
import shatter.number.Rational;

/**
 * Writes whole vectors as exact combinations of others, by p-adic lifting: one elimination modulo a prime, and then a digit
 * of the answer for each product of the matrix with a vector. Whoever uses a combination checks it. The rules rest
 * only on its {@link #basis}: vectors that are independent modulo a prime are independent.
 */
public final class Lifting {
    /** Below 2^26, so that a long holds the sum of 2,000 products. A later one serves where an earlier divides a minor. */
    public static final List<Integer> PRIMES = List.of(67_108_859, 67_108_837, 67_108_819);

    /** The denominator, which is positive, times a vector is the sum of the numerators times the basis. */
    public record Combination(List<BigInteger> numerators, BigInteger denominator) {
        public List<Rational> fractions() {
            return Lists.map(numerators, numerator -> Rational.of(numerator).divide(Rational.of(denominator)));
        }
    }

    private final long prime;
    private final BigInteger base;
    private final List<List<BigInteger>> vectors;
    /** The vectors that are independent of those before them. */
    private final List<Integer> basis = new ArrayList<>();
    /** For each of those, a coordinate at which its reduced form is 1, and those of the later ones are 0. */
    private final List<Integer> pivots = new ArrayList<>();

    /** Whether the rank is lower than the sizes allow. */
    private final boolean looksShort;

    private final List<long[]> reduced = new ArrayList<>();
    /** Per basis vector: how much it has of each earlier reduced form, and the inverse of how much of its own. */
    private final List<long[]> shares = new ArrayList<>();

    /** Per place and basis vector: that digit of each of its entries at the pivots, with the entry's sign. */
    private long[][][] digits = new long[0][][];
    /** The bits of Hadamard's bound on the minor at the pivots. */
    private long minorBits;

    /** Stops once the basis has {@code most} vectors, which should be 2,000 at most. */
    public Lifting(List<List<BigInteger>> vectors, int prime, int most) {
        this.vectors = vectors;
        this.prime = prime;
        this.base = BigInteger.valueOf(prime);
        int full = vectors.isEmpty() ? 0 : Math.min(most, vectors.get(0).size());
        for (int i = 0; i < vectors.size() && basis.size() < full; i++) {
            offer(i);
        }
        looksShort = basis.size() < Math.min(full, vectors.size());
    }

    /** With a second prime, in case the rank looks lower than it is modulo the first. */
    public static Lifting of(List<List<BigInteger>> vectors, int most) {
        Lifting first = new Lifting(vectors, PRIMES.get(0), most);
        Lifting second = first.looksShort ? new Lifting(vectors, PRIMES.get(1), most) : first;
        return second.basis.size() > first.basis.size() ? second : first;
    }

    /**
     * For 2,000 vectors at most, and empty just if they are dependent. Only finitely many primes make them look so when they are not,
     * and those are passed over.
     */
    public static Optional<Lifting> ofIndependent(List<List<BigInteger>> vectors) {
        for (BigInteger prime = BigInteger.ONE.shiftLeft(25); ; ) {
            prime = prime.nextProbablePrime();
            Lifting lifting = new Lifting(vectors, prime.intValue(), vectors.size());
            if (lifting.basis.size() == vectors.size()) {
                return Optional.of(lifting);
            }
            if (lifting.dependence()
                    .filter(factors -> Wholes.sum(vectors, factors).stream().allMatch(BigInteger.ZERO::equals))
                    .isPresent()) {
                return Optional.empty();
            }
        }
    }

    /** The vectors, by their places, that are independent of those before them. */
    public List<Integer> basis() {
        return List.copyOf(basis);
    }

    private void offer(int index) {
        long[] rest = vectors.get(index).stream().mapToLong(this::residue).toArray();
        long[] own = Arrays.copyOf(reduce(rest), basis.size() + 1);
        int pivot = 0;
        while (pivot < rest.length && rest[pivot] % prime == 0) {
            pivot++;
        }
        if (pivot < rest.length) {
            long inverse = BigInteger.valueOf(rest[pivot]).modInverse(base).longValue();
            Arrays.setAll(rest, j -> rest[j] % prime * inverse % prime);
            own[basis.size()] = inverse;
            basis.add(index);
            pivots.add(pivot);
            reduced.add(rest);
            shares.add(own);
        }
    }

    private long residue(BigInteger number) {
        return number.bitLength() < 64
                ? Math.floorMod(number.longValue(), prime)
                : number.mod(base).longValue();
    }

    /** Takes each reduced form out of the vector, and returns how much of each it had. */
    private long[] reduce(long[] vector) {
        long[] taken = new long[basis.size()];
        for (int k = 0; k < taken.length; k++) {
            taken[k] = vector[pivots.get(k)] % prime;
            if (taken[k] != 0) {
                add(vector, prime - taken[k], reduced.get(k), 0, vector.length);
            }
        }
        return taken;
    }

    private static void add(long[] target, long factor, long[] source, int from, int to) {
        for (int j = from; j < to; j++) {
            target[j] += factor * source[j];
        }
    }

    /**
     * The combination of the basis that agrees with a vector at the pivots. If the vector lies in their span, that is
     * everywhere.
     *
     * @param mostBits about how long a numerator and the denominator may be together, before this gives up
     */
    public Optional<Combination> express(List<BigInteger> vector, long mostBits) {
        return express(vector, mostBits, found -> true);
    }

    /** The same, but it goes on past any answer that fails a test, since a short one may be an accident of the prime. */
    public Optional<Combination> express(List<BigInteger> vector, long mostBits, Predicate<Combination> test) {
        prepare();
        List<BigInteger> target = atPivots(vector);
        long[][] rest = digits(target, Math.max(digits.length, places(target)) + 1);
        long lastStep = Math.min(mostBits, 2 * (minorBits + lengthBits(target)) + 128) / 25 + 1;
        List<long[]> found = new ArrayList<>();
        // Short answers are common, so it looks for one after 4, 16, 64 ... digits.
        for (long next = 4; ; next *= 4) {
            while (found.size() < (2 * next > lastStep ? lastStep : next)) {
                found.add(step(rest));
            }
            Optional<Combination> answer = reconstruct(found).filter(test);
            if (answer.isPresent() || found.size() >= lastStep) {
                return answer;
            }
        }
    }

    private void prepare() {
        if (digits.length > 0) {
            return;
        }
        List<List<BigInteger>> matrix = Lists.map(basis, i -> atPivots(vectors.get(i)));
        digits = new long[matrix.stream().mapToInt(Lifting::places).max().orElse(1)][matrix.size()][];
        for (int k = 0; k < matrix.size(); k++) {
            long[][] own = digits(matrix.get(k), digits.length);
            for (int place = 0; place < own.length; place++) {
                digits[place][k] = own[place];
            }
            minorBits += lengthBits(matrix.get(k));
        }
        // From here on, only the pivots matter, and they are numbered in order.
        reduced.replaceAll(row -> pivots.stream().mapToLong(j -> row[j]).toArray());
    }

    private List<BigInteger> atPivots(List<BigInteger> vector) {
        return pivots.stream().map(vector::get).toList();
    }

    private static int places(List<BigInteger> vector) {
        return Wholes.bits(vector) / 25 + 1;
    }

    /** The bits of the vector's length, rounded up. */
    public static long lengthBits(List<BigInteger> vector) {
        return Wholes.dot(vector, vector).bitLength() / 2 + 1L;
    }

    private long[][] digits(List<BigInteger> vector, int places) {
        long[][] split = new long[places][vector.size()];
        for (int j = 0; j < vector.size(); j++) {
            BigInteger left = vector.get(j);
            int place = 0;
            for (; left.bitLength() >= 64; place++) {
                BigInteger[] parts = left.divideAndRemainder(base);
                split[place][j] = parts[1].longValue();
                left = parts[0];
            }
            for (long small = left.longValue(); small != 0; small /= prime) {
                split[place++][j] = small % prime;
            }
        }
        return split;
    }

    /** The next digit of each coefficient. What is left of the target, digit by digit, is then divided by the prime. */
    private long[] step(long[][] rest) {
        int rank = basis.size();
        long[] next = new long[rank];
        Arrays.setAll(next, j -> Math.floorMod(rest[0][j], prime));
        for (int k = 0; k < rank; k++) {
            long taken = next[k] % prime;
            add(next, prime - taken, reduced.get(k), k + 1, rank);
            next[k] = taken;
        }
        for (int k = rank - 1; k >= 0; k--) {
            next[k] = next[k] % prime * shares.get(k)[k] % prime;
            add(next, prime - next[k], shares.get(k), 0, k);
        }
        for (int place = 0; place < digits.length; place++) {
            for (int k = 0; k < rank; k++) {
                add(rest[place], -next[k], digits[place][k], 0, rank);
            }
        }
        for (int j = 0; j < rank; j++) {
            long carry = rest[0][j] / prime;
            for (int place = 1; place < rest.length; place++) {
                carry += rest[place][j];
                rest[place - 1][j] = carry % prime;
                carry /= prime;
            }
            rest[rest.length - 1][j] = carry;
        }
        return next;
    }

    /** Fractions with these digits, short enough to leave 60 bits to spare, so that they are hardly ever an accident. */
    private Optional<Combination> reconstruct(List<long[]> found) {
        List<BigInteger> powers = new ArrayList<>(List.of(base));
        while (1 << powers.size() < found.size()) {
            powers.add(powers.get(powers.size() - 1).pow(2));
        }
        BigInteger modulus = base.pow(found.size());
        int bits = modulus.bitLength() / 2 - 30;
        List<BigInteger> numerators = new ArrayList<>();
        BigInteger denominator = BigInteger.ONE;
        for (int k = 0; k < basis.size(); k++) {
            BigInteger value = number(found, k, 0, found.size(), powers)
                    .multiply(denominator)
                    .mod(modulus);
            value = value.min(modulus.subtract(value)).equals(value) ? value : value.subtract(modulus);
            // The extended Euclidean algorithm, stopped halfway: factor times the first value stays equal to the last.
            BigInteger factor = BigInteger.ONE;
            BigInteger earlier = modulus;
            BigInteger earlierFactor = BigInteger.ZERO;
            while (value.bitLength() > bits) {
                BigInteger[] parts = earlier.divideAndRemainder(value);
                BigInteger nextFactor = earlierFactor.subtract(parts[0].multiply(factor));
                earlier = value;
                value = parts[1];
                earlierFactor = factor;
                factor = nextFactor;
            }
            BigInteger more = factor.abs();
            if (!more.equals(BigInteger.ONE)) {
                denominator = denominator.multiply(more);
                numerators.replaceAll(more::multiply);
            }
            if (denominator.bitLength() > bits) {
                return Optional.empty();
            }
            numerators.add(factor.signum() < 0 ? value.negate() : value);
        }
        return Optional.of(new Combination(numerators, denominator));
    }

    private static BigInteger number(List<long[]> found, int k, int from, int count, List<BigInteger> powers) {
        if (count == 1) {
            return BigInteger.valueOf(found.get(from)[k]);
        }
        int low = Integer.highestOneBit(count - 1);
        return number(found, k, from + low, count - low, powers)
                .multiply(powers.get(Integer.numberOfTrailingZeros(low)))
                .add(number(found, k, from, low, powers));
    }

    /** A positive multiple of these factors, changed on the basis so that the vectors sum to zero, unless the prime is unlucky. */
    public Optional<List<BigInteger>> cancelling(List<BigInteger> factors) {
        return express(Wholes.sum(vectors, factors), Long.MAX_VALUE).map(left -> {
            List<BigInteger> changed = new ArrayList<>(Lists.map(factors, left.denominator::multiply));
            for (int k = 0; k < basis.size(); k++) {
                changed.set(basis.get(k), changed.get(basis.get(k)).subtract(left.numerators.get(k)));
            }
            return changed;
        });
    }

    /** Such factors, from the first vector that depends on those before it, whose own is positive. Empty if there is none. */
    public Optional<List<BigInteger>> dependence() {
        long first =
                IntStream.range(0, basis.size()).filter(k -> basis.get(k) == k).count();
        return first == vectors.size()
                ? Optional.empty()
                : cancelling(Lists.of(vectors.size(), k -> k == first ? BigInteger.ONE : BigInteger.ZERO));
    }
}
