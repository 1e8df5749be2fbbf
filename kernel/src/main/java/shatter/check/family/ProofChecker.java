package shatter.check.family;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import shatter.check.Labels;
import shatter.model.Block;
import shatter.model.Problem;
import shatter.model.RecurrentNet;
import shatter.number.Algebra;
import shatter.number.Arithmetic;
import shatter.number.Rational;
import shatter.number.RealArithmetic;
import shatter.number.Sign;
import shatter.number.SpanArithmetic;
import shatter.number.Unclear;
import shatter.number.Undefined;
import shatter.proof.FamilyProof;
import shatter.space.Points;
import shatter.space.Positions;

/**
 * Checks a {@link FamilyProof} without visiting its labelings. It knows nothing of how the family was made.
 *
 * <p>A point's {@linkplain FamilyCheck obligation} is that, for each row of the block that reads it, the model's output as a
 * {@link Form} certainly has that row's label.
 *
 * <p>Soundness: fix a labeling of the pattern. {@link Membership} puts its witness in the class, and {@link Chains} gives it
 * initial states for which the replaced states are true. So the parameters' forms hold the true values, {@link Forms} keeps
 * that so up to the outputs, and no divisor is zero. Each point then has its label. Where that rule fails on a small family, the
 * plain checker is given every labeling's witness instead. Not for use by two threads at once.
 */
public final class ProofChecker {
    /** The obligations from the first that was asked for up to {@code end} are met. A doubt is about the next. */
    public record Progress(int end, @Nullable Doubt doubt) {}

    private final FamilyCheck check;
    private final Problem problem;
    private final FamilyProof family;
    private final List<List<Integer>> reads;
    private final int[] owners;

    /** How far a lifted family's sums must be from zero, since the points may be rounded. */
    private final Rational reach;

    private final @Nullable Chains chains;

    /** The precisions still to try, the present one first. 0 stands for doubles. */
    private final Deque<Integer> ladder = new ArrayDeque<>();

    private @Nullable Rung<?> rung;
    private boolean admitted;

    public ProofChecker(FamilyCheck check) {
        this.check = check;
        this.problem = check.problem();
        this.family = check.family();
        this.reads = family.reads();
        this.reach = family.lifted() ? family.reach(problem.model().radii()) : Rational.ZERO;
        this.owners = new int[problem.size()];
        Arrays.fill(owners, Form.NO_BLOCK);
        for (int block : Positions.upTo(reads.size())) {
            reads.get(block).forEach(point -> owners[point] = block);
        }
        this.chains =
                problem.model().recurrent().map(net -> new Chains(net, family)).orElse(null);
        int ceiling = check.precision().ceiling();
        if (family.bits() <= SpanArithmetic.BITS && family.order() == 0 && ceiling >= SpanArithmetic.BITS) {
            ladder.add(0);
        }
        for (long bits = Math.max(128, family.bits()); bits < ceiling; bits *= 2) {
            ladder.add((int) bits);
        }
        ladder.add(ceiling);
    }

    /** Meets obligations in order, until the end, a doubt, or it has had enough. It asks that after each. */
    public Progress meet(int first, int end, BooleanSupplier hasHadEnough) {
        Progress progress = meetByRule(first, end, hasHadEnough);
        Doubt doubt = progress.doubt;
        if (doubt != null && !doubt.isFault()) {
            doubt = suspects().tryAll(Block.run(progress.end, end - progress.end), doubt);
            return new Progress(doubt == null ? end : progress.end, doubt);
        }
        return progress;
    }

    Progress meetByRule(int first, int end, BooleanSupplier hasHadEnough) {
        Optional<Doubt> doubt = admitted ? Optional.empty() : admit();
        int next = first;
        while (doubt.isEmpty() && next < end && (next == first || !hasHadEnough.getAsBoolean())) {
            doubt = climb(next);
            next += doubt.isEmpty() ? 1 : 0;
        }
        return new Progress(next, doubt.orElse(null));
    }

    /** What every obligation takes for granted. */
    private Optional<Doubt> admit() {
        Optional<Doubt> doubt = Membership.breach(problem, family)
                .map(breach -> suspects()
                        .add(breach.rows(), List.of(0))
                        .add(Map.of(), List.of(0))
                        .doubt(breach.reason()))
                .or(() -> Optional.ofNullable(chains).flatMap(Chains::fault).map(suspects()::doubt));
        admitted = doubt.isEmpty();
        return doubt;
    }

