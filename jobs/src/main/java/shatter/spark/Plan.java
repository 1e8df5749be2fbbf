package shatter.spark;

import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.Optional;
import shatter.InputException;
import shatter.Lazy;
import shatter.Text;
import shatter.bound.Bound;
import shatter.catalog.ClassDefinition;
import shatter.construct.Arguments;
import shatter.construct.Construction;
import shatter.construct.ConstructionFailure;
import shatter.construct.Recipe;
import shatter.input.PointSet;
import shatter.leaves.Labelings;
import shatter.model.Problem;
import shatter.search.Job;
import shatter.search.RecipeJob;
import shatter.search.SearchJob;
import shatter.search.orbit.CheckedSymmetry;
import shatter.store.Store;
import shatter.store.row.InstanceKind;
import shatter.store.row.InstanceRow;
import shatter.theory.Theory;

/** An instance whose input is known to be sound, ready to run. Making one starts no Spark and writes nothing. */
public final class Plan {
    final Registration registration;
    final Job job;

    private final Optional<CheckedSymmetry> checkedSymmetry;
    /** It hashes all the points, so it is worked out once. */
    private final Lazy<String> id;

    private Plan(Registration registration, Job job, Optional<CheckedSymmetry> checkedSymmetry) {
        this.registration = registration;
        this.job = job;
        this.checkedSymmetry = checkedSymmetry;
        this.id = new Lazy<>(registration::id);
    }

    public static Plan of(Construction construction, Arguments given, Request request) {
        Arguments arguments = ConstructionFailure.guard(construction, () -> construction.complete(given));
        Recipe recipe = ConstructionFailure.guard(construction, () -> construction.build(arguments));
        Job job = new RecipeJob(recipe, request.sample(), request.budget().precision());
        return new Plan(Registration.of(construction, arguments, job.problem(), request), job, Optional.empty());
    }

    public static Plan of(
            ClassDefinition kind, Arguments arguments, Problem problem, PointSet points, Request request) {
        Registration registration = new Registration(
                InstanceKind.CLASS,
                kind.toString(),
                new LinkedHashMap<>(arguments.values()),
                "a search",
                problem,
                points.origins(),
                points.provenance(),
                request,
                Code.fingerprint(Job.class),
                false);
        return new Plan(registration, new SearchJob(problem, request.sample(), request.budget()), Optional.empty());
    }

    /** Throws an {@link InputException} if its job could not fit in memory. */
    public void requireRoom() {
        job.requireRoom();
    }

    public Registration registration() {
        return registration;
    }

    /** The same instance, counted by orbits if it has the symmetry. Orbits give no sample, no count of only some labelings, and no entry for each. */
    public Plan withSymmetry(CheckedSymmetry.Use use) {
        return !labelings().areAll() || registration.request().keep() == Keep.ALL
                ? this
                : new Plan(registration, job, CheckedSymmetry.find(problem(), use));
    }

    /** A walk that keeps as many certificates as the stored run can take that run's place, or is that run. */
    public Plan keepingAsMuchAs(InstanceRow stored) {
        return checkedSymmetry.isEmpty() ? new Plan(registration.keepingAsMuchAs(stored), job, checkedSymmetry) : this;
    }

    public Optional<CheckedSymmetry> checkedSymmetry() {
        return checkedSymmetry;
    }

    public String id() {
        return id.get();
    }

    public String title() {
        return problem().scope().qualify(Text.title(registration.name(), registration.params()));
    }

    public Problem problem() {
        return job.problem();
    }

    public Labelings labelings() {
        return job.labelings();
    }

    /** A bound on the labelings that its job has to visit. */
    public Bound mostToSolve() {
        BigInteger all = labelings().count();
        Bound realizable = Theory.labelingBound(problem(), problem().labels());
        if (labelings().isSample()) {
            return Bound.of(all, "the sample", "");
        }
        return realizable.value().orElseThrow().compareTo(all) > 0 ? Bound.of(all, "all of them", "") : realizable;
    }

    Store.Entry entry() {
        return registration.entry(job.question().order(), job.labelings().areMirrored(), checkedSymmetry.isPresent());
    }
}
