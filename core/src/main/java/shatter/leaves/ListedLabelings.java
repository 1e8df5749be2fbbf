package shatter.leaves;

import java.math.BigInteger;
import java.util.Optional;
import shatter.space.Scope;

/** The labelings of a scope, numbered as a certificate file happens to list them. A number does not tell the labels. */
record ListedLabelings(Scope scope) implements Labelings {
    @Override
    public BigInteger count() {
        return scope.count();
    }

    @Override
    public Optional<Scope> exhausted() {
        return Optional.of(scope);
    }

    @Override
    public Cursor cursor(BigInteger leaf, int labels, int bins) {
        throw new IllegalStateException("a file's labelings are no tree");
    }
}
