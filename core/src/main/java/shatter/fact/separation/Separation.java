package shatter.fact.separation;

import java.util.List;
import java.util.Locale;

/** What {@link SeparationRule} has proved of a table. Nobody else can make one. */
public final class Separation {
    public enum Kind {
        NONE,
        QUASI_COMPLETE,
        COMPLETE,
        /** Some table within rounding of this one is separated. */
        BORDERLINE;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    /** What a column's weight is among all weights that put no row on its wrong side. */
    public enum Estimate {
        /** Always 0. */
        FINITE("finite"),
        /** Sometimes above 0, and never below. */
        UP("+inf"),
        DOWN("-inf"),
        /** Sometimes above 0, and sometimes below. */
        EITHER("either"),
        /** Not always 0, and no more is proved. */
        INFINITE("infinite"),
        /** The column is left out. */
        ALIASED("aliased"),
        UNKNOWN("unknown");

        private final String text;

        Estimate(String text) {
            this.text = text;
        }

        @Override
        public String toString() {
            return text;
        }
    }

    private final Kind kind;
    private final long separated;
    private final List<Estimate> estimates;

    Separation(Kind kind, long separated, List<Estimate> estimates) {
        this.kind = kind;
        this.separated = separated;
        this.estimates = estimates;
    }

    public Kind kind() {
        return kind;
    }

    /** The size of the largest set of perfectly predicted rows. If it is borderline, those that its direction predicts beyond rounding. */
    public long separated() {
        return separated;
    }

    /** One for each column. */
    public List<Estimate> estimates() {
        return estimates;
    }
}
