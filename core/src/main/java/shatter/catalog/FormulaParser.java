package shatter.catalog;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import shatter.Lists;
import shatter.Text;
import shatter.catalog.FormulaToken.Kind;
import shatter.model.Block;
import shatter.model.FormulaModel;
import shatter.model.Term;
import shatter.model.Term.Operator;
import shatter.number.Rational;

/**
 * Turns the text of a formula into the trees of a {@link FormulaModel}. A loop is unrolled, by reading its body again for each turn.
 *
 * <pre>
 * formula   = statement* sum [";"]
 * statement = NAME "=" sum ";" | "for" NAME ("," NAME)* "in" ("inputs" | END ".." END) "{" statement* "}"
 * sum       = product (("+" | "-") product)*
 * product   = factor (("*" | "/") factor)*
 * factor    = ("+" | "-") factor | atom ["^" WHOLE]
 * atom      = NUMBER | NAME | FUNCTION "(" sum ("," sum)* ")" | "(" sum ")"
 * </pre>
 */
public final class FormulaParser {
    /** Low enough that no tree gets too deep for the model by brackets alone. */
    private static final int MAX_NESTING = 30;

    /** Limit on the tokens read, counted again in each turn of a loop. */
    private static final int MAX_READ = 100_000;

    /** For a reading that does not know how many inputs there are, and takes one turn of a loop over them. */
    private static final int ANY = -1;

    private static final List<String> KEYWORDS = List.of("for", "in", "inputs");
    private static final List<String> FUNCTIONS = Stream.concat(
                    Arrays.stream(Operator.values()).map(Operator::toString).filter(name -> name.length() > 1),
                    Stream.of("saturated", "square", "cube", "linear"))
            .toList();

    /** @param text on one line, spaced in one way, without comments, and with x1, x2 and so on for the inputs */
    public record Reading(String text, List<String> parameters) {}

    private final List<FormulaToken> tokens;
    private final FormulaNames names;
    private final int inputs;

    /** Each with the place where it first stands. */
    private final Map<String, FormulaToken> parameters = new LinkedHashMap<>();

    private final List<FormulaModel.Definition> definitions = new ArrayList<>();

    /** What each defined name stands for by now. */
    private final Map<String, Term> defined = new HashMap<>();

    private final Map<String, Integer> versions = new LinkedHashMap<>();

    /**
     * The definitions that nothing has read yet. The last turn of a loop may leave one unread, and there may be only one turn, so
     * those in loops go by their name. The others go by name and version.
     */
    private final Map<String, FormulaToken> unused = new LinkedHashMap<>();

    private final Set<String> used = new HashSet<>();
    private boolean readsInput;
    private int at;
    private int read;
    private int nesting;

    private FormulaParser(String text, FormulaNames names, int inputs) {
        this.tokens = names.numbered(FormulaToken.of(text));
        this.names = names;
        this.inputs = inputs;
    }

    /** Finds every mistake that does not depend on the number of inputs, and all of them if the columns are known. */
    public static Reading read(String text, FormulaNames names) {
        FormulaParser parser = new FormulaParser(
                text, names, names.columns().isEmpty() ? ANY : names.columns().size());
        parser.formula();
        return new Reading(parser.spaced(), List.copyOf(parser.parameters.keySet()));
    }

    public static FormulaModel model(String text, int inputs) {
        FormulaParser parser = new FormulaParser(text, FormulaNames.NONE, inputs);
        Term output = parser.formula();
        return new FormulaModel(inputs, List.copyOf(parser.parameters.keySet()), parser.definitions, output);
    }

    static boolean isWord(String name) {
        return KEYWORDS.contains(name) || FUNCTIONS.contains(name);
    }

    private String spaced() {
        StringBuilder text = new StringBuilder();
        boolean afterValue = false;
        for (FormulaToken token : tokens) {
            text.append(
                    switch (token.text()) {
                        case "+", "-" -> afterValue ? " " + token.text() + " " : token.text();
                        case "=", "in", "{" -> " " + token.text() + " ";
                        case ",", ";", "for", "}" -> token.text() + " ";
                        default -> token.text();
                    });
            afterValue = token.kind() != Kind.SIGN || token.is(")");
        }
        return text.toString()
                .replaceAll("(; )?} ", " } ")
                .replaceAll(" +", " ")
                .replaceAll(";? $", "");
    }

    private FormulaToken peek() {
        return tokens.get(at);
    }

    private FormulaToken next() {
        FormulaToken token = peek();
        if (++read > MAX_READ) {
            throw token.fault(
                    "with its loops written out, it has over %,d words and signs, which is the limit", MAX_READ);
        }
        at += token.kind() == Kind.END ? 0 : 1;
        return token;
    }

    private boolean take(String word) {
        return peek().is(word) && next().is(word);
    }

