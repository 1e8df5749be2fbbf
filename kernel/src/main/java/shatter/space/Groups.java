package shatter.space;

import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import shatter.InputException;
import shatter.Lists;

/** Some points, parted into groups whose members always share a label. Groups are numbered from 0, and none is empty. */
public final class Groups {
    private final int[] groupOf;
    /** The points, group by group. */
    private final int[] members;
    /** Where each group starts among the members, and then their number. */
    private final int[] starts;

    /** @param groupOf the number of each point's group */
    public Groups(List<Integer> groupOf) {
        this.groupOf = groupOf.stream().mapToInt(Integer::intValue).toArray();
        int size = (int) Arrays.stream(this.groupOf).distinct().count();
        if (size == 0 || Arrays.stream(this.groupOf).anyMatch(group -> group < 0 || group >= size)) {
            throw new InputException("groups must be numbered from 0, with no number left out");
        }
        starts = new int[size + 1];
        for (int group : this.groupOf) {
            starts[group + 1]++;
        }
        Arrays.parallelPrefix(starts, Integer::sum);
        members = new int[groupOf.size()];
        int[] next = starts.clone();
        for (int point = 0; point < members.length; point++) {
            members[next[this.groupOf[point]]++] = point;
        }
    }

    /** A group for each distinct key, numbered as the keys first occur. */
    public static Groups by(List<?> keys) {
        Map<Object, Integer> numbers = new HashMap<>();
        return new Groups(Lists.map(keys, key -> numbers.computeIfAbsent(key, first -> numbers.size())));
    }

    public int size() {
        return starts.length - 1;
    }

    public int points() {
        return groupOf.length;
    }

    public int of(int point) {
        return groupOf[point];
    }

    /** The number of each point's group. */
    public List<Integer> numbers() {
        return Arrays.stream(groupOf).boxed().toList();
    }

    /** A group's first point. */
    public int first(int group) {
        return members[starts[group]];
    }

    /** How many points the groups before this one have. */
    public int pointsBefore(int group) {
        return starts[group];
    }

    /** The points of these groups, group by group. */
    public List<Integer> membersOf(List<Integer> groups) {
        return Lists.flatMap(groups, group -> Lists.of(sizeOf(group), k -> members[starts[group] + k]));
    }

    private int sizeOf(int group) {
        return starts[group + 1] - starts[group];
    }

    /** The groups of the {@link #membersOf} these, numbered in the order given. */
    public Groups on(List<Integer> groups) {
        return new Groups(
                Lists.flatMap(Positions.upTo(groups.size()), k -> Collections.nCopies(sizeOf(groups.get(k)), k)));
    }

    /** Whether the points come group by group, so that the first groups are the first points. */
    public boolean areConsecutive() {
        return IntStream.range(0, members.length).allMatch(k -> members[k] == k);
    }

    /** Each point with its group's label, or its group's {@code *}. */
    public LabelPattern spread(LabelPattern ofGroups) {
        char[] text = new char[groupOf.length];
        for (int point = 0; point < text.length; point++) {
            text[point] = ofGroups.text().charAt(groupOf[point]);
        }
        return new LabelPattern(new String(text));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Groups groups && Arrays.equals(groupOf, groups.groupOf);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(groupOf);
    }
}
