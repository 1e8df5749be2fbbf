package shatter.check;

import shatter.proof.Statement;
import shatter.space.LabelPattern;

/**
 * A rule whose entries each give one outcome to all the labelings of a pattern. It judges the pattern that gives each point its
 * group's label. That holds every labeling of the entry's own, so what is proved of it is proved of them.
 */
interface PatternRule<S extends Statement> {
    /** @param labelings a pattern with a label for each point */
    Finding judge(LabelPattern labelings, S statement);
}
