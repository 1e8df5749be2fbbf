/**
 * The HTML report and the drawings. Stored rows go in, and markup comes out; j2html escapes all text. Pictures are
 * computed in doubles and prove nothing. The verdicts beside them are the checker's.
 */
@NullMarked
package shatter.report;

import org.jspecify.annotations.NullMarked;
