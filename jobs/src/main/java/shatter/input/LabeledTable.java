package shatter.input;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.arrow.flatbuf.Field;
import org.jspecify.annotations.Nullable;
import shatter.InputException;
import shatter.Lists;
import shatter.Text;
import shatter.fact.separation.Design;
import shatter.fact.separation.Observation;
import shatter.input.sheet.Column;
import shatter.input.sheet.Run;
import shatter.input.sheet.Sheet;
import shatter.number.Rational;
import shatter.search.HeapRoom;
import shatter.search.separation.Survey;
import shatter.search.separation.Table;
import shatter.space.LazyList;

/**
 * A source of any height as the table of a regression. Its columns are chosen, and its questions asked, as for points, on its first rows.
 * Making one surveys all its rows once.
 */
public final class LabeledTable implements Table {
    /** If so many first rows have no value twice in a column, it has too many to be a factor. */
    static final int HEAD_ROWS = 2000;

    /** For rows that are kept. A row's own objects are like so many more cells. */
    private static final int ROW_CELLS = 8;

    /** What the results of the parts that are read at one time may take of the driver's heap. */
    private static final long HELD_BYTES = 128 << 20;

    /**
     * @param kind {@code NONE} for a program's rows, whose labels it checks itself
     * @param title the source, for messages; empty if they need none
     * @param labels the values that mean label 1, between commas; null for the value 1 in a column of two
     */
    public record Request(
            Provenance.Kind kind,
            String source,
            String title,
            PointOptions options,
            @Nullable String labels) {
        /** Names the source in any complaint. */
        public <T> T titled(Supplier<T> work) {
            return Wording.titled(title, work);
        }
    }

    /** One pass, as it is sent to where a part is. */
    record Pass(Scan<?> scan, TableReading reading) implements Serializable {
        Outcome over(Run part) {
            try {
                return new Outcome(scan.over(sink -> part.read(new RowReader(reading, sink::add, sink::note))), "");
            } catch (InputException e) {
                return new Outcome(null, e.getMessage());
            }
        }
    }

    /** Spark would try a task with bad input again, and bury its message. */
    record Outcome(@Nullable Object result, String fault) implements Serializable {}

    /** Where the rows are. */
    record Parts(int count, Sender sender) {}

    interface Sender {
        /** The outcomes of the parts from one up to another, in order. */
        List<Outcome> send(Pass pass, int from, int to, Supplier<String> status);
    }

    private final Request request;
    private final List<Field> fields;
    private final List<String> notices = new ArrayList<>();
    private final List<String> factorsLeftOut;
    private final TableReading reading;
    private final Survey survey;
    private final String unit;
    private Parts parts;
    private int passes;

    /** @param isWhole whether the head has all rows */
    LabeledTable(Sheet head, boolean isWhole, Request request, Function<TableReading, Parts> source) {
        if (head.rows().isEmpty()) {
            throw new InputException("it has no rows");
        }
        this.request = request;
        unit = head.rows().get(0).unit();
        Redaction redaction = Redaction.of(request.kind, request.source);
        ColumnChoice choice = new ColumnChoice(head, request.options, true);
        List<String> names = redaction.columns(
                Lists.map(choice.variables, column -> column.name().text()));
        String prefix = request.kind == Provenance.Kind.NONE ? "^features\\." : "^";
        fields = Lists.of(names.size(), k -> {
            Column.Plain column = choice.variables.get(k);
            return new Field(
                    names.get(k).replaceFirst(prefix, ""),
                    choice.isWholeFactor(column),
                    column.type().format());
        });
        Survey.requireFewNumbers(choice.used.size());
        factorsLeftOut = Lists.map(choice.factorsLeftOut, redaction::column);
        notices.addAll(Lists.concat(head.notices(), choice.notices));
        reading = TableReading.of(head, isWhole, choice, request, notices);
        requireNoDoubts(head, choice, reading);
        parts = source.apply(reading);
        survey = surveyed(source);
        survey.notes().forEach((remark, count) -> {
            if (remark.startsWith(RowReader.SKIPPED)) {
                notices.add(RowReader.SKIPPED + Text.count(count, remark.substring(RowReader.SKIPPED.length())));
            }
        });
        String rows = Text.count(survey.digest().rows(), "row");
        notices.add(CellReading.describe(rows, request.title, head, choice.variables, reading.cells()) + "; label 1 in "
                + Text.count(survey.ranges().rowsWith(true), "row"));
        notices.replaceAll(redaction.sentencesAbout(choice.names()));
    }

