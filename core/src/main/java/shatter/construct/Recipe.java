package shatter.construct;

import java.util.List;
import java.util.function.Function;
import shatter.InputException;
import shatter.PublicApi;
import shatter.Text;
import shatter.check.Checker;
import shatter.check.Finding;
import shatter.fact.circuit.Family;
import shatter.model.Block;
import shatter.model.Model;
import shatter.model.ModelForm;
import shatter.model.Problem;
import shatter.model.Witness;
import shatter.number.Precision;
import shatter.proof.Chain;
import shatter.proof.FamilyProof;
import shatter.space.Labeling;
import shatter.space.Points;

/** A class of functions, some points, and a witness for each labeling of them. The constructors and components are internal. */
@PublicApi
public record Recipe(Problem problem, Family family, List<Chain> chains, Advice advice) {
    public static final int MAX_POINTS = 100_000;

    private static final long MAX_COORDINATES = 5_000_000;

    /**
     * Internal. How finely to check a proof of all labelings. The bits and the order are as in {@link FamilyProof}.
     *
     * @param digit so many neighbouring points share a block of the proof, since the model reads their labels out together
     */
    public record Advice(int bits, int order, int digit) {
        public static final Advice NONE = new Advice(0, 0, 1);
    }

    public Recipe {
        requireSize(problem.size(), problem.dimension());
        if (family instanceof Family.Blocked blocked
                && blocked.blocks().stream()
                        .flatMap(block -> block.reads().stream())
                        .anyMatch(point -> point < 0 || point >= problem.size())) {
            throw new InputException("a block reads a label outside 0 to %d", problem.size() - 1);
        }
    }

    public Recipe(Model model, Points points, Family family) {
        this(new Problem(model, points), family, List.of(), Advice.NONE);
    }

    /** @param model the {@code model} object of the certificate format, as JSON */
    public static Recipe of(String model, Points points, Function<Labeling, Witness> witness) {
        return new Recipe(ModelForm.parse(model), points, new Family.Opaque(witness));
    }

    /** The fast form: one witness, in which each block overwrites its slots. */
    public static Recipe of(String model, Points points, Witness base, List<Block> blocks) {
        return new Recipe(ModelForm.parse(model), points, new Family.Blocked(base, blocks));
    }

    /** Refuses a size past the limits, so call it before building anything of that size. */
    public static void requireSize(long points, long dimension) {
        if (points > MAX_POINTS || dimension > MAX_COORDINATES / Math.max(1, points)) {
            throw new InputException(
                    "that is %s of %s each; the limits are %,d points and %,d coordinates in all",
                    Text.count(points, "point"), Text.count(dimension, "coordinate"), MAX_POINTS, MAX_COORDINATES);
        }
    }

    public Points points() {
        return problem.points();
    }

    public Witness witness(Labeling labeling) {
        return family.witness(labeling);
    }

    /** Takes the witness for one labeling through the checker. */
    public Finding check(Labeling labeling) {
        return new Checker(problem, Precision.DEFAULT).check(labeling, witness(labeling));
    }
}
