package shatter.certificate;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import shatter.InputException;
import shatter.Lists;
import shatter.Text;
import shatter.json.Json;
import shatter.json.JsonObject;
import shatter.model.Model;
import shatter.model.ModelForm;
import shatter.model.OutsideClass;
import shatter.model.Problem;
import shatter.number.Rational;
import shatter.proof.Extensions;
import shatter.proof.FamilyJson;
import shatter.proof.FamilyProof;
import shatter.proof.Fit;
import shatter.proof.GaveUp;
import shatter.proof.MarginBounds;
import shatter.proof.Orbits;
import shatter.proof.Refutation;
import shatter.proof.Statement;
import shatter.proof.Symmetry;
import shatter.space.Groups;
import shatter.space.LabelPattern;
import shatter.space.LazyList;
import shatter.space.Points;
import shatter.space.Scope;

/**
 * The lines of a certificate file: a header that fixes the problem, then one entry a line. Each format is the one before it
 * with more kinds of entry.
 */
public final class Certificate {
    public static final int FIRST_FORMAT = 1;
    public static final int LATEST_FORMAT = 3;

    /** The key that marks the header of a certificate of separation. */
    public static final String SEPARATION = "separation";

    private static final Set<String> HEADER_KEYS =
            Set.of("format", "model", "points", "groups", "balanced", SEPARATION);

    /**
     * A kind of entry.
     *
     * @param key the key that marks it, whose value the reader gets
     * @param format the lowest format that holds it
     */
    private record Kind(String key, int format, BiFunction<Json, Problem, Statement> reader) {
        /** One that has no labeling, and is out of place among the entries that have. */
        static Kind unlabeled(String key, int format, String fault) {
            return new Kind(key, format, (json, problem) -> {
                throw json.fault(fault);
            });
        }
    }

    private static final String IN_ORBITS =
            "belongs in a proof by orbits, whose first entry is its symmetry and whose others are orbits";

    private static final List<Kind> KINDS = List.of(
            new Kind("witness", 1, (json, problem) -> new Fit(problem.model().readWitness(json, problem.dimension()))),
            new Kind("refutation", 1, (json, problem) -> Refutation.read(json)),
            new Kind("support", 2, (json, problem) -> Refutation.Support.read(json)),
            new Kind(Refutation.Trees.KEY, 2, Refutation.Trees::read),
            Kind.unlabeled(SharedLemmas.KEY, 2, "is no entry, but a line of a file that entries may cite"),
            Kind.unlabeled(Symmetry.KEY, 2, IN_ORBITS),
            Kind.unlabeled(Orbits.KEY, 2, IN_ORBITS),
            new Kind(MarginBounds.KEY, 3, MarginBounds::read),
            Kind.unlabeled(Extensions.KEY, 3, "must come before the entries of all other kinds"),
            new Kind("undecided", 1, (json, problem) -> new GaveUp(json.text())),
            new Kind("family", 2, FamilyJson::read));

    private static final Set<String> ENTRY_KEYS =
            Set.copyOf(Lists.concat(List.of("labeling", Orbits.DEPENDENCIES), Lists.map(KINDS, Kind::key)));

    private static final List<String> LATER_KEYS = KINDS.stream()
            .filter(kind -> kind.format > FIRST_FORMAT)
            .map(Kind::key)
            .toList();

    public record Header(int format, Problem problem) {
        public Header {
            if (format < formatOf(problem)) {
                throw new IllegalArgumentException(
                        "a reader of format " + format + " would take these for all labelings");
            }
        }

        public static Header read(String line) {
            Json json = Json.parse(line, HEADER_KEYS::contains);
            int format = json.get("format").count();
            if (format < FIRST_FORMAT || format > LATEST_FORMAT) {
                throw new InputException(
                        "certificate format %d is unknown; this version reads formats up to %d", format, LATEST_FORMAT);
            }
            if (json.has(SEPARATION) && !json.has("model")) {
                throw new InputException(
                        "this certificate of separation is about a table that it does not hold, so nothing was checked;"
                                + " ./submit.sh verify checks it against that table");
            }
            Model model = ModelForm.read(json.get("model"));
            if (format < model.format()) {
                throw new InputException(
                        "this kind of model needs certificate format %d, but the header says %d",
                        model.format(), format);
            }
            Points points = new Points(json.get("points").list(point -> point.list(Json::number)));
            // Format 1 ignores the keys that it does not know, so there these two mean nothing.
            boolean later = format > FIRST_FORMAT;
            Groups groups =
                    later && json.has("groups") ? new Groups(json.get("groups").list(Json::count)) : null;
            return new Header(format, new Problem(model, points, groups, later && json.flag("balanced", false)));
        }

        /** Refuses an entry that only a later format holds, or only a file about all labelings. */
        public void requireHolds(String entry) {
            if (format < LATEST_FORMAT && formatOf(entry) > format) {
                throw new InputException(
                        "this kind of entry needs certificate format %d, but the header says %d",
                        formatOf(entry), format);
            }
            if (!problem.scope().isAll() && opensOrbits(entry)) {
                throw new InputException("orbits count all labelings, so their header has neither groups nor balanced");
            }
        }

