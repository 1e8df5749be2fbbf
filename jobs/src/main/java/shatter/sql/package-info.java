/**
 * Shatter inside Spark SQL: the aggregate functions, the extension that registers them, and the Java API on Datasets. One jar
 * serves Spark 3.5 and 4, so nothing here calls a method whose signature has a Scala {@code Seq}, which is another type in
 * Scala 2.12 than in 2.13.
 */
@NullMarked
package shatter.sql;

import org.jspecify.annotations.NullMarked;
