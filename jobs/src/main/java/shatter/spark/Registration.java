package shatter.spark;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import shatter.Lists;
import shatter.bound.Bound;
import shatter.certificate.Certificate;
import shatter.construct.Arguments;
import shatter.construct.Construction;
import shatter.input.InputFile;
import shatter.input.PointSet;
import shatter.input.Provenance;
import shatter.input.Redaction;
import shatter.json.JsonObject;
import shatter.leaves.Sample;
import shatter.model.Problem;
import shatter.number.Rational;
import shatter.search.Budget;
import shatter.search.Job;
import shatter.space.LazyList;
import shatter.space.Positions;
import shatter.store.Store;
import shatter.store.format.Digests;
import shatter.store.format.Format;
import shatter.store.row.InstanceKind;
import shatter.store.row.InstanceRow;
import shatter.store.row.PointRow;
import shatter.store.row.ProvenanceColumns;
import shatter.theory.Theory;

/**
 * An instance as the store will know it.
 *
 * @param proof whether all labelings are proved at once
 * @param origin a hash of what else the result depends on: the code, and any imported file
 */
public record Registration(
        InstanceKind kind,
        String name,
        Map<String, String> params,
        String source,
        Problem problem,
        List<PointSet.Origin> origins,
        Provenance provenance,
        Request request,
        String origin,
        boolean proof) {
    static Registration of(Construction construction, Arguments arguments, Problem problem, Request request) {
        return new Registration(
                InstanceKind.CONSTRUCTION,
                construction.name(),
                new LinkedHashMap<>(arguments.values()),
                construction.source(),
                problem,
                List.of(),
                Provenance.NONE,
                request,
                Code.fingerprint(construction.getClass()),
                false);
    }

    /** The instance, apart from this one, that settles all labelings at once. */
    public Registration asProof() {
        return with(null, request.keep(), true);
    }

    /** The same, keeping no fewer certificates than a stored run of it. */
    public Registration keepingAsMuchAs(InstanceRow stored) {
        return with(request.sample(), request.keep().orMore(stored.keep()), proof);
    }

    private Registration with(@Nullable Sample sample, Keep keep, boolean asProof) {
        Request changed = new Request(sample, request.budget(), keep, request.expectedToFail(), request.command());
        return new Registration(kind, name, params, source, problem, origins, provenance, changed, origin, asProof);
    }

    public static Registration imported(InputFile file, Problem problem, Request request, String digest) {
        String name = Redaction.fileName(file.name()).replaceFirst("(?<=.)\\.jsonl?(\\.gz)?$", "");
        return new Registration(
                InstanceKind.IMPORTED,
                name,
                Map.of(),
                "a certificate file",
                problem,
                List.of(),
                new Provenance(Provenance.Kind.FILE, file.name(), List.of(), List.of()),
                request,
                digest + Code.fingerprint(Job.class),
                false);
    }

    /** A construction's points follow from its name and parameters, so they are left out, and new ones replace the old. */
    String id() {
        Sample sample = request.sample();
        return Digests.of(JsonObject.text(List.of(
                        kind.toString(),
                        name,
                        new TreeMap<>(params),
                        kind == InstanceKind.CONSTRUCTION ? "" : Certificate.header(problem),
                        sample == null
                                ? (proof ? List.of("proof") : List.of())
                                : List.of(sample.size(), sample.seed()))))
                .substring(0, 16);
    }

    /** For an instance whose leaves are numbered in the order of its points. */
    public Store.Entry entry() {
        return entry(Positions.upTo(problem.labels()), false, false);
    }

    Store.Entry entry(List<Integer> order, boolean mirrored, boolean byOrbits) {
        String id = id();
        Sample sample = request.sample();
        Budget budget = request.budget();

        String model = problem.model().json().toString();
        String pointsDigest = Format.digest(points(id));
        String fingerprint = Digests.of(JsonObject.text(List.of(
                id,
                source,
                model,
                pointsDigest,
                order,
                mirrored,
                request.keep(),
                budget.effort(),
                budget.bits(),
                isSeeded() ? budget.seed() : "",
                request.expectedToFail(),
                byOrbits ? origin + " by orbits" : origin)));

        InstanceRow row = new InstanceRow(
                id,
                kind,
                name,
                params,
                source,
                sample == null ? null : sample.size(),
                isSeeded() ? budget.seed() : null,
                model,
                problem.size(),
                pointsDigest,
                problem.model().weights(problem.dimension()),
                Theory.of(problem.model()).strictWeights(problem.dimension()),
                Theory.of(problem.model()).inputLength(problem.dimension()),
                Theory.upperBound(problem).flatMap(Bound::value).orElse(null),
                order,
                mirrored,
                request.keep().toString(),
                budget.effort(),
                budget.bits(),
                request.expectedToFail(),
                fingerprint,
                request.command(),
                Code.version(),
                columns(provenance),
                proof,
                byOrbits,
                problem.groups() == null ? null : problem.labels(),
                problem.balanced());
        return new Store.Entry(row, () -> points(id));
    }

    /** The seed draws a sample, and starts a search's solvers. */
    private boolean isSeeded() {
        return request.sample() != null || kind == InstanceKind.CLASS;
    }

    public static ProvenanceColumns columns(Provenance provenance) {
        return provenance.kind() == Provenance.Kind.NONE
                ? ProvenanceColumns.NONE
                : new ProvenanceColumns(
                        provenance.kind().toString(),
                        provenance.source(),
                        provenance.columns(),
                        provenance.warnings(),
                        provenance.groupedBy());
    }

    private List<PointRow> points(String id) {
        return new LazyList<>(
                problem.size(),
                i -> new PointRow(
                        id,
                        i,
                        Lists.map(problem.points().get(i), Rational::toDecimalString),
                        origins.isEmpty() ? null : origins.get(i).line(),
                        origins.isEmpty() ? null : origins.get(i).id(),
                        problem.groups() == null ? null : problem.labelOf(i),
                        origins.isEmpty() ? null : origins.get(i).group()));
    }
}
