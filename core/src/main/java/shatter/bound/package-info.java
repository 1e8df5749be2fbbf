/**
 * Bounds on VC dimensions and on numbers of labelings, as functions of sizes. A bug here cannot change a count, but it
 * could make {@code vcdim} call a result exact that is not.
 */
@NullMarked
package shatter.bound;

import org.jspecify.annotations.NullMarked;
