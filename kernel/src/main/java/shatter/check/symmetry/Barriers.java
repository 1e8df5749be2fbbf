package shatter.check.symmetry;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import shatter.check.FalseClaim;

/**
 * Checked dependencies, and the walls that they forbid a chamber to cross. If nonzero multiples of some rows sum to zero, no
 * weights give each of those rows the sign of its multiplier, nor each the opposite sign. So where a chamber agrees with those
 * signs on all the walls but one, or on just one, no weights lie across that wall.
 */
public final class Barriers {
    private final Arrangement arrangement;

    /** For each dependency, its walls, each signed as its multiplier is. */
    private final List<int[]> patterns = new ArrayList<>();

    public Barriers(Arrangement arrangement) {
        this.arrangement = arrangement;
    }

    /** @throws FalseClaim if the multiples do not cancel, one is zero, or two rows share a wall */
    public void add(Map<Integer, BigInteger> multipliers) {
        if (!arrangement.cancels(multipliers)) {
            throw new FalseClaim("the dependency on points " + multipliers.keySet() + " does not sum to zero");
        }
        int[] pattern = new int[multipliers.size()];
        BitSet walls = new BitSet();
        int size = 0;
        for (Map.Entry<Integer, BigInteger> term : multipliers.entrySet()) {
            int signedWall = arrangement.signedWall(term.getKey());
            if (term.getValue().signum() == 0 || walls.get(signedWall >> 1)) {
                throw new FalseClaim("the dependency on points " + multipliers.keySet()
                        + " has a multiplier of zero, or two points that are multiples of one another");
            }
            walls.set(signedWall >> 1);
            pattern[size++] = term.getValue().signum() > 0 ? signedWall : signedWall ^ 1;
        }
        patterns.add(pattern);
    }

    /** By wall, whether the sides that differ from these at just that wall are shown to be impossible. */
    public boolean[] around(int[] sides) {
        int[] signed = new int[2 * sides.length];
        for (int signedWall = 0; signedWall < signed.length; signedWall++) {
            signed[signedWall] = WallGroup.at(sides, signedWall);
        }
        boolean[] barred = new boolean[sides.length];
        for (int[] pattern : patterns) {
            int agreement = 0;
            for (int signedWall : pattern) {
                agreement += signed[signedWall];
            }
            if (Math.abs(agreement) == pattern.length - 2) {
                for (int signedWall : pattern) {
                    barred[signedWall >> 1] |= signed[signedWall] * agreement < 0;
                }
            }
        }
        return barred;
    }
}
