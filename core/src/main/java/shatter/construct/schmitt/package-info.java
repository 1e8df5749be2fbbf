/**
 * The lower bounds of M. Schmitt, "On the capabilities of higher-order neurons: a radial basis function approach", those
 * that it quotes, and three that go further. Sizes go in and a recipe comes out. Not trusted.
 */
@NullMarked
package shatter.construct.schmitt;

import org.jspecify.annotations.NullMarked;
