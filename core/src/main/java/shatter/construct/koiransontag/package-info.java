/**
 * The lower bounds of P. Koiran and E. D. Sontag, "Vapnik-Chervonenkis dimension of recurrent neural networks", one
 * class per result. Sizes go in and a recipe comes out. Not trusted.
 */
@NullMarked
package shatter.construct.koiransontag;

import org.jspecify.annotations.NullMarked;
