package shatter.search;

import static org.assertj.core.api.Assertions.assertThat;
import static shatter.search.Searches.*;

import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shatter.Lists;
import shatter.model.Problem;

class SubsetSearchTest {
    /** Deals the work anew after every subset, as a cluster might. */
    private static SubsetSearch.State search(Problem problem, int parts) {
        SubsetSearch search = new SubsetSearch(problem, Budget.DEFAULT);
        SubsetSearch.State state = search.start();
        while (!state.pending().isEmpty()) {
            state = state.after(
                    Lists.map(state.deal(parts), part -> search.advance(part, 24, () -> true, () -> false)),
                    Long.MAX_VALUE);
        }
        return state;
    }

    /** The table of a brute force over all formulas. */
    @ParameterizedTest
    @CsvSource({"1, 1 1 1", "2, 2 2 2 2", "3, 3 3 3 3 3 3", "4, 4 4 5 6 6 6"})
    void monotoneDnfOnTheCubes(int n, String dimensions) {
        String[] expected = dimensions.split(" ", -1);
        for (int k = 1; k <= expected.length; k++) {
            SubsetSearch.State state = search(problem("monotone-dnf k=" + k, cube(n)), k);
            assertThat(state.best()).hasSize(Integer.parseInt(expected[k - 1]));
            assertThat(state.open()).isZero();
        }
    }

    @Test
    void textbookDimensions() {
        assertThat(search(problem("halfspace", grid(3)), 3).best()).hasSize(3);
        assertThat(search(problem("ball", grid(3)), 3).best()).hasSize(3);
        assertThat(search(problem("box", grid(3)), 3).best()).containsExactly(1, 3, 5, 7);
    }

    @Test
    void aSubsetThatTheSolverGaveUpOnStaysOpen() {
        SubsetSearch.State state = search(problem("mlp hidden=1 activation=tanh", cube(2)), 1);
        assertThat(state.best()).hasSize(3);
        assertThat(state.open()).isEqualTo(4);
    }

    private static Optional<Long> growth(Problem problem, int size) {
        return Growth.at(problem, size, Optional.empty(), Budget.DEFAULT, Double.POSITIVE_INFINITY)
                .map(value -> value.labelings().longValueExact());
    }

    @Test
    void growthIsCoversCountUntilThreePointsMustLineUp() {
        Problem problem = problem("halfspace", grid(3));
        for (int size = 4; size <= 9; size++) {
            assertThat(growth(problem, size).orElseThrow() == 2 * binomials(size - 1, 2))
                    .isEqualTo(size <= 6);
        }
        assertThat(growth(problem, 9)).hasValue(58L);
        assertThat(growth(problem("mlp hidden=1 activation=tanh", cube(2)), 4)).isEmpty();
    }
}
