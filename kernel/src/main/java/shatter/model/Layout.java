package shatter.model;

import java.util.List;
import java.util.function.Function;
import java.util.function.LongPredicate;
import shatter.Lists;
import shatter.json.Json;
import shatter.json.JsonObject;
import shatter.number.Rational;

/**
 * The text form of a witness, or of a part of one: which keys and lists hold its numbers, in their order. Reading, writing and
 * counting all follow from it, so they cannot disagree.
 *
 * @param size the most numbers that it holds
 * @param admits whether it can hold just so many
 */
public record Layout(
        long size, LongPredicate admits, Function<Json, List<Rational>> read, Function<List<Rational>, Object> write) {
    static final Layout NUMBER = new Layout(1, json -> List.of(json.number()), numbers -> numbers.get(0));
    static final Layout DECIMAL =
            new Layout(1, NUMBER.read, numbers -> numbers.get(0).toDecimalString());
    static final Layout OBJECT = new Layout(0, json -> List.of(), numbers -> new JsonObject());

    Layout(long size, Function<Json, List<Rational>> read, Function<List<Rational>, Object> write) {
        this(size, count -> count == size, read, write);
    }

    static Layout numbers(long count) {
        return new Layout(count, json -> json.list((int) count, Json::number), numbers -> numbers);
    }

    /** This object with one more member. Only the last member may vary in size. */
    Layout with(String key, Layout member) {
        return new Layout(
                size + member.size,
                count -> count >= size && member.admits.test(count - size),
                json -> Lists.concat(read.apply(json), member.read.apply(json.get(key))),
                numbers -> ((JsonObject) write.apply(numbers.subList(0, (int) size)))
                        .put(key, member.write.apply(numbers.subList((int) size, numbers.size()))));
    }

    /** A list of just so many of these. */
    Layout times(int count) {
        return new Layout(size * count, json -> Lists.flatMap(json.list(count, item -> item), read), this::writeEach);
    }

    /** A list of these. A longer one is read all the same: it is well formed, and outside the class. */
    Layout upTo(int most) {
        return new Layout(
                size * most,
                count -> count % size == 0 && count / size <= most,
                json -> Lists.flatMap(json.items(), read),
                this::writeEach);
    }

    private Object writeEach(List<Rational> numbers) {
        return Lists.map(Lists.split(numbers, (int) size), write);
    }
}
