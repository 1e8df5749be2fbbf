package shatter.spark;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import shatter.Internal;
import shatter.bound.Bound;
import shatter.bound.UpperBounds;
import shatter.certificate.Certificate;
import shatter.certificate.JsonObject;
import shatter.certificate.ModelJson;
import shatter.construct.net.BiasRemoval;
import shatter.input.InputFile;
import shatter.input.PointSet;
import shatter.model.Block;
import shatter.model.Problem;
import shatter.model.RecurrentNet;
import shatter.number.Rational;
import shatter.space.Sample;
import shatter.store.Digests;
import shatter.store.Results;
import shatter.store.Row;
import shatter.store.Store;
import shatter.sweep.Budget;
import shatter.sweep.Job;

/**
 * An instance as the store will know it.
 *
 * @param origin a hash of what else the result depends on: the code, and any imported file
 */
@Internal
public record Registration(
        String kind,
        String name,
        Map<String, String> params,
        String source,
        Problem problem,
        List<PointSet.Origin> origins,
        Request request,
        String origin) {
    public static Registration imported(InputFile file, Problem problem, Request request, String digest) {
        String name = file.name().replaceFirst("(?s).*/", "").replaceFirst("(?<=.)\\.jsonl?(\\.gz)?$", "");
        return new Registration(
                "imported",
                name,
                Map.of(),
                "a certificate file",
                problem,
                List.of(),
                request,
                digest + Code.fingerprint(Job.class));
    }

    /** A construction's points follow from its name and parameters, so they are left out, and new ones replace the old. */
    String id() {
        Sample sample = request.sample();
        return Digests.of(JsonObject.text(List.of(
                        kind,
                        name,
                        new TreeMap<>(params),
                        kind.equals("construction") ? "" : Certificate.header(problem),
                        sample == null ? List.of() : List.of(sample.size(), sample.seed()))))
                .substring(0, 16);
    }

    /** For an instance whose leaves are numbered in the order of its points. */
    public Store.Entry entry() {
        return entry(Block.run(0, problem.size()), false);
    }

    Store.Entry entry(List<Integer> order, boolean mirrored) {
        String id = id();
        Sample sample = request.sample();
        Budget budget = request.budget();
        RecurrentNet net = problem.model() instanceof RecurrentNet recurrent ? recurrent : null;
        Row row = new Row()
                .put("instance", id)
                .put("kind", kind)
                .put("name", name)
                .put("params", params)
                .put("source", source)
                .put("sample", sample == null ? null : sample.size())
                .put("seed", sample == null && !kind.equals("class") ? null : budget.seed())
                .put("model", ModelJson.write(problem.model()).toString())
                .put("points", problem.size())
                .put("points_digest", Results.digest(points(id)))
                .put("weights", problem.model().weights(problem.dimension()))
                .put(
                        "weights_strict",
                        net == null ? problem.model().weights(problem.dimension()) : BiasRemoval.strictWeights(net))
                .put("input_length", net == null ? problem.dimension() : net.steps(problem.dimension()))
                .put(
                        "upper_bound",
                        Bound.least(UpperBounds.of(problem))
                                .flatMap(Bound::value)
                                .orElse(null))
                .put("point_order", order)
                .put("mirrored", mirrored)
                .put("keep", request.keep().toString())
                .put("effort", budget.effort())
                .put("precision", budget.bits())
                .put("expected_to_fail", request.expectedToFail());
        row.put(
                "fingerprint",
                Digests.of(row.put("params", new TreeMap<>(params)).json() + origin));
        return new Store.Entry(
                row.put("params", params).put("command", request.command()).put("version", Code.version()),
                () -> points(id));
    }

    private List<Row> points(String id) {
        return IntStream.range(0, problem.size())
                .mapToObj(i -> new Row()
                        .put("instance", id)
                        .put("position", i)
                        .put(
                                "coordinates",
                                problem.points().get(i).stream()
                                        .map(Rational::toDecimalString)
                                        .toList())
                        .put(
                                "source_line",
                                origins.isEmpty() ? null : origins.get(i).line())
                        .put("id", origins.isEmpty() ? null : origins.get(i).id()))
                .toList();
    }
}
