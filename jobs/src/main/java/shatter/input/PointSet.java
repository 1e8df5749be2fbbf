package shatter.input;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import shatter.InputException;
import shatter.Lists;
import shatter.Text;
import shatter.catalog.ClassDefinition;
import shatter.catalog.Radii;
import shatter.input.sheet.Sheet;
import shatter.model.Model;
import shatter.solve.linear.ColumnRank;
import shatter.space.Groups;
import shatter.space.Labeling;
import shatter.space.Points;

/**
 * Points, with where each came from.
 *
 * @param origins one per point, or none for points that came from no file
 * @param notices what the user should know about how they were read, the warnings aside
 * @param factorsLeftOut the names of the source's factors that are no coordinates
 * @param findRadii gives those of the source's columns, which a subset keeps. Most classes never ask.
 */
public record PointSet(
        Points points,
        List<Origin> origins,
        List<String> notices,
        Provenance provenance,
        List<String> factorsLeftOut,
        Supplier<Radii> findRadii) {
    /**
     * @param labels the point's cell in the column of labels, or its tags
     * @param group the name of its group, if the points have groups
     */
    public record Origin(
            Sheet.Place place,
            @Nullable String id,
            List<String> labels,
            @Nullable String group) {
        public long line() {
            return place.number();
        }
    }

    /** Points that were made, and so have no lines or columns. */
    public PointSet(Points points, List<Origin> origins, List<String> notices, Provenance provenance) {
        this(points, origins, notices, provenance, List.of(), () -> Radii.exact(points.dimension()));
    }

    public Radii radii() {
        return findRadii.get();
    }

    /** What must follow a claim that a labeling is impossible, if factors were left out. */
    public Optional<String> leftOut() {
        return Wording.leftOut(factorsLeftOut);
    }

    /** The class as it reads these points: half-spaces take rounded columns for intervals. */
    public Model read(Model model) {
        return ClassDefinition.isHalfspace(model) ? ClassDefinition.within(model, radii()) : model;
    }

    /** The same points, with what else must be said of them for a class that {@link #read} gave. It takes a pass over them. */
    public PointSet describedFor(Model model) {
        if (!ClassDefinition.isHalfspace(model)) {
            return this;
        }
        List<String> idle = ReadingNotes.idleColumns(ColumnRank.of(points, radii().byColumn()));
        Provenance warned = provenance.with(
                Lists.concat(ReadingNotes.rounding(model).stream().toList(), idle));
        return new PointSet(points, origins, Lists.concat(notices, idle), warned, factorsLeftOut, findRadii);
    }

    public static PointSet of(Points points) {
        return new PointSet(points, List.of(), List.of(), Provenance.NONE);
    }

    public static boolean isGenerated(InputFile source) {
        return GeneratedPoints.NAME.matcher(source.name()).matches();
    }

    /** Numbered in the order of their first points. */
    public Optional<Groups> groups() {
        return provenance.groupedBy() == null
                ? Optional.empty()
                : Optional.of(Groups.by(origins.stream().map(Origin::group).toList()));
    }

    /** The name of this point's group, fit to print. */
    public String groupName(int position) {
        return Text.quote(requireNonNull(origins.get(position).group()));
    }

    public PointSet subset(List<Integer> positions) {
        List<Origin> own = origins.isEmpty() ? origins : Lists.map(positions, origins::get);
        return new PointSet(points.subset(positions), own, List.of(), provenance, factorsLeftOut, findRadii);
    }

    /** The same columns and places, with other coordinates. */
    PointSet with(Points others) {
        return new PointSet(others, origins, notices, provenance, factorsLeftOut, findRadii);
    }

    /** A point's position, with its line, id and group if it has them. */
    public String describe(int position) {
        if (origins.isEmpty()) {
            return String.valueOf(position);
        }
        Origin origin = origins.get(position);
        return position + " (" + origin.place().unit() + " " + origin.line()
                + (origin.id() == null ? "" : ", " + Text.printable(Text.shorten(origin.id(), 40)))
                + (origin.group() == null ? "" : ", group " + groupName(position)) + ")";
    }

    /**
     * Label 1 for the points whose label cell has this value, or one of these values between commas.
     *
     * @param values null for the value 1, in a column that has only one other
     * @param notices hears of it if label 0 pools several values
     */
    public Labeling labeling(@Nullable String values, Consumer<String> notices) {
        // Each spelling in the column, with the first line that has it.
        Map<String, Sheet.Place> cells = new LinkedHashMap<>();
        origins.forEach(origin -> origin.labels.forEach(cell -> cells.putIfAbsent(cell, origin.place)));
        LabelRule rule = LabelRule.of(values, cells.keySet());
        rule.review(cells.keySet(), notices);
        cells.entrySet().removeIf(cell -> !rule.matches(cell.getKey(), cell.getValue()));
        Labeling labeling =
                Labeling.of(origins.size(), i -> origins.get(i).labels.stream().anyMatch(cells::containsKey));
        groups().ifPresent(groups -> {
            for (int point = 0; point < labeling.size(); point++) {
                int first = groups.first(groups.of(point));
                if (labeling.get(point) != labeling.get(first)) {
                    throw new InputException(
                            "group %s would get both labels, on %s and %s",
                            groupName(point), origins.get(first).place, origins.get(point).place);
                }
            }
        });
        return labeling;
    }
}
