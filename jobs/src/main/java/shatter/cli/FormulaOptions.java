package shatter.cli;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import shatter.InputException;
import shatter.Lists;
import shatter.Text;
import shatter.catalog.FormulaClass;
import shatter.catalog.FormulaNames;
import shatter.catalog.FormulaParser;
import shatter.input.InputFile;
import shatter.input.PointSet;

/** The text of the class {@code formula}, which becomes its one parameter once the columns' names are known. */
final class FormulaOptions {
    @Option(names = "--formula", paramLabel = "TEXT", description = "For formula: the model, such as 'sin(a*x1)'.")
    private @Nullable String text;

    @Option(names = "--formula-file", paramLabel = "FILE", description = "For formula: a file that holds the model.")
    private @Nullable InputFile file;

    boolean isGiven() {
        return text != null || file != null;
    }

    /** Throws unless the class and the options go together. */
    void requireFor(String name, List<String> words) {
        if (isGiven() != name.equals(FormulaClass.NAME) || (text != null && file != null)) {
            throw new InputException(
                    name.equals(FormulaClass.NAME)
                            ? "formula needs one of --formula TEXT and --formula-file FILE"
                            : "--formula and --formula-file go with the class formula");
        }
        if (words.stream().anyMatch(word -> isGiven() && word.startsWith(FormulaClass.TEXT + "="))) {
            throw new InputException("the formula is given twice");
        }
    }

    /**
     * The members of a sweep, each with the formula if there is one. It says which names it took for parameters.
     *
     * @param sets the points that the command is about, if any
     */
    List<Map<String, String>> addTo(List<Map<String, String>> members, Session session, List<PointSet> sets) {
        String source = file != null ? file.text() : text;
        if (source == null) {
            return members;
        }
        List<FormulaNames> names =
                Lists.map(sets, set -> new FormulaNames(set.provenance().columns(), set.factorsLeftOut()));
        FormulaNames first = names.isEmpty() ? FormulaNames.NONE : names.get(0);
        List<String> columns = first.columns();
        FormulaParser.Reading reading = FormulaParser.read(source, first);
        if (names.stream().skip(1).anyMatch(other -> !reading.equals(FormulaParser.read(source, other)))) {
            throw new InputException(
                    "the columns that the formula names differ between the sources; write x1, x2 and so on");
        }
        String inputs = IntStream.range(0, columns.size())
                .filter(j -> !columns.get(j).matches("x?" + (j + 1)))
                .mapToObj(j -> "x" + (j + 1) + " is " + Text.quote(columns.get(j)))
                .collect(Collectors.joining(", "));
        session.notice("the formula has " + Text.count(reading.parameters().size(), "parameter")
                + (reading.parameters().isEmpty() ? "" : ": " + String.join(", ", reading.parameters()))
                + (inputs.isEmpty() ? "" : "; " + Text.shorten(inputs, 300)));
        return Lists.map(members, member -> {
            Map<String, String> more = new LinkedHashMap<>(member);
            more.put(FormulaClass.TEXT, reading.text());
            return more;
        });
    }
}
