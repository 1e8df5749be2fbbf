/**
 * The command line, a class for each command. Words go in; results go to stdout, and everything else to stderr. It decides
 * nothing about any labeling.
 */
@NullMarked
package shatter.cli;

import org.jspecify.annotations.NullMarked;
