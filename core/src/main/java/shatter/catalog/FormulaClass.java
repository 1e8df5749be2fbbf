package shatter.catalog;

import com.google.auto.service.AutoService;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import shatter.InputException;
import shatter.Lists;
import shatter.construct.Arguments;
import shatter.construct.Parameter;
import shatter.model.FormulaModel;
import shatter.model.LinearFormula;
import shatter.model.Model;
import shatter.number.Rational;
import shatter.number.Span;
import shatter.number.SpanArithmetic;
import shatter.number.Unclear;
import shatter.number.Undefined;
import shatter.solve.Solver;
import shatter.solve.SolverContext;
import shatter.solve.fit.Domain;
import shatter.solve.fit.Fitter;
import shatter.solve.fit.FormulaSurface;
import shatter.solve.fit.SolverFitter;
import shatter.solve.linear.LinearFormulaSolver;
import shatter.solve.numeric.FormulaSearch;
import shatter.space.Points;

/** Any model that the user writes as a formula. */
@AutoService(ClassDefinition.class)
public final class FormulaClass extends ClassDefinition {
    public static final String NAME = "formula";

    /** The parameter that holds the text, with each input as x1, x2 and so on. */
    public static final String TEXT = "f";

    public FormulaClass() {
        super(
                FormulaModel.class,
                NAME,
                "linear in its parameters: decided exactly; others: searched",
                Parameter.of(
                        TEXT,
                        "give it with --formula TEXT or --formula-file FILE",
                        text -> FormulaParser.read(text, FormulaNames.NONE).text()));
    }

    @Override
    Model model(Arguments arguments, int dimension) {
        return FormulaParser.model(arguments.text(TEXT), dimension);
    }

    @Override
    public Optional<String> textParameter() {
        return Optional.of(TEXT);
    }

    /** One such point would leave no labeling realized. A lone point may be the one of all ones, which only probes the limits. */
    @Override
    void requireSuitable(Arguments arguments, Points points) {
        FormulaModel formula = FormulaParser.model(arguments.text(TEXT), points.dimension());
        List<Span> any = Collections.nCopies(formula.parameters().size(), Span.ALL);
        for (int i = 0; points.size() > 1 && i < points.size(); i++) {
            try {
                var unused = formula.at(SpanArithmetic.INSTANCE, any, SpanArithmetic.INSTANCE.constants(points.get(i)));
            } catch (Undefined e) {
                throw new InputException(
                        "at point %d the formula %s, whatever its parameters are", i, String.valueOf(e.getMessage()));
            } catch (Unclear e) {
                // It depends on the parameters, and the checker will see to it.
            }
        }
    }

    @Override
    Solver solver(Model model, SolverContext context) {
        FormulaModel formula = (FormulaModel) model;
        return LinearFormulaSolver.of(formula, context.points()).orElseGet(() -> new FormulaSearch(formula, context));
    }

    /** One point in no special position tells whether linear programming will do. */
    @Override
    Optional<Fitter> fitter(Model model, int dimension, int effort) {
        FormulaModel formula = (FormulaModel) model;
        if (LinearFormula.features(formula, Lists.of(dimension, j -> Rational.of(101 + 2L * j * j, 7)))
                .isEmpty()) {
            return Optional.of(new FormulaSurface(formula, effort));
        }
        Domain domain = new FormulaSurface(formula, effort).domain();
        return Optional.of(new SolverFitter(model, ClassDefinition::solverFor, domain, effort));
    }
}
