package shatter.leaves;

import shatter.space.Labeling;

public final class Branches {
    private Branches() {}

    public static Branch branch(String labels) {
        return Branch.of(new Labeling(labels));
    }
}
