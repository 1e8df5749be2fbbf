package shatter.operation;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigInteger;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import shatter.InputException;
import shatter.Text;
import shatter.bound.Bound;
import shatter.catalog.KnownBounds;
import shatter.certificate.Sha256;
import shatter.model.Problem;
import shatter.number.Rational;
import shatter.store.InstanceResult;
import shatter.store.Results;
import shatter.theory.Subject;
import shatter.verify.Verdict;

/** A stored shattered set as a theorem on its class's VC dimension, with what each half rests on. No mere claim goes into it. */
public final class LatexTheorem {
    private static final int MAX_LISTED_NUMBERS = 200;
    private static final int MAX_LISTED_BITS = 64;

    private LatexTheorem() {}

    /** @throws InputException if the points are not shattered, or the stored certificate does not show all of that */
    public static String of(Results stored, InstanceResult result, Problem problem) {
        if (result.verdict() != Verdict.SHATTERED) {
            throw new InputException(
                    "a statement needs a shattered set, and the verdict on %s is %s", result.title(), result.verdict());
        }
        Export export = new Export(stored, result, problem, false);
        MessageDigest digest = Sha256.start();
        List<String> lacks = export.write(line -> digest.update((line + System.lineSeparator()).getBytes(UTF_8)));
        // An enumeration that kept only some trees has a notice of its own, which is the first.
        Optional<StoredLevels> levels = StoredLevels.of(stored, result, problem);
        if (lacks.size() > levels.filter(kept -> !kept.isWhole()).stream().count()) {
            throw new InputException("a statement needs the whole certificate, and %s", lacks.get(lacks.size() - 1));
        }
        Subject subject = new Subject(problem.model(), problem.dimension());
        KnownBounds known = KnownBounds.of(subject, Precedents.of(stored)).withoutClaims();
        if (known.isContradictory()) {
            throw new InputException(
                    "the bounds on %s contradict each other; bounds --results lists them", result.title());
        }
        Optional<Bound> upper = Bound.least(known.upper());
        return """
                %% Needs \\usepackage{amsthm} and \\newtheorem{theorem}{Theorem}.
                \\begin{theorem}\\raggedright
                Let $F$ be the class of %s, as the certificate defines it.
                Then $F$ shatters %s.
                Its VC dimension is %s.
                \\end{theorem}
                \\begin{proof}\\raggedright
                The lower bound is checked by machine. The checker of Shatter %s accepted a certificate
                that all $2^{%d}$ labelings are realized, for \\texttt{%s}.
                %s
                The first line of the certificate defines $F$ and the points exactly.
                It is the output of \\texttt{export %s}, and its SHA-256 hash is
                \\begin{center}\\small\\texttt{%s}\\end{center}
                \\end{proof}
                """.formatted(
                text(subject.describe()),
                points(problem),
                range(problem.size(), known.least()),
                text(result.instance().version()),
                problem.size(),
                text(result.title()),
                upper.map(bound -> support(bound, isEnclosed(bound, export))).orElse("No upper bound is stated."),
                text(result.id()),
                HexFormat.of().formatHex(digest.digest()));
    }

    private static String range(int size, Optional<BigInteger> most) {
        return most.equals(Optional.of(BigInteger.valueOf(size)))
                ? "exactly $" + size + "$"
                : "at least $" + size + "$"
                        + most.map(value -> " and at most $" + value + "$").orElse("");
    }

    private static boolean isEnclosed(Bound upper, Export export) {
        return export.orderTypes()
                .flatMap(levels -> Precedents.ceiling(levels.row()))
                .map(BigInteger::valueOf)
                .equals(upper.value());
    }

    /** @param enclosed whether the certificate proves it */
    private static String support(Bound upper, boolean enclosed) {
        String reason = text(upper.source()) + " (\\texttt{" + text(upper.formula()) + "}).";
        return switch (upper.basis()) {
            case CHECKED ->
                "The upper bound is checked by machine too, and rests on " + reason
                        + (enclosed
                                ? " The certificate holds that proof as well."
                                : " The certificate does not hold that proof.");
            case PUBLISHED -> "The upper bound is not checked by machine. It is a known result, and rests on " + reason;
            case ARGUED ->
                "The upper bound is not checked by machine. It is argued in Shatter's \\texttt{docs/bounds.md}, and rests on "
                        + reason;
            case CLAIMED -> throw new IllegalArgumentException("a claim supports no theorem");
        };
    }

    private static String points(Problem problem) {
        List<List<Rational>> rows = problem.points().rows();
        String these = "the " + Text.count(problem.size(), "point");
        if ((long) problem.size() * problem.dimension() > MAX_LISTED_NUMBERS
                || !rows.stream().flatMap(List::stream).allMatch(x -> x.fits(MAX_LISTED_BITS))) {
            return these + " that the certificate lists";
        }
        return rows.stream()
                .map(row -> row.stream()
                        .map(x -> x.numerator() + (x.isInteger() ? "" : "/" + x.denominator()))
                        .collect(Collectors.joining(",\\allowbreak ", "$(", ")$")))
                .collect(Collectors.joining(",\n", these + "\n", ""));
    }

    /** Nothing in the result is a command, a comment or a ligature. What plain LaTeX may have no glyph for is spelled out. */
    static String text(String plain) {
        StringBuilder safe = new StringBuilder();
        plain.codePoints().forEach(c -> {
            if (c < ' ' || c > '~') {
                safe.append("[U+%04X]".formatted(c));
            } else if ("\\{}$&#^_%~<>|\"`".indexOf(c) >= 0) {
                safe.append("\\texttt{\\char").append(c).append('}');
            } else {
                safe.append(c == '-' && safe.toString().endsWith("-") ? "{}" : "")
                        .appendCodePoint(c);
            }
        });
        return safe.toString();
    }
}
