/**
 * Searches and the algebra they need. A problem goes in and proposals come out. Not trusted: a bug here can lose an
 * answer but cannot forge a checked one.
 */
@NullMarked
package shatter.solve;

import org.jspecify.annotations.NullMarked;
