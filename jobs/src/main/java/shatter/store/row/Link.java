package shatter.store.row;

/** A row of a proof, which is chained to the row before it. */
public interface Link<R> {
    /** A hash of the row and of the digest before it. */
    String digest();

    double seconds();

    /** The same row, with the digest that it has after that one. */
    R after(String previous);
}
