/**
 * The Spark jobs: they split the work, call core on the executors, and hand chunks to the store. A bug here can waste
 * work, but the tally refuses a leaf that comes twice, and calls an instance unfinished if one never comes.
 */
@NullMarked
package shatter.spark;

import org.jspecify.annotations.NullMarked;
