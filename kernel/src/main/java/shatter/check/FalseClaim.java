package shatter.check;

/** A well-formed part of a proof that stands or falls as a whole does not hold. The message says why. */
public final class FalseClaim extends RuntimeException {
    private static final long serialVersionUID = 1;

    public FalseClaim(String message) {
        super(message);
    }

    public static void unless(boolean holds, String otherwise) {
        if (!holds) {
            throw new FalseClaim(otherwise);
        }
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }
}