    private Suspects suspects() {
        return new Suspects(check);
    }

    private Optional<Doubt> climb(int obligation) {
        while (true) {
            Optional<Doubt> doubt;
            try {
                rung = rung == null ? rung(ladder.element()) : rung;
                doubt = rung.doubt(obligation);
            } catch (Unclear | Undefined e) {
                String reason = e instanceof Unclear ? String.valueOf(e.getMessage()) : "it " + e.getMessage();
                doubt = Optional.of(suspects()
                        .add(Map.of(), List.of(Math.min(obligation, problem.size() - 1)))
                        .doubt(obligation < problem.size() ? unseen(obligation, reason) : reason));
            }
            if (doubt.isEmpty()) {
                return doubt;
            }
            // A run that threw is half done, so it is never used again.
            rung = null;
            if (doubt.get().isFault() || ladder.size() == 1) {
                return doubt;
            }
            ladder.remove();
        }
    }

    private static String unseen(int point, String cause) {
        return "point " + point + " is not seen to get its label under every labeling: " + cause;
    }

    private Rung<?> rung(int bits) {
        if (bits == 0) {
            SpanArithmetic doubles = SpanArithmetic.INSTANCE;
            if (family.lifted()) {
                WeightedSums sums = new WeightedSums(family);
                return new Rung<>(doubles, doubles, forms -> (point, enough) -> sums.at(features(point)));
            }
            return new Rung<>(doubles, doubles, forms -> outputs(doubles, forms));
        }
        RealArithmetic reals = new RealArithmetic(bits);
        if (family.order() == 0 || family.chains().isEmpty()) {
            return new Rung<>(reals, reals, forms -> outputs(reals, forms));
        }
        TaylorArithmetic taylor = new TaylorArithmetic(reals, family.order());
        return new Rung<>(taylor, reals, forms -> seriesOutputs(taylor, forms));
    }

    private List<Rational> features(int point) {
        return problem.model().linear().orElseThrow().features(problem.points().get(point));
    }

    private interface Outputs<T> {
        /** A form of the output at a point. It may be a rough one, if that passes the test. */
        Form<T> at(int point, Predicate<Form<T>> isSharpEnough);

        /** Where the output at a point became too wide, if the model has such places. */
        @SuppressWarnings("UnusedVariable") // Nets read it.
        default Optional<Blame.Place<T>> blame(int point) {
            return Optional.empty();
        }
    }

    /** @param form the form of a value of this algebra */
    private <V, T> Outputs<T> netOutputs(
            Algebra<V> algebra,
            List<V> parameters,
            Map<Integer, Map<Integer, V>> replaced,
            Arithmetic<T> arithmetic,
            Function<V, Form<T>> form) {
        RecurrentNet net = problem.model().recurrent().orElseThrow();
        // With chains a sum keeps one table, so no part of it may be summed first.
        Updates<V> updates = new Updates<>(net, algebra, parameters, replaced.isEmpty() ? family.touched() : Set.of());
        Function<List<Rational>, List<List<V>>> runs = net.runs(algebra, parameters, replaced, updates, true);
        IntFunction<List<List<V>>> run = point -> runs.apply(problem.points().get(point));
        return new Outputs<>() {
            @Override
            public Form<T> at(int point, Predicate<Form<T>> isSharpEnough) {
                return form.apply(net.output(algebra, parameters, run.apply(point)));
            }

            @Override
            public Optional<Blame.Place<T>> blame(int point) {
                Blame<V, T> blame = new Blame<>(net, updates, arithmetic, form, ladder.element());
                return Optional.of(blame.in(run.apply(point), replaced));
            }
        };
    }

    /** For a net whose chains are followed as series. Other stages than a point's own must cancel exactly. */
    private Outputs<TaylorArithmetic.Series> seriesOutputs(
            TaylorArithmetic taylor, Forms<TaylorArithmetic.Series> forms) {
        LikeTerms<Form<TaylorArithmetic.Series>> sums = new LikeTerms<>(forms, taylor.reals());
        var parameters = sums.constants(family.base().parameters());
        var varying = new Parameters<>(taylor, forms, family).sharp();
        family.touched().forEach(slot -> parameters.set(slot, sums.opaque(varying.get(slot))));
        var replaced = requireNonNull(chains).replacements(sums, taylor, taylor::variable, sums::opaque);
        return netOutputs(sums, parameters, replaced, taylor, sums::value);
    }

