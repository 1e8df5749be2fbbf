package shatter.solve.smt;

import de.uni_freiburg.informatik.ultimate.logic.Logics;
import de.uni_freiburg.informatik.ultimate.logic.Script;
import de.uni_freiburg.informatik.ultimate.logic.Term;
import de.uni_freiburg.informatik.ultimate.smtinterpol.DefaultLogger;
import de.uni_freiburg.informatik.ultimate.smtinterpol.LogProxy;
import de.uni_freiburg.informatik.ultimate.smtinterpol.smtlib2.SMTInterpol;
import de.uni_freiburg.informatik.ultimate.smtinterpol.smtlib2.TerminationRequest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import shatter.InputException;
import shatter.Lists;
import shatter.Text;
import shatter.fact.PrefixChecker;
import shatter.fact.Unsatisfiable;
import shatter.leaves.Prefix;
import shatter.model.RecurrentNet;
import shatter.model.Witness;
import shatter.number.Rational;
import shatter.proof.Fit;
import shatter.proof.GaveUp;
import shatter.proof.Proposal;
import shatter.solve.Interrupts;
import shatter.solve.Solver;
import shatter.solve.SolverContext;
import shatter.solve.numeric.NetSearch;
import shatter.space.Points;
import shatter.theory.Oracle;
import shatter.theory.Theory;

/**
 * Nets of threshold units, through SMTInterpol. Labels are pushed and popped as the walk moves. What the solver learns
 * changes what it can do within its budget, so it starts afresh in each small subtree, and counts stay the same however
 * the tree is shared out. An "unsatisfiable" is passed on only if {@link Proofs} confirms it.
 */
public final class ThresholdSolver implements Solver {
    private static final int HEIGHT = 5;
    private static final long STEPS = 50_000;
    private static final int STATE_GUESSES = 6;

    /** Limit on points times weights times input steps. The formula takes some 500 bytes for each. */
    private static final long MAX_TERMS = 500_000;

    private final RecurrentNet net;
    private final Points points;
    private final PrefixChecker checker;
    private final long budget;
    private final BiFunction<LogProxy, TerminationRequest, Script> engine;
    private @Nullable Context context;

    public ThresholdSolver(RecurrentNet net, SolverContext bench) {
        this(net, bench, SMTInterpol::new);
    }

    ThresholdSolver(RecurrentNet net, SolverContext bench, BiFunction<LogProxy, TerminationRequest, Script> engine) {
        this.engine = engine;
        this.net = net;
        this.points = bench.points();
        this.checker = bench.checker();
        this.budget = STEPS * bench.effort();
    }

    /** For a net of thresholds, unless its formula is too large and training can do without it. */
    public static Optional<ThresholdSolver> lastResort(RecurrentNet net, SolverContext bench) {
        return Theory.of(net)
                .oracle()
                .map(oracle -> new ThresholdSolver(net, bench))
                .filter(solver -> solver.terms() <= MAX_TERMS
                        || !NetSearch.isLayered(net, bench.points().dimension()));
    }

    /** A unit that is fed the same values again adds no term, so the repeats of a feedforward net do not count. */
    private long terms() {
        return (long) points.size()
                * net.parameterCount()
                * (points.dimension() / net.inputs().size());
    }

    @Override
    public void requireRoom() {
        if (terms() > MAX_TERMS) {
            throw new InputException(
                    "the formula of this net on %s would have about %,d terms; the limit is %,d. Try fewer points or units",
                    Text.count(points.size(), "point"), terms(), MAX_TERMS);
        }
    }

    @Override
    public int memoryHeight() {
        return Math.min(HEIGHT, points.size());
    }

    @Override
    public Proposal propose(Prefix prefix, int level) {
        int top = points.size() - memoryHeight();
        if (context == null
                || level == 0
                || prefix.depth() <= top
                || context.asserted.size() <= top
                || context.shared(prefix) < top) {
            context = new Context();
        }
        return context.propose(prefix);
    }

