package shatter.input;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import shatter.Text;
import shatter.input.sheet.Rows;
import shatter.input.sheet.Sheet;
import shatter.search.HeapRoom;
import shatter.space.Groups;
import shatter.space.Positions;

/**
 * The rows of a source that a command has room for: all, or else a uniform sample, of each group if there are groups. Which they are
 * depends on the seed, the number of rows, their groups and the room, and never on the format.
 *
 * @param drawnFrom how many rows the source has
 * @param about what a reader of the result must know, if they are not all
 */
record RowSample(Sheet sheet, int drawnFrom, Optional<String> about) {
    /** Fewer rows than this would say little of a group, so then only some groups are taken. */
    private static final int FEWEST_OF_A_GROUP = 10;

    private static final int BYTES_FOR_A_GROUP_CELL = 100;

    static RowSample of(Rows source, PointOptions options, Room room, long seed) {
        int all = source.size();
        int most = room.maySample() && all > 0 ? fitting(source.preview(), options, room) : all;
        if (all <= most) {
            room.require(all, 0);
            return new RowSample(within(room, source.first(all, room.readable())), all, Optional.empty());
        }
        Groups groups = options.group() == null ? null : groups(source, options.group(), options);
        IntUnaryOperator group = groups == null ? row -> 0 : groups::of;
        int[] sizes = new int[groups == null ? 1 : groups.size()];
        IntStream.range(0, all).forEach(row -> sizes[group.applyAsInt(row)]++);
        while (true) {
            // Neighbouring seeds would start Random alike.
            Random random = new Random(new SplittableRandom(seed).nextLong());
            int[] quotas = quotas(sizes, most, random);
            Sheet sheet = within(room, source.take(draw(all, group, sizes, quotas, random), room.readable()));
            // A factor may have more levels than the first rows showed.
            int fewer = fitting(sheet, options, room);
            if (fewer >= sheet.size()) {
                String about = String.format(Locale.ROOT, "a sample of %,d of the %,d rows", sheet.size(), all)
                        + (groups == null ? "" : describe(quotas)) + ", drawn by seed " + seed;
                return new RowSample(sheet, all, Optional.of(about));
            }
            most = fewer;
        }
    }

    private static Sheet within(Room room, Sheet sheet) {
        long columns = sheet.columns().size();
        Sheet.requireSize(sheet.size(), room.rows(), columns, sheet.size() * columns, room.readable());
        return sheet;
    }

    /** How many rows like these there is room for. */
    private static int fitting(Sheet some, PointOptions options, Room room) {
        int coordinates = new ColumnChoice(some, options, false).used.size();
        int byCells = Math.min(
                room.cells() / coordinates, room.readable() / some.columns().size());
        return Math.max(1, Math.min(room.rows(), byCells));
    }

    /** Each row's group, numbered as they first occur. The rows without one count as a group, so that they are met as anywhere else. */
    private static Groups groups(Rows source, String name, PointOptions options) {
        HeapRoom.require((long) BYTES_FOR_A_GROUP_CELL * source.size(), "the groups of so many rows");
        // Enough for a list of one value in each row, and too little for the coordinates.
        Sheet whole = source.first(source.size(), source.size());
        return Groups.by(Levels.of(new ColumnIndex(whole).plain("--group", name), options.mergeLevels())
                .names());
    }

    /** How many rows each group gives: the same number as far as it has them, and as many as fit. */
    static int[] quotas(int[] sizes, int room, Random random) {
        int cap = Math.max(1, Math.min(FEWEST_OF_A_GROUP, room / 2));
        for (int step = Integer.highestOneBit(room); step > 0; step /= 2) {
            int larger = cap + step;
            long taken = Arrays.stream(sizes)
                    .mapToLong(size -> Math.min(size, larger))
                    .sum();
            cap = larger <= room && taken <= room ? larger : cap;
        }
        List<Integer> order = new ArrayList<>(Positions.upTo(sizes.length));
        Collections.shuffle(order, random);
        int[] quotas = new int[sizes.length];
        int left = room;
        for (int group : order) {
            left -= Math.min(sizes[group], cap);
            if (left < 0) {
                break;
            }
            quotas[group] = Math.min(sizes[group], cap);
        }
        return quotas;
    }

    /** Takes each row with the chance that its group's open places have among its remaining rows, so all choices are equally likely. */
    private static int[] draw(int rows, IntUnaryOperator groupOf, int[] sizes, int[] quotas, Random random) {
        int[] remaining = sizes.clone();
        int[] open = quotas.clone();
        IntStream.Builder drawn = IntStream.builder();
        for (int row = 0; row < rows; row++) {
            int group = groupOf.applyAsInt(row);
            if (random.nextInt(remaining[group]--) < open[group]) {
                open[group]--;
                drawn.add(row);
            }
        }
        return drawn.build().toArray();
    }

    private static String describe(int[] quotas) {
        long taken = Arrays.stream(quotas).filter(quota -> quota > 0).count();
        int most = Arrays.stream(quotas).max().orElseThrow();
        return String.format(Locale.ROOT, ", up to %,d from each of ", most)
                + (taken == quotas.length ? "" : String.format(Locale.ROOT, "%,d of ", taken))
                + "the " + Text.count(quotas.length, "group");
    }
}
