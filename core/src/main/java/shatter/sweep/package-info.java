/**
 * Takes a range of leaves through solve, check and tally. A job and a range go in, and a chunk comes out. It counts only
 * what the checker returns, and the tally refuses a chunk whose counts do not add up.
 */
@NullMarked
package shatter.sweep;

import org.jspecify.annotations.NullMarked;
