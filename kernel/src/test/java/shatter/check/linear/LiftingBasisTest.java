package shatter.check.linear;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import shatter.Lists;

/** The rules for orbits and for separation take a basis for independent, and do not check it again. */
class LiftingBasisTest {
    private static List<BigInteger> draw(Random random, int size, int bits) {
        return Lists.of(size, j -> new BigInteger(bits, random).subtract(new BigInteger(bits, random)));
    }

    /** The lengths lie on both sides of the primes' and of a long's. */
    @ParameterizedTest
    @ValueSource(ints = {12, 26, 27, 60, 61, 62, 63, 64, 65, 200})
    void aCombinationOfEarlierVectorsIsNeverInTheBasis(int bits) {
        Random random = new Random(bits);
        int rank = 6;
        List<List<BigInteger>> vectors = new ArrayList<>();
        for (int k = 0; k < rank; k++) {
            vectors.add(draw(random, rank + 2, bits));
            vectors.add(Wholes.sum(vectors, draw(random, vectors.size(), 2)));
        }
        for (int prime : Lifting.PRIMES) {
            assertThat(new Lifting(vectors, prime, vectors.size()).basis()).isEqualTo(Lists.of(rank, k -> 2 * k));
        }
    }
}
