/**
 * The rule for certificates of separation, which are about a table that they do not hold. Trusted: a bug here could produce a false
 * proof.
 */
@NullMarked
package shatter.fact.separation;

import org.jspecify.annotations.NullMarked;
