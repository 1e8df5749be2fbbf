package shatter.spark;

import java.io.Serializable;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import shatter.certificate.Certificate;
import shatter.certificate.Sha256;
import shatter.construct.Catalog;
import shatter.construct.ConstructionFailure;
import shatter.leaves.Sample;
import shatter.search.Budget;
import shatter.search.Job;
import shatter.search.PortableProblem;
import shatter.search.RecipeJob;
import shatter.search.SearchJob;
import shatter.store.row.InstanceKind;

/**
 * What an executor needs to rebuild a job.
 *
 * @param problem for a class; null for a construction, which is built by name
 * @param digest of the problem's header, so that an executor can tell if it built something else
 */
record Spec(
        String name,
        Map<String, String> params,
        @Nullable PortableProblem problem,
        String digest,
        @Nullable Sample sample,
        Budget budget)
        implements Serializable {
    static Spec of(Registration instance) {
        PortableProblem portable = PortableProblem.of(instance.problem());
        return new Spec(
                instance.name(),
                instance.params(),
                instance.kind() == InstanceKind.CLASS ? portable : null,
                portable.digest(),
                instance.request().sample(),
                instance.request().budget());
    }

    Job job() {
        if (problem != null) {
            return new SearchJob(problem.problem(), sample, budget);
        }
        Job job = new RecipeJob(Catalog.build(name, params), sample, budget.precision());
        if (!Sha256.of(Certificate.header(job.problem())).equals(digest)) {
            throw new ConstructionFailure(name
                    + " gave another model or other points on an executor; both must depend on its arguments alone");
        }
        return job;
    }
}
