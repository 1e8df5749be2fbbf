package shatter.store.row;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shatter.check.margin.Bracket;

/**
 * The margins of some labelings of one set of points. Until it is finished, its figures are of those measured so far.
 *
 * @param run a hash of the points, any groups, the tail and the labelings
 * @param comparison a hash of the runs and names of one command
 * @param position of its points among that command's, from 0
 * @param shuffled whether it is the control of the row with the same position
 * @param tail 0 for none
 * @param labelings how many are in question
 * @param sampled whether those are a sample of the dichotomies
 * @param positive how many have a low bound above {@code rounding}
 * @param marginLow with {@code marginHigh}, bounds on the median margin, which for one labeling is its own
 * @param marginMedian the shortest decimal between those two
 * @param relativeLow {@code marginLow} over the radius, unless that is 0
 * @param quartilesLow with {@code quartilesHigh}, bounds on the least margin, the three quartiles and the greatest
 * @param radius the root mean square distance of the points from their mean
 * @param rounding the most that the rounding of the points can change a margin
 */
public record MarginRow(
        String run,
        String comparison,
        int position,
        String pointsName,
        boolean shuffled,
        double tail,
        int points,
        int coordinates,
        @Nullable Integer groups,
        boolean balanced,
        int labelings,
        boolean sampled,
        int positive,
        double marginLow,
        double marginHigh,
        double marginMedian,
        @Nullable Double relativeLow,
        @Nullable Double relativeHigh,
        List<Double> quartilesLow,
        List<Double> quartilesHigh,
        double radius,
        double rounding,
        List<MarginCell> margins,
        long seed,
        double seconds,
        @Nullable Instant finishedAt,
        String command,
        String version,
        ProvenanceColumns provenance)
        implements KeyedRow {
    /** 0 is the least margin, 2 the median and 4 the greatest. */
    public Bracket quartile(int quarters) {
        return new MarginCell(null, quartilesLow.get(quarters), quartilesHigh.get(quarters)).bracket();
    }

    @Override
    public String key() {
        return comparison + "/" + position + (shuffled ? "/shuffled" : "");
    }
}
