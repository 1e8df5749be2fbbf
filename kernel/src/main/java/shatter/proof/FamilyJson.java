package shatter.proof;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import shatter.Lists;
import shatter.json.Json;
import shatter.json.JsonObject;
import shatter.model.Lifted;
import shatter.model.OutsideClass;
import shatter.model.Problem;
import shatter.model.Witness;
import shatter.number.Rational;

/** The text form of a {@link FamilyProof}. */
public final class FamilyJson {
    private static final String WEIGHTS = "weights";

    /** Past this many numbers in its rows, a family leaves out repeated paths and rows of zeros. */
    private static final long MOST_SPELLED_OUT = 100_000;

    private FamilyJson() {}

    /** @throws OutsideClass if the base sets a parameter that the class does not have */
    public static FamilyProof read(Json json, Problem problem) {
        json.allowOnly("base", "blocks", "chains", "bits", "order");
        Json given = json.get("base");
        Optional<Lifted> lifted = problem.model().linear().filter(model -> given.has(WEIGHTS));
        Witness base = lifted.map(
                        model -> model.features(problem.points().get(0)).size())
                .map(size -> new Witness(given.get(WEIGHTS).list(size, Json::number)))
                .orElseGet(() -> problem.model().readWitness(given, problem.dimension()));
        Map<List<Object>, Integer> slots = new HashMap<>();
        paths(problem, base, lifted.isPresent()).forEach(path -> slots.put(path, slots.size()));
        List<FamilyProof.Addend> blocks = new ArrayList<>();
        // The rows of a large block repeat a few long numbers.
        Map<Object, Rational> numbers = new HashMap<>();
        Function<Json, Rational> number = cell -> numbers.computeIfAbsent(cell.value(), text -> cell.number());
        for (Json block : json.get("blocks", Json::items, List.<Json>of())) {
            block.allowOnly("reads", "at", "add");
            List<Integer> at = block.has("at") || blocks.isEmpty()
                    ? block.get("at").list(path -> slot(path, slots))
                    : blocks.get(blocks.size() - 1).slots();
            List<Rational> zeros = List.copyOf(Collections.nCopies(at.size(), Rational.ZERO));
            List<Integer> reads = block.get("reads").list(Json::count);
            List<List<Rational>> rows = block.get("add").list(row -> row.list(number));
            rows.replaceAll(row -> row.isEmpty() ? zeros : row);
            blocks.add(block.within(() -> new FamilyProof.Addend(reads, at, rows)));
        }
        List<Chain> chains = json.get("chains", all -> all.list(FamilyJson::chain), List.of());
        int bits = json.get("bits", Json::count, 0);
        return new FamilyProof(base, lifted.isPresent(), blocks, chains, bits, json.get("order", Json::count, 0));
    }

    private static List<List<Object>> paths(Problem problem, Witness base, boolean lifted) {
        int size = base.parameters().size();
        return lifted
                ? Lists.of(size, j -> List.of(WEIGHTS, j))
                : WitnessPaths.of(problem.model(), size, problem.dimension());
    }

    private static int slot(Json path, Map<List<Object>, Integer> slots) {
        Integer slot = slots.get(path.<Object>list(step -> step.value() instanceof String key ? key : step.count()));
        if (slot == null) {
            throw path.fault("does not lead to a number of the base that the class leaves free");
        }
        return slot;
    }

    private static Chain chain(Json json) {
        json.allowOnly("unit", "with", "reads", "times", "intervals");
        List<Integer> reads = json.get("reads").list(Json::count);
        List<Integer> times = json.get("times").list(reads.size(), Json::count);
        Function<Json, List<Rational>> pair =
                both -> Lists.flatMap(both.list(2, one -> one), one -> one.list(2, Json::number));
        List<List<Rational>> ends = json.get("intervals").list(reads.size(), pair);
        Map<String, Rational> with = new LinkedHashMap<>();
        json.find("with")
                .ifPresent(factors -> factors.keys()
                        .forEach(unit -> with.put(unit, factors.get(unit).number())));
        String unit = json.get("unit").text();
        List<Chain.Stage> stages =
                Lists.of(reads.size(), j -> new Chain.Stage(reads.get(j), times.get(j), ends.get(j)));
        return json.within(() -> new Chain(unit, with, stages));
    }

    static JsonObject write(FamilyProof family, Problem problem) {
        List<List<Object>> paths = paths(problem, family.base(), family.lifted());
        long numbers = family.blocks().stream()
                .mapToLong(block -> (long) block.slots().size() * block.rows().size())
                .sum();
        boolean brief = numbers > MOST_SPELLED_OUT;
        UnaryOperator<List<Rational>> written =
                row -> brief && row.stream().allMatch(x -> x.signum() == 0) ? List.of() : row;
        List<JsonObject> blocks = new ArrayList<>();
        List<Integer> earlier = null;
        for (FamilyProof.Addend block : family.blocks()) {
            blocks.add(JsonObject.of("reads", block.reads())
                    .putIf(!brief || !block.slots().equals(earlier), "at", Lists.map(block.slots(), paths::get))
                    .put("add", Lists.map(block.rows(), written)));
            earlier = block.slots();
        }
        JsonObject base = family.lifted()
                ? JsonObject.of(WEIGHTS, family.base().parameters())
                : problem.model().writeWitness(family.base(), problem.dimension());
        return JsonObject.of("base", base)
                .putIf(!blocks.isEmpty(), "blocks", blocks)
                .putIf(!family.chains().isEmpty(), "chains", Lists.map(family.chains(), FamilyJson::write))
                .putIf(family.bits() > 0, "bits", family.bits())
                .putIf(family.order() > 0, "order", family.order());
    }

    private static JsonObject write(Chain chain) {
        return JsonObject.of("unit", chain.unit())
                .putIf(!chain.with().isEmpty(), "with", chain.with())
                .put("reads", Lists.map(chain.stages(), Chain.Stage::point))
                .put("times", Lists.map(chain.stages(), Chain.Stage::time))
                .put("intervals", Lists.map(chain.stages(), stage -> Lists.split(stage.ends(), 2)));
    }
}
