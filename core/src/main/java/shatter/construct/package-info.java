/**
 * What a construction is, and how they are found by name. Parameters go in and a recipe comes out. Not trusted: a wrong
 * recipe is rejected by the checker.
 */
@NullMarked
package shatter.construct;

import org.jspecify.annotations.NullMarked;
