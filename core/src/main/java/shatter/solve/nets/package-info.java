/**
 * The solvers of nets, polytopes and unions of balls. Not trusted.
 */
@NullMarked
package shatter.solve.nets;

import org.jspecify.annotations.NullMarked;
