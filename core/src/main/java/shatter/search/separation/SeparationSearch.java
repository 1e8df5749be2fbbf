package shatter.search.separation;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import shatter.fact.separation.Design;
import shatter.fact.separation.Observation;
import shatter.fact.separation.SeparationProof;
import shatter.fact.separation.SeparationRule;
import shatter.fact.separation.SeparationRule.Standing;
import shatter.fact.separation.Sum;
import shatter.search.separation.SeparationAnswer.Proved;
import shatter.solve.separation.SeparationSolver;

/**
 * Solves for a working set of rows, and has the rule check that proof against the whole table. Rows that fail join the working set, and
 * the first pass in which none fails is the check of the certificate. Every choice goes by the values of the rows, so the answer and its
 * proof depend on no order and no partitions.
 */
public final class SeparationSearch {
    /** For each unit of effort. Each pass adds rows, so the search would end anyway, but perhaps with many of them on the driver. */
    private static final int MAX_PASSES = 40;

    private final Table table;
    private final Survey survey;
    private final Design design;
    private final Set<Observation> working = new LinkedHashSet<>();
    private int passes = 1;

    public SeparationSearch(Table table, Survey survey, Design design) {
        this.table = table;
        this.survey = survey;
        this.design = design;
    }

    /** @throws shatter.InputException if the table changes meanwhile */
    public SeparationAnswer run(int effort) {
        working.addAll(survey.sample());
        boolean wantsSigns = working.size() == survey.digest().rows();
        while (passes <= MAX_PASSES * effort) {
            SeparationSolver.Proposal proposal = SeparationSolver.propose(
                            design, List.copyOf(working), effort, wantsSigns)
                    .orElse(null);
            if (proposal == null) {
                break;
            }
            CheckingPass pass = pass(proposal.rule());
            if (pass.tally.failures() == 0 && proposal.isFinal()) {
                SeparationAnswer answer = answer(proposal.rule(), pass, proposal.onWord());
                return answer.overlooked().map(this::overrule).orElse(answer);
            }
            wantsSigns |= pass.tally.count(Standing.FAILED) == 0;
            working.addAll(pass.picked());
        }
        return answer(Optional.empty());
    }

    /**
     * Checks a proof, and solves nothing.
     *
     * @throws shatter.check.FalseClaim if it does not hold
     */
    public SeparationAnswer verify(SeparationProof proof) {
        SeparationRule rule = new SeparationRule(design, proof);
        return answer(rule, pass(rule), Set.of());
    }

    private SeparationAnswer overrule(Sum weights) {
        return design.hasSlack(weights)
                ? verify(SeparationProof.borderline(List.of(), weights, List.of()))
                : answer(Optional.empty());
    }

    private CheckingPass pass(SeparationRule rule) {
        passes++;
        return CheckingPass.of(table, survey.digest(), rule);
    }

    private SeparationAnswer answer(SeparationRule rule, CheckingPass pass, Set<Integer> onWord) {
        return answer(Optional.of(new Proved(rule, rule.conclude(pass.tally), onWord, pass.separated(), pass.margin)));
    }

    private SeparationAnswer answer(Optional<Proved> proved) {
        return new SeparationAnswer(design, survey, proved, passes, working.size());
    }
}
