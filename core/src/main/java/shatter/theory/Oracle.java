package shatter.theory;

/** A complete solver that gives no proof that the checker can read. What rests on one has the evidence "solver". */
public enum Oracle {
    SAT4J("Sat4j"),
    SMTINTERPOL("SMTInterpol");

    private final String title;

    Oracle(String title) {
        this.title = title;
    }

    @Override
    public String toString() {
        return title;
    }
}
