package shatter.certificate;

import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import shatter.InputException;
import shatter.Internal;
import shatter.Text;
import shatter.model.Model;
import shatter.model.Problem;
import shatter.model.Proposal;
import shatter.model.Refutation;
import shatter.model.Witness;
import shatter.number.Rational;
import shatter.space.LabelPattern;
import shatter.space.Points;

/** The lines of a certificate file: a header that fixes the problem, then one entry a line. */
@Internal
public final class Certificate {
    public static final int FORMAT = 1;

    /** One line after the header, read as far as its labelings. */
    public record Entry(Problem problem, LabelPattern labelings, Json json) {
        /** @throws OutsideClass if the witness cannot even be stated in the declared class */
        public Proposal proposal() {
            if (json.has("witness")) {
                return WitnessJson.read(problem, json.get("witness"));
            }
            return json.has("refutation")
                    ? refutation(json.get("refutation"))
                    : new Proposal.GaveUp(json.get("undecided").text());
        }
    }

    private Certificate() {}

    public static String header(Problem problem) {
        List<List<String>> points = problem.points().rows().stream()
                .map(point -> point.stream().map(Rational::toDecimalString).toList())
                .toList();
        return JsonObject.of("format", FORMAT)
                .put("model", ModelJson.write(problem.model()))
                .put("points", points)
                .toString();
    }

    public static Problem readHeader(String line) {
        Json json = Json.parse(line);
        int format = json.get("format").count();
        if (format != FORMAT) {
            throw new InputException("certificate format %d is unknown; this version reads format %d", format, FORMAT);
        }
        Model model = ModelJson.read(json.get("model"));
        return new Problem(model, new Points(json.get("points").list(point -> point.list(Json::number))));
    }

    public static String entry(Problem problem, LabelPattern labelings, Proposal proposal) {
        JsonObject json = JsonObject.of("labeling", labelings.text());
        if (proposal instanceof Witness witness) {
            json.put("witness", WitnessJson.write(problem, witness));
        } else if (proposal instanceof Refutation.Multipliers multipliers) {
            json.put("refutation", JsonObject.of("multipliers", multipliers.byPoint()));
        } else if (proposal instanceof Refutation.Obstacle obstacle) {
            json.put("refutation", JsonObject.of("points", obstacle.points()));
        } else if (proposal instanceof Proposal.Unsatisfiable word) {
            json.put("undecided", "impossible on the word of " + word.solver() + ", which was not checked");
        } else {
            json.put("undecided", ((Proposal.GaveUp) proposal).reason());
        }
        return json.toString();
    }

    public static Entry readEntry(Problem problem, String line) {
        Json json = Json.parse(line);
        LabelPattern labelings = new LabelPattern(json.get("labeling").text());
        if (labelings.size() != problem.size()) {
            throw new InputException(
                    "the labeling has %s, but there are %s",
                    Text.count(labelings.size(), "label"), Text.count(problem.size(), "point"));
        }
        if (Stream.of("witness", "refutation", "undecided").filter(json::has).count() != 1) {
            throw new InputException("an entry needs exactly one of witness, refutation and undecided");
        }
        if (json.has("witness") && labelings.text().contains("*")) {
            throw new InputException("a witness goes with one labeling, so * is not allowed");
        }
        return new Entry(problem, labelings, json);
    }

    private static Refutation refutation(Json json) {
        if (!json.has("multipliers") && json.has("points")) {
            return new Refutation.Obstacle(json.get("points").list(Json::count));
        }
        Json multipliers = json.get("multipliers");
        SortedMap<Integer, Rational> byPoint = new TreeMap<>();
        for (String key : multipliers.keys()) {
            if (!key.matches("0|[1-9][0-9]{0,8}")) {
                throw multipliers.fault("has the key " + Text.quote(key) + ", which is not a point's position");
            }
            byPoint.put(Integer.valueOf(key), multipliers.get(key).number());
        }
        return new Refutation.Multipliers(byPoint);
    }
}
