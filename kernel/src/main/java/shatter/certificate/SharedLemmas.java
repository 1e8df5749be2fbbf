package shatter.certificate;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import shatter.InputException;
import shatter.json.Json;
import shatter.json.JsonObject;
import shatter.json.JsonText;
import shatter.proof.CaseTree;
import shatter.proof.Refutation;

/**
 * In a file, a case tree stands once, on a line of its own, and entries cite it by its number. Everywhere else an entry has its trees
 * in it. This turns one form into the other. The checker sees only whole entries, so a wrong citation can prove nothing.
 */
public final class SharedLemmas {
    static final String KEY = "lemma";
    private static final String NUMBER = "number";

    private final Map<String, String> byNumber = new HashMap<>();
    private final int longest;
    private long room;

    /**
     * @param room how many characters the lemmas may take together
     * @param longest how many an entry may take with its trees in it
     */
    public SharedLemmas(long room, int longest) {
        this.room = room;
        this.longest = longest;
    }

    /** Takes whole entries, and hands on the lines of a file. */
    public static Consumer<String> citing(Consumer<String> out) {
        Map<String, String> numbers = new HashMap<>();
        UnaryOperator<String> cite = tree -> numbers.computeIfAbsent(Sha256.of(tree), hash -> {
            out.accept("{\"" + NUMBER + "\":" + numbers.size() + ",\"" + KEY + "\":" + tree + "}");
            return String.valueOf(numbers.size());
        });
        return entry -> out.accept(withTrees(entry, cite));
    }

    private static String withTrees(String entry, UnaryOperator<String> change) {
        return Certificate.isOfKind(entry, Refutation.Trees.KEY)
                ? JsonText.withElements(entry, Refutation.Trees.KEY, change)
                : entry;
    }

    /** The next line of a file as a whole entry, or nothing if it is a lemma. */
    public Optional<String> resolve(String line) {
        if (Certificate.isOfKind(line, KEY)) {
            keep(line);
            return Optional.empty();
        }

        long[] length = {line.length()};
        return Optional.of(withTrees(line, element -> {
            String tree = element.matches("-?[0-9]+") ? cited(element) : element;
            length[0] += tree.length() - element.length();
            if (length[0] > longest) {
                throw new InputException(
                        "with its lemmas the entry is longer than %d MB, which is the limit", longest >> 20);
            }
            return tree;
        }));
    }

    private String cited(String number) {
        String tree = byNumber.get(number);
        if (tree == null) {
            throw new InputException("it cites lemma %s, which no earlier line states", number);
        }
        return tree;
    }

    private void keep(String line) {
        Json json = Json.parse(line, key -> key.equals(KEY) || key.equals(NUMBER));
        int number = json.get(NUMBER).count();
        CaseTree.read(json.get(KEY));
        room -= line.length();
        if (room < 0) {
            throw new InputException("the lemmas take more text than fits in memory; raise --driver-memory");
        }
        if (byNumber.put(String.valueOf(number), JsonObject.text(json.get(KEY).value())) != null) {
            throw new InputException("lemma %d is stated twice", number);
        }
    }
}