    private final class Context {
        final List<Boolean> asserted = new ArrayList<>();
        private final LogProxy silent = new DefaultLogger();
        private final Script script;
        private final Formulas formulas;
        private final List<Term> parameters;
        private final List<Term> labels;
        private long stepsLeft = Long.MAX_VALUE;

        Context() {
            silent.setLoglevel(LogProxy.LOGLEVEL_OFF);
            script = engine.apply(silent, () -> --stepsLeft < 0);
            script.setOption(":produce-models", true);
            Proofs.request(script);
            script.setLogic(Logics.QF_LRA);
            formulas = new Formulas(script);
            parameters = Lists.of(net.parameterCount(), slot -> formulas.variable());
            List<Formulas.Value> values = Lists.map(parameters, Formulas.Linear::new);
            labels = Lists.map(net.outputs(formulas, values, points), formulas::isPositive);
        }

        int shared(Prefix prefix) {
            int shared = 0;
            while (shared < Math.min(asserted.size(), prefix.depth()) && asserted.get(shared) == prefix.get(shared)) {
                shared++;
            }
            return shared;
        }

        Proposal propose(Prefix prefix) {
            int shared = shared(prefix);
            script.pop(asserted.size() - shared);
            asserted.subList(shared, asserted.size()).clear();
            for (int point = shared; point < prefix.depth(); point++) {
                script.push(1);
                script.assertTerm(prefix.get(point) ? labels.get(point) : script.term("not", labels.get(point)));
                asserted.add(prefix.get(point));
            }
            return switch (check()) {
                case UNSAT ->
                    Proofs.confirm(script, silent)
                            ? new Unsatisfiable(Oracle.SMTINTERPOL)
                            : new GaveUp("SMTInterpol answered unsatisfiable, but its proof did not pass its checker");
                case UNKNOWN -> new GaveUp("SMTInterpol ran out of steps; raise --effort");
                case SAT -> formulas.products().isEmpty() ? witness(Map.of()) : withInitialStates(prefix);
            };
        }

        private Script.LBool check() {
            Interrupts.check();
            stepsLeft = budget;
            Script.LBool answer = script.checkSat();
            stepsLeft = Long.MAX_VALUE;
            return answer;
        }

        private Fit witness(Map<Term, Rational> overrides) {
            return new Fit(
                    new Witness(Lists.map(parameters, term -> overrides.getOrDefault(term, formulas.valueOf(term)))));
        }

        /** Reads initial states off the model. If the products disagree, fixes the states, which makes them linear. */
        private Proposal withInitialStates(Prefix prefix) {
            Map<Term, Rational> states = new LinkedHashMap<>();
            for (Formulas.Product product : formulas.products()) {
                Rational weight = formulas.valueOf(product.weight());
                if (weight.signum() != 0) {
                    states.putIfAbsent(
                            product.state(),
                            formulas.valueOf(product.variable()).divide(weight));
                }
            }
            Fit witness = witness(states);
            if (checker.realize(prefix, witness) != null) {
                return witness;
            }
            Random random = new Random(0);
            for (int guess = 0; guess < STATE_GUESSES * budget / STEPS; guess++) {
                Map<Term, Rational> fixed = new HashMap<>(guess == 0 ? states : Map.of());
                script.push(1);
                for (Formulas.Product product : formulas.products()) {
                    Rational state = fixed.computeIfAbsent(
                            product.state(),
                            key -> Rational.from(StrictMath.tan(Math.PI * random.nextDouble()))
                                    .round(3));
                    script.assertTerm(script.term(
                            "=", product.variable(), script.term("*", formulas.number(state), product.weight())));
                }
                Fit found = check() == Script.LBool.SAT ? witness(fixed) : null;
                script.pop(1);
                if (found != null) {
                    return found;
                }
            }
            return new GaveUp("no initial states were found, and none were ruled out; raise --effort");
        }
    }
}
