/**
 * Counts that merge and know what they cover. Outcomes of chunks go in, and a verdict comes out. Trusted: a bug here
 * could make a partial result look complete.
 */
@NullMarked
package shatter.tally;

import org.jspecify.annotations.NullMarked;