    /** Rows that are read once, here, and then kept. */
    static LabeledTable atHand(Sheet head, boolean isWhole, Request request, Run all) {
        return new LabeledTable(head, isWhole, request, reading -> {
            long cells =
                    head.count() * (reading.numbers().size() + reading.factors().size() + ROW_CELLS);
            HeapRoom.require(PointColumns.BYTES_PER_CELL * cells, "so many numbers");
            List<Observation> rows = new ArrayList<>();
            List<String> remarks = new ArrayList<>();
            all.read(new RowReader(reading, rows::add, remarks::add));
            Consumer<Sink> kept = sink -> {
                rows.forEach(sink::add);
                remarks.forEach(sink::note);
            };
            return new Parts(1, (pass, from, to, status) -> List.of(new Outcome(pass.scan.over(kept), "")));
        });
    }

    private static void requireNoDoubts(Sheet head, ColumnChoice choice, TableReading reading) {
        List<Observation> first = new ArrayList<>();
        if (!choice.assumed.isEmpty()) {
            head.read(new RowReader(reading, first::add, remark -> {}));
        }
        List<List<Rational>> rows =
                new LazyList<>(first.size(), i -> new LazyList<>(choice.used.size(), first.get(i)::number));
        Doubts.requireNone(head, choice, rows, head.size());
    }

    /** Only all rows together show which levels are one, and whether each wanted label occurs. */
    private Survey surveyed(Function<TableReading, Parts> source) {
        Survey first = Survey.of(this);
        if (first.digest().rows() == 0) {
            throw new InputException("every row has a missing value");
        }
        if (request.kind != Provenance.Kind.NONE) {
            reading.rule().review(labels(first), notices::add);
        }
        List<Field> factors = Lists.filter(fields, Field::isFactor);
        for (int k = 0; k < factors.size(); k++) {
            Column.Name name = Column.Name.of(factors.get(k).name());
            Map<String, String> merged = Levels.merged(name, first.ranges().levels(k), request.options.mergeLevels());
            reading.factors().get(k).merged().putAll(merged);
        }
        if (reading.factors().stream().allMatch(factor -> factor.merged().isEmpty())) {
            return first;
        }
        parts = source.apply(reading);
        return Survey.of(this);
    }

    private static List<String> labels(Survey survey) {
        return survey.notes().keySet().stream()
                .filter(remark -> remark.startsWith(RowReader.LABEL))
                .map(remark -> remark.substring(RowReader.LABEL.length()))
                .toList();
    }

    /** The spellings of label 1, and at least twenty others if there are so many. */
    public List<String> labels() {
        return labels(survey);
    }

    @Override
    public List<Field> fields() {
        return fields;
    }

    @Override
    @SuppressWarnings("unchecked") // The scan made each result.
    public <R> void pass(Scan<R> scan, long bytes, Consumer<R> merge) {
        Pass pass = new Pass(scan, reading);
        int atOnce = (int) Math.max(2, HELD_BYTES / bytes);
        passes++;
        for (int from = 0; from < parts.count; from += atOnce) {
            String status = "pass " + passes + " over the rows"
                    + (from == 0 ? "" : ", " + 100L * from / parts.count + "% done");
            for (Outcome outcome : parts.sender.send(pass, from, Math.min(parts.count, from + atOnce), () -> status)) {
                if (outcome.result == null) {
                    throw new InputException("%s", outcome.fault);
                }
                merge.accept((R) outcome.result);
            }
        }
    }

    public Request request() {
        return request;
    }

    /** What the numbers of its rows count: lines or rows. */
    public String unit() {
        return unit;
    }

    public Survey survey() {
        return survey;
    }

    public Design design() {
        return survey.design(request.options.takesDigitsAsExact());
    }

    /** What the user should know about the reading. */
    public List<String> notices() {
        return notices;
    }

    public List<String> factorsLeftOut() {
        return factorsLeftOut;
    }

    /** What must follow an answer, if factors were left out. */
    public Optional<String> leftOut() {
        return Wording.leftOut(factorsLeftOut);
    }
}
