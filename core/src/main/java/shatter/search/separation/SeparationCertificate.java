package shatter.search.separation;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import shatter.InputException;
import shatter.Lists;
import shatter.certificate.Certificate;
import shatter.fact.separation.Design;
import shatter.fact.separation.Digest;
import shatter.fact.separation.Observation;
import shatter.fact.separation.Separation;
import shatter.fact.separation.SeparationProof;
import shatter.fact.separation.Sum;
import shatter.json.Json;
import shatter.json.JsonObject;
import shatter.number.Rational;

/**
 * A certificate of separation as text: a line that names the table and the claim, and a line with the proof.
 *
 * @param source where the table is and how it was read, without secrets; nothing rests on it
 */
public record SeparationCertificate(
        Source source,
        Digest digest,
        List<Design.Variable> variables,
        String separation,
        long separatedRows,
        SeparationProof proof) {
    private static final int FORMAT = 3;

    /** @param options the words of the command line that say how the rows are read */
    public record Source(String kind, String name, List<String> options) {}

    /** That of an answer, unless it is undecided. */
    public static Optional<String> text(Source source, SeparationAnswer answer) {
        JsonObject table = JsonObject.of("kind", source.kind)
                .put("source", source.name)
                .put("options", source.options)
                .put("rows", answer.rows())
                .put("digest", answer.survey().digest().hex())
                .put("variables", Lists.map(answer.design().variables(), SeparationCertificate::json));
        JsonObject header = JsonObject.of("format", FORMAT)
                .put(Certificate.SEPARATION, answer.separation())
                .put("separated_rows", answer.separatedRows())
                .put("table", table);
        return answer.proved()
                .map(found -> header + "\n" + json(answer.design(), found.rule().proof()) + "\n");
    }

    private static JsonObject json(Design design, SeparationProof proof) {
        List<Boolean> areFactors = Lists.map(design.variables(), Design.Variable::isFactor);
        Map<Integer, Object> forced = new TreeMap<>();
        proof.forced().forEach((column, multipliers) -> forced.put(column, json(multipliers)));
        return JsonObject.of("direction", json(proof.direction()))
                .put("aliases", Lists.map(proof.aliases(), SeparationCertificate::json))
                .put("free", Lists.map(proof.free(), SeparationCertificate::json))
                .put("rows", Lists.map(proof.rows(), row -> json(areFactors, row)))
                .put("overlap", json(proof.overlap()))
                .put("forced", forced)
                .put("others", Lists.map(proof.others(), SeparationCertificate::json));
    }

    private static JsonObject json(Design.Variable variable) {
        return JsonObject.of("name", variable.name())
                .putIf(variable.isFactor(), "levels", variable.levels())
                .putIf(!variable.isFactor(), "radius", Rational.from(variable.radius()));
    }

    private static Map<Integer, String> json(Sum sum) {
        Map<Integer, String> terms = new LinkedHashMap<>();
        sum.terms().forEach((number, multiple) -> terms.put(number, multiple.toString()));
        return terms;
    }

    private static JsonObject json(List<Boolean> areFactors, Observation row) {
        return JsonObject.of("label", row.label()).put("values", cells(areFactors, row));
    }

    /** A row's numbers and levels, in the order of the table's columns. */
    public static List<String> cells(List<Boolean> areFactors, Observation row) {
        List<String> cells = new ArrayList<>();
        int position = 0;
        int factor = 0;
        for (boolean isFactor : areFactors) {
            cells.add(isFactor ? row.level(factor++) : row.number(position++).toDecimalString());
        }
        return cells;
    }

    /** @throws InputException if it is malformed */
    public static SeparationCertificate read(String header, String line) {
        Json head = Json.parse(header);
        if (head.get("format").count() != FORMAT) {
            throw new InputException("a certificate of separation has format %d", FORMAT);
        }
        Json table = head.get("table");
        String digest = table.get("digest").text();
        if (!digest.matches("[0-9a-f]{16}")) {
            throw table.get("digest").fault("must be 16 hexadecimal digits");
        }
        List<Design.Variable> variables = table.get("variables").list(SeparationCertificate::variable);
        String separation = head.get(Certificate.SEPARATION).text();
        Json json = Json.parse(line);
        return new SeparationCertificate(
                new Source(
                        table.get("kind").text(),
                        table.get("source").text(),
                        table.get("options").list(Json::text)),
                new Digest(count(table.get("rows")), HexFormat.fromHexDigitsToLong(digest)),
                variables,
                separation,
                count(head.get("separated_rows")),
                new SeparationProof(
                        json.get("aliases").list(SeparationCertificate::sum),
                        sum(json.get("direction")),
                        separation.equals(Separation.Kind.BORDERLINE.toString()),
                        json.get("free").list(SeparationCertificate::sum),
                        json.get("rows").list(row -> row(variables, row)),
                        sum(json.get("overlap")),
                        numbered(json.get("forced"), SeparationCertificate::sum),
                        json.get("others").list(SeparationCertificate::sum)));
    }

    private static Design.Variable variable(Json json) {
        List<String> levels = json.get("levels", all -> all.list(Json::text), List.of());
        double radius = json.has("levels") ? 0 : json.get("radius").number().approximate();
        return new Design.Variable(json.get("name").text(), levels, radius);
    }

    private static long count(Json json) {
        if (json.bigCount().bitLength() >= Long.SIZE) {
            throw json.fault("is too large");
        }
        return json.bigCount().longValue();
    }

    private static <T> Map<Integer, T> numbered(Json json, Function<Json, T> value) {
        if (!json.keys().stream().allMatch(key -> key.matches("0|[1-9][0-9]{0,8}"))) {
            throw json.fault("must have numbers for its keys");
        }
        return json.keys().stream().collect(Collectors.toMap(Integer::valueOf, key -> value.apply(json.get(key))));
    }

    private static Sum sum(Json json) {
        return new Sum(new TreeMap<>(numbered(json, multiple -> {
            if (!multiple.text().matches("-?[0-9]{1,100000}")) {
                throw multiple.fault("must be a whole number of at most 100,000 digits");
            }
            return new BigInteger(multiple.text());
        })));
    }

    private static Observation row(List<Design.Variable> variables, Json json) {
        List<Json> cells = json.get("values").list(variables.size(), cell -> cell);
        List<Integer> factors = Lists.where(cells.size(), k -> variables.get(k).isFactor());
        List<Integer> numbers = Lists.where(cells.size(), k -> !variables.get(k).isFactor());
        return Observation.of(
                json.flag("label", false),
                Lists.map(numbers, k -> cells.get(k).number()),
                Lists.map(factors, k -> cells.get(k).text()));
    }
}