    private <T> Outputs<T> outputs(Arithmetic<T> arithmetic, Forms<T> forms) {
        Parameters<T> parameters = new Parameters<>(arithmetic, forms, family);
        if (family.lifted()) {
            return (point, enough) -> forms.dot(forms.constants(features(point)), parameters.sharp());
        }
        if (chains != null) {
            var replaced = chains.replacements(forms, arithmetic, forms::between, form -> form);
            return netOutputs(forms, parameters.sharp(), replaced, arithmetic, form -> form);
        }
        return (point, enough) -> {
            Points alone = problem.points().subset(List.of(point));
            return parameters.focusingOn(
                    owners[point],
                    values -> problem.model().outputs(forms, values, alone).get(0),
                    enough);
        };
    }

    /** The checks in one arithmetic. */
    private final class Rung<T> {
        private final Arithmetic<T> arithmetic;
        private final Forms<T> forms;
        private final Outputs<T> outputs;
        private final Chains.@Nullable Links<?> links;

        Rung(Arithmetic<T> arithmetic, Arithmetic<?> forLinks, Function<Forms<T>, Outputs<T>> outputs) {
            this.arithmetic = arithmetic;
            this.forms = new Forms<>(arithmetic, !family.chains().isEmpty());
            // The last precision gives up nothing for speed, and nor do series.
            if (ladder.size() > 1 && family.order() == 0) {
                forms.flattenPast(Math.max(128, ladder.element()));
            }
            this.outputs = outputs.apply(forms);
            this.links = chains == null ? null : chains.new Links<>(forLinks);
        }

        Optional<Doubt> doubt(int obligation) {
            if (obligation >= problem.size()) {
                return requireNonNull(links)
                        .doubt(obligation - problem.size())
                        .map(reason -> suspects().doubt(reason));
            }
            Form<T> output = outputs.at(
                    obligation, rough -> doubtfulRow(rough, obligation).isEmpty());
            return doubtfulRow(output, obligation).map(row -> explain(output, row, obligation));
        }

        private Doubt explain(Form<T> output, int row, int point) {
            Suspects suspects = suspects();
            forms.firstDoubtful().ifPresent(gate -> suspects.addGate(arithmetic, gate, point));
            suspects.addExtremes(arithmetic, output, owners[point], row, point);
            if (ladder.size() > 1) {
                return suspects.doubt("more bits are needed");
            }
            T range = output.byRow(arithmetic, owners[point]).apply(row);
            Optional<Blame.Place<T>> place =
                    arithmetic.sign(range) == Sign.UNKNOWN ? outputs.blame(point) : Optional.empty();
            place.ifPresent(gate -> suspects.addGate(arithmetic, gate.argument(), point));
            String cause = place.map(Blame.Place::text)
                    .orElse("its output has the range " + Blame.describe(arithmetic, range));
            return suspects.doubt(unseen(point, cause));
        }

        /** The first row of the block that reads a point on which this output may not have the point's label. */
        private Optional<Integer> doubtfulRow(Form<T> output, int point) {
            List<Integer> read = owners[point] == Form.NO_BLOCK ? List.of() : reads.get(owners[point]);
            int place = read.size() - 1 - read.indexOf(point);
            IntFunction<T> values = output.byRow(arithmetic, owners[point]);
            for (int row = 0; row < 1 << read.size(); row++) {
                boolean label = read.isEmpty() ? check.labelings().isPositive(point) : (row >> place & 1) != 0;
                T value = reach.signum() == 0
                        ? values.apply(row)
                        : arithmetic.add(values.apply(row), arithmetic.constant(label ? reach.negate() : reach));
                if (!gives(value, label)) {
                    return Optional.of(row);
                }
            }
            return Optional.empty();
        }

        /** The outputs that give a label form a half-line, so a range that ends at 0 is settled by its ends. */
        private boolean gives(T output, boolean label) {
            Sign sign = arithmetic.sign(output);
            if (sign != Sign.UNKNOWN || !forms.isBounded(output)) {
                return Labels.gives(problem.model(), sign, label);
            }
            return arithmetic.constants(arithmetic.ends(output)).stream()
                    .allMatch(end -> Labels.gives(problem.model(), arithmetic.sign(end), label));
        }
    }
}
