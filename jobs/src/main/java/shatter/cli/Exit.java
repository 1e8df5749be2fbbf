package shatter.cli;

/** Exit statuses. */
final class Exit {
    static final int FINISHED = 0;
    static final int CLAIM_FAILED = 1;
    static final int BAD_INPUT = 2;
    static final int ENVIRONMENT = 3;
    static final int INTERRUPTED = 130;

    private Exit() {}

    static int unless(boolean claimFailed) {
        return claimFailed ? CLAIM_FAILED : FINISHED;
    }
}