    private void expect(String word) {
        FormulaToken token = peek();
        if (!take(word)) {
            boolean juxtaposed = (token.kind() != Kind.SIGN && token.kind() != Kind.END) || token.is("(");
            throw token.fault(
                    "expected %s, not %s.%s",
                    word.isEmpty() ? "the end" : Text.quote(word),
                    token.shown(),
                    juxtaposed && !word.equals("in") && !word.equals("{")
                            ? " A product needs its *, and a definition its ;."
                            : token.is("^") ? " A power of a power needs brackets." : "");
        }
    }

    private void descend() {
        if (++nesting > MAX_NESTING) {
            throw peek().fault(
                            "it is nested more than %d deep, which is the limit. Define a part, as in h = ...;",
                            MAX_NESTING);
        }
    }

    private Term formula() {
        statements();
        if (peek().kind() == Kind.END) {
            throw peek().fault("it must end in an expression, which is positive for label 1");
        }
        Term output = sum();
        take(";");
        expect("");
        unused.keySet().removeAll(used);
        for (FormulaToken token : unused.values()) {
            throw token.fault("%s is defined and never used. Is it spelled in another way later?", token.shown());
        }
        parameters.values().forEach(token -> versions.keySet().forEach(name -> FormulaNames.requireApart(token, name)));
        if (!readsInput) {
            throw tokens.get(0).fault("it reads no input. The inputs are x1, x2 and so on, and a product needs its *.");
        }
        return output;
    }

    private void statements() {
        while (peek().is("for")
                || (peek().kind() == Kind.NAME && tokens.get(at + 1).is("="))) {
            if (take("for")) {
                loop();
                continue;
            }
            FormulaToken name = newName(next());
            expect("=");
            Term term = sum();
            if (parameters.containsKey(name.text())) {
                throw name.fault(
                        "%s is used before it has a value. Start it, as in %s = 0;", name.shown(), name.text());
            }
            if (!peek().is("}")) {
                expect(";");
            }
            int version = versions.merge(name.text(), 1, Integer::sum);
            String own = name.text() + (version == 1 ? "" : "." + version);
            definitions.add(new FormulaModel.Definition(own, term));
            defined.put(name.text(), new Term.Name(own));
            unused.putIfAbsent(nesting > 0 ? name.text() : name.text() + "." + version, name);
        }
    }

    private FormulaToken newName(FormulaToken token) {
        if (FormulaNames.isInput(token.text()) || isWord(token.text())) {
            throw token.fault("this is an input or a word of the language. Choose another name.");
        }
        if (token.kind() != Kind.NAME || !token.text().matches("[A-Za-z_][A-Za-z0-9_]{0,49}")) {
            throw token.fault("expected a name of up to 50 ASCII letters, digits and _, not %s", token.shown());
        }
        return token;
    }

    private void loop() {
        descend();
        List<String> own = new ArrayList<>();
        do {
            FormulaToken name = newName(next());
            if (defined.containsKey(name.text()) || parameters.containsKey(name.text()) || own.contains(name.text())) {
                throw name.fault("%s is in use. Choose another name for the loop.", name.shown());
            }
            own.add(name.text());
        } while (take(","));
        expect("in");
        FormulaToken start = peek();
        List<Term> sequence = sequence(own.size());
        if (sequence.size() % own.size() != 0) {
            throw start.fault("%s cannot be taken %d at a time", Text.count(sequence.size(), "value"), own.size());
        }
        expect("{");
        int body = at;
        for (int first = 0; first < sequence.size(); first += own.size()) {
            at = body;
            for (int k = 0; k < own.size(); k++) {
                defined.put(own.get(k), sequence.get(first + k));
            }
            statements();
            expect("}");
        }
        own.forEach(defined::remove);
        own.forEach(name -> versions.putIfAbsent(name, 0));
        take(";");
        nesting--;
    }

    private List<Term> sequence(int atOnce) {
        if (take("inputs")) {
            return Lists.of(inputs == ANY ? atOnce : inputs, j -> new Term.Name("x" + (j + 1)));
        }
        FormulaToken start = peek();
        boolean ofInputs = FormulaNames.isInput(start.text());
        int first = end(next(), ofInputs);
        expect("..");
        int last = end(next(), ofInputs);
        if (last < first || last - first >= FormulaModel.MAX_NODES) {
            throw start.fault("a range must rise, and have %,d values at most", FormulaModel.MAX_NODES);
        }
        return Lists.map(
                Block.run(first, last - first + 1),
                j -> ofInputs ? new Term.Name("x" + j) : new Term.Constant(Rational.of(j)));
    }

    private int end(FormulaToken token, boolean ofInputs) {
        if (!(ofInputs ? FormulaNames.isInput(token.text()) : token.text().matches("[0-9]{1,9}"))) {
            throw token.fault("a loop goes over inputs, or a range such as x1..x8 or 1..4, not %s", token.shown());
        }
        return ofInputs ? input(token) : Integer.parseInt(token.text());
    }

