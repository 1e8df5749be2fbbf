package shatter.model;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import shatter.Lists;
import shatter.Text;
import shatter.json.Json;
import shatter.number.Rational;

/** A tree of a {@link FormulaModel}. In JSON a leaf is a string, and any other node lists its operator and then its operands. */
public sealed interface Term {
    int MAX_DEPTH = 100;

    enum Operator {
        SUM("+", 2, Integer.MAX_VALUE),
        PRODUCT("*", 2, Integer.MAX_VALUE),
        NEGATIVE("-", 1, 1),
        QUOTIENT("/", 2, 2),
        /** The second operand is a whole constant. Anything to the power 0 is 1. */
        POWER("^", 2, 2),
        MIN("min", 2, Integer.MAX_VALUE),
        MAX("max", 2, Integer.MAX_VALUE),
        ABS,
        EXP,
        LOG,
        SIN,
        COS,
        THRESHOLD,
        RELU,
        LOGISTIC,
        TANH,
        SOFTPLUS;

        private final String symbol;
        private final int fewest;
        private final int most;

        Operator() {
            this("", 1, 1);
        }

        Operator(String sign, int fewest, int most) {
            this.symbol = sign.isEmpty() ? name().toLowerCase(Locale.ROOT) : sign;
            this.fewest = fewest;
            this.most = most;
        }

        public static Optional<Operator> of(String symbol) {
            return Arrays.stream(values())
                    .filter(operator -> operator.symbol.equals(symbol))
                    .findFirst();
        }

        public boolean takes(int operands) {
            return fewest <= operands && operands <= most;
        }

        @Override
        public String toString() {
            return symbol;
        }
    }

    record Constant(Rational value) implements Term {}

    /** An input, a parameter, or a value that was defined earlier. */
    record Name(String text) implements Term {}

    record Call(Operator operator, List<Term> operands) implements Term {
        public Call {
            operands = List.copyOf(operands);
        }

        public Call(Operator operator, Term... operands) {
            this(operator, List.of(operands));
        }
    }

    /** The depth is limited by the JSON reader here, and by the model afterwards. */
    static Term read(Json json) {
        if (json.value() instanceof String leaf) {
            return leaf.matches("(?s)[-0-9].*") ? new Constant(json.number()) : new Name(leaf);
        }
        List<Json> parts = json.items();
        String symbol = parts.isEmpty() ? "" : parts.get(0).text();
        Operator operator =
                Operator.of(symbol).orElseThrow(() -> json.fault("has the unknown operator " + Text.quote(symbol)));
        Term[] operands = new Term[parts.size() - 1];
        for (int k = 0; k < operands.length; k++) {
            operands[k] = read(parts.get(k + 1));
        }
        return new Call(operator, operands);
    }

    static Object json(Term term) {
        if (term instanceof Call call) {
            return Lists.concat(List.of(call.operator), Lists.map(call.operands, Term::json));
        }
        return term instanceof Constant constant ? constant.value : ((Name) term).text;
    }
}
