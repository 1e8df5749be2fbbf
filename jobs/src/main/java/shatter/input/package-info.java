/**
 * Readers of what users give: points, architectures, suites and certificate files. Text goes in, and exact values or one
 * clear message come out. A misread file would give a true proof about other points, so every reading is reported.
 */
@NullMarked
package shatter.input;

import org.jspecify.annotations.NullMarked;