    private int input(FormulaToken token) {
        int position = Integer.parseInt(token.text().substring(1));
        if (inputs != ANY && position > inputs) {
            throw token.fault("there is no %s: the points have %s", token.text(), Text.count(inputs, "coordinate"));
        }
        return position;
    }

    private Term sum() {
        List<Term> terms = new ArrayList<>(List.of(product()));
        while (peek().is("+") || peek().is("-")) {
            terms.add(next().is("+") ? product() : new Term.Call(Operator.NEGATIVE, product()));
        }
        return joined(Operator.SUM, terms);
    }

    private Term product() {
        List<Term> factors = new ArrayList<>(List.of(factor()));
        List<Term> divisors = new ArrayList<>();
        while (peek().is("*") || peek().is("/")) {
            (next().is("*") ? factors : divisors).add(factor());
        }
        Term top = joined(Operator.PRODUCT, factors);
        return divisors.isEmpty() ? top : new Term.Call(Operator.QUOTIENT, top, joined(Operator.PRODUCT, divisors));
    }

    private static Term joined(Operator operator, List<Term> terms) {
        return terms.size() == 1 ? terms.get(0) : new Term.Call(operator, terms);
    }

    private Term factor() {
        descend();
        Term term = take("-") ? new Term.Call(Operator.NEGATIVE, factor()) : take("+") ? factor() : power(atom());
        nesting--;
        return term;
    }

    private Term power(Term base) {
        if (!take("^")) {
            return base;
        }
        boolean bracket = take("(");
        int sign = take("-") ? -1 : 1;
        FormulaToken whole = next();
        if (!whole.text().matches("[0-9]{1,4}")
                || Integer.parseInt(whole.text()) > FormulaModel.MAX_POWER
                || (bracket && !take(")"))) {
            throw whole.fault(
                    "a power must be a whole number from -%1$,d to %1$,d. For another, write exp(b*log(a)).",
                    FormulaModel.MAX_POWER);
        }
        return raised(base, sign * Integer.parseInt(whole.text()));
    }

    private static Term raised(Term base, int power) {
        return new Term.Call(Operator.POWER, base, new Term.Constant(Rational.of(power)));
    }

    private Term atom() {
        FormulaToken token = next();
        if (token.is("(")) {
            Term inner = sum();
            expect(")");
            return inner;
        }
        if (token.kind() == Kind.NUMBER) {
            if (token.text().length() > 1000 || token.text().matches(".*[eE][-+]?[0-9]{4,}")) {
                throw token.fault("a number may have 1,000 characters, and an exponent of three digits");
            }
            return new Term.Constant(Rational.from(new BigDecimal(token.text())));
        }
        if (token.kind() != Kind.NAME || KEYWORDS.contains(token.text())) {
            throw token.fault("expected a number, a name or a bracket, not %s", token.shown());
        }
        if (peek().is("(") || FUNCTIONS.contains(token.text())) {
            return call(token);
        }
        Term known = defined.get(token.text());
        if (known != null) {
            used.addAll(List.of(token.text(), token.text() + "." + versions.getOrDefault(token.text(), 0)));
            readsInput |= known instanceof Term.Name name && FormulaNames.isInput(name.text());
            return known;
        }
        if (FormulaNames.isInput(token.text())) {
            readsInput = true;
            return new Term.Name("x" + input(token));
        }
        if (versions.containsKey(token.text())) {
            throw token.fault("%s has a value only inside its loop", token.shown());
        }
        if (parameters.putIfAbsent(token.text(), token) == null) {
            names.requireParameter(token);
            newName(token);
        }
        return new Term.Name(token.text());
    }

    private Term call(FormulaToken name) {
        if (!FUNCTIONS.contains(name.text())) {
            String meant = Map.of("sigmoid", "logistic", "ln", "log", "step", "threshold")
                    .getOrDefault(name.text(), name.text());
            throw name.fault(
                    "%s is no function, and a product needs its *. %s", name.shown(), Text.suggest(meant, FUNCTIONS));
        }
        expect("(");
        List<Term> operands = new ArrayList<>();
        do {
            operands.add(sum());
        } while (take(","));
        expect(")");
        boolean several = name.is("min") || name.is("max");
        if (several == (operands.size() == 1)) {
            throw name.fault(
                    "%s takes %s, not %d", name.text(), several ? "two values or more" : "one value", operands.size());
        }
        Term x = operands.get(0);
        return switch (name.text()) {
            case "linear" -> x;
            case "square" -> raised(x, 2);
            case "cube" -> raised(x, 3);
            case "saturated" ->
                new Term.Call(Operator.MIN, new Term.Call(Operator.RELU, x), new Term.Constant(Rational.ONE));
            default -> new Term.Call(Operator.of(name.text()).orElseThrow(), operands);
        };
    }
}