        public String line() {
            List<List<String>> points = new LazyList<>(
                    problem.size(), i -> Lists.map(problem.points().get(i), Rational::toDecimalString));
            return JsonObject.of("format", format)
                    .put("model", problem.model().json())
                    .put("points", points)
                    .put("groups", Optional.ofNullable(problem.groups()).map(Groups::numbers))
                    .putIf(problem.balanced(), "balanced", true)
                    .toString();
        }
    }

    /** One line after the header, read as far as its labelings. */
    public record Entry(Problem problem, LabelPattern labelings, Json json) {
        /** What its statement is checked for. A proof for all these labelings of the points covers the entry's own. */
        public LabelPattern pointLabels() {
            return problem.onPoints(labelings);
        }

        /** Whether it says more than that its labelings are undecided. */
        public boolean isClaim() {
            return !json.has("undecided");
        }

        /** @throws OutsideClass if the witness cannot even be stated in the declared class */
        public Statement statement() {
            Kind kind = kind(json::has);
            Statement statement = kind.reader.apply(json.get(kind.key), problem);
            if (statement instanceof FamilyProof family) {
                family.requireFits(problem, pointLabels());
            }
            return statement;
        }
    }

    private Certificate() {}

    /** Whether this entry, as the first of a file, makes that a proof by orbits. Such a file is read as a whole. */
    public static boolean opensOrbits(String entry) {
        return isOfKind(entry, Symmetry.KEY);
    }

    /** For a kind of a later format. */
    public static boolean isOfKind(String entry, String key) {
        return (entry.indexOf('\\') >= 0 || entry.contains(key))
                && kindOf(entry).key.equals(key);
    }

    /** The header in the lowest format, which is also the problem's own text: instance ids hash it. */
    public static String header(Problem problem) {
        return new Header(formatOf(problem), problem).line();
    }

    /** The lowest format whose header holds a problem. */
    public static int formatOf(Problem problem) {
        return problem.scope().isAll() ? problem.model().format() : withLaterEntries(problem);
    }

    /** The lowest format that holds a problem and every entry of format 2. */
    public static int withLaterEntries(Problem problem) {
        return Math.max(2, problem.model().format());
    }

    public static Problem readHeader(String line) {
        return Header.read(line).problem();
    }

    public static String entry(Problem problem, LabelPattern labelings, Statement statement) {
        return statement
                .addTo(JsonObject.of("labeling", labelings.text()), problem)
                .toString();
    }

    /** The lowest format that holds an entry. */
    public static int formatOf(String entry) {
        // Without an escape, a key is spelled out. That spares most lines from being parsed.
        if (entry.indexOf('\\') < 0 && LATER_KEYS.stream().noneMatch(entry::contains)) {
            return FIRST_FORMAT;
        }
        return kindOf(entry).format;
    }

    private static Kind kindOf(String entry) {
        Set<String> keys = new HashSet<>();
        Json.parse(entry, key -> !keys.add(key));
        return kind(keys::contains);
    }

    /** A line after the header, without the keys that no kind of entry has. */
    public static Json parseEntry(String line) {
        return Json.parse(line, ENTRY_KEYS::contains);
    }

    public static Entry readEntry(Problem problem, String line) {
        return readEntry(problem, parseEntry(line));
    }

    /** Reads an entry of any format. Whether its file may hold it is for {@link Header#requireHolds} to say. */
    public static Entry readEntry(Problem problem, Json json) {
        Kind kind = kind(json::has);
        if (!json.has("labeling")
                && Set.of(Symmetry.KEY, Orbits.KEY, Extensions.KEY).contains(kind.key)) {
            // Its reader says where it belongs.
            var unused = kind.reader.apply(json.get(kind.key), problem);
        }
        LabelPattern labelings = new LabelPattern(json.get("labeling").text());
        Scope scope = problem.scope();
        if (labelings.size() != scope.labels()) {
            throw new InputException(
                    "the labeling has %s, but there are %s",
                    Text.count(labelings.size(), "label"), Text.count(scope.labels(), scope.noun()));
        }
        if (scope.balanced() && scope.countOf(labelings).signum() == 0) {
            throw new InputException("the header asks for balanced labelings, and this entry has none");
        }
        if (kind.key.equals("witness") && labelings.text().contains("*")) {
            throw new InputException("a witness goes with one labeling, so * is not allowed");
        }
        return new Entry(problem, labelings, json);
    }

    /** An entry of an earlier format ignores the keys of a later one, so that it means the same in both. */
    private static Kind kind(Predicate<String> has) {
        List<Kind> found = new ArrayList<>(1);
        for (int format = FIRST_FORMAT; format <= LATEST_FORMAT && found.isEmpty(); format++) {
            for (Kind kind : KINDS) {
                if (kind.format == format && has.test(kind.key)) {
                    found.add(kind);
                }
            }
        }
        if (found.size() == 1) {
            return found.get(0);
        }
        throw new InputException(
                "an entry needs exactly one of witness, refutation and undecided, or in a later format one of %s",
                String.join(", ", LATER_KEYS));
    }
}
