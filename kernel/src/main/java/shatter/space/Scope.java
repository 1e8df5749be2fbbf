package shatter.space;

import java.io.Serializable;
import java.math.BigInteger;
import shatter.InputException;
import shatter.number.Binomial;

/**
 * Which labelings of some points are in question, and how many of them any pattern holds.
 *
 * @param labels the length of a labeling: the number of groups, or without groups that of the points
 * @param grouped whether a label is that of a whole group
 * @param balanced whether only those count whose ones and zeros differ in number by one at most
 */
public record Scope(int labels, boolean grouped, boolean balanced) implements Serializable {
    /** Each count of balanced labelings takes a long multiplication for every label. */
    public static final int MAX_BALANCED = 2000;

    public Scope {
        if (balanced && labels > MAX_BALANCED) {
            throw new InputException("there are %,d labels to balance; the limit is %,d", labels, MAX_BALANCED);
        }
    }

    public static Scope all(int points) {
        return new Scope(points, false, false);
    }

    /** Whether these are all the labelings of the points, so that realizing them shatters the points. */
    public boolean isAll() {
        return !grouped && !balanced;
    }

    /** What gets a label. */
    public String noun() {
        return grouped ? "group" : "point";
    }

    /** An instance's title, which says so if it is about only some labelings. */
    public String qualify(String title) {
        return isAll() ? title : title + (balanced ? grouped ? " (balanced groups)" : " (balanced)" : " (groups)");
    }

    public BigInteger count() {
        return completions(0, labels);
    }

    public BigInteger countOf(LabelPattern pattern) {
        if (pattern.size() != labels) {
            throw new IllegalArgumentException("the pattern has " + pattern.size() + " labels, not " + labels);
        }
        return completions(pattern.count('1'), pattern.count('*'));
    }

    /** The ways to fill in the free labels of a pattern that has this many ones. */
    public BigInteger completions(int ones, int free) {
        if (!balanced) {
            return BigInteger.ONE.shiftLeft(free);
        }
        BigInteger fewer = Binomial.of(free, labels / 2 - ones);
        return labels % 2 == 0 ? fewer : fewer.add(Binomial.of(free, labels / 2 + 1 - ones));
    }
}
