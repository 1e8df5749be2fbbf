package shatter.solve.smt;

import static org.assertj.core.api.Assertions.assertThat;
import static shatter.leaves.Branches.branch;

import de.uni_freiburg.informatik.ultimate.logic.Annotation;
import de.uni_freiburg.informatik.ultimate.logic.SMTLIBException;
import de.uni_freiburg.informatik.ultimate.logic.Script;
import de.uni_freiburg.informatik.ultimate.logic.Term;
import de.uni_freiburg.informatik.ultimate.smtinterpol.proof.ProofLiteral;
import de.uni_freiburg.informatik.ultimate.smtinterpol.proof.ProofRules;
import de.uni_freiburg.informatik.ultimate.smtinterpol.smtlib2.SMTInterpol;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;
import shatter.fact.PrefixChecker;
import shatter.fact.Unsatisfiable;
import shatter.model.Problem;
import shatter.model.RecurrentNet;
import shatter.number.Precision;
import shatter.proof.GaveUp;
import shatter.proof.Proposal;
import shatter.search.Searches;
import shatter.solve.SolverContext;
import shatter.theory.Oracle;

class ThresholdSolverTest {
    private static final RecurrentNet NET = Searches.mlp("1x1", "threshold", 2);
    private static final Problem SQUARE = new Problem(NET, Searches.cube(2));
    private static final SolverContext BENCH =
            new SolverContext(SQUARE, new PrefixChecker(SQUARE, Precision.DEFAULT), 1, 0);

    /** The answer for a labeling that is realizable, from a solver that denies it with this proof. */
    private static Proposal withLiar(BiFunction<Script, ProofRules, Term> proof) {
        return new ThresholdSolver(NET, BENCH, (log, stop) -> new SMTInterpol(log, stop) {
                    @Override
                    public LBool checkSat() {
                        return LBool.UNSAT;
                    }

                    @Override
                    public Term getProof() {
                        return proof.apply(this, new ProofRules(getTheory()));
                    }
                })
                .propose(branch("0001"), 0);
    }

    @Test
    void aTrueUnsatisfiableIsConfirmed() {
        assertThat(new ThresholdSolver(NET, BENCH).propose(branch("0110"), 0))
                .isEqualTo(new Unsatisfiable(Oracle.SMTINTERPOL));
    }

    @Test
    void aProofWithAnOracleStepLeavesTheLabelingUndecided() {
        assertThat(withLiar((script, rules) -> rules.oracle(new ProofLiteral[0], new Annotation[0])))
                .isInstanceOf(GaveUp.class);
    }

    @Test
    void soDoesAProofOfSomethingElse() {
        assertThat(withLiar((script, rules) -> rules.asserted(script.getAssertions()[0])))
                .isInstanceOf(GaveUp.class);
    }

    @Test
    void soDoesAProofFromWhatWasNeverAsserted() {
        assertThat(withLiar((script, rules) -> rules.resolutionRule(
                        script.term("false"), rules.asserted(script.term("false")), rules.falseElim())))
                .isInstanceOf(GaveUp.class);
    }

    @Test
    void soDoesNoProof() {
        assertThat(withLiar((script, rules) -> {
                    throw new SMTLIBException("no proof");
                }))
                .isInstanceOf(GaveUp.class);
    }
}
