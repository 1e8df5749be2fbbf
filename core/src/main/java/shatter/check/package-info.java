/**
 * The checker. A problem and a proposal go in, and an outcome comes out. It knows nothing of who made the proposal, and
 * only it says "realized". Trusted: a bug here could produce a false proof.
 */
@NullMarked
package shatter.check;

import org.jspecify.annotations.NullMarked;
