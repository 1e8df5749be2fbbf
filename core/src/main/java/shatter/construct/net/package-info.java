/**
 * Building recurrent nets, and nets from nets. Units go in and a recipe comes out. Not trusted: the checker runs the
 * finished net.
 */
@NullMarked
package shatter.construct.net;

import org.jspecify.annotations.NullMarked;
