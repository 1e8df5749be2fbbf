package shatter.search;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Serializable;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import shatter.Lists;
import shatter.certificate.Certificate;
import shatter.certificate.Sha256;
import shatter.model.Problem;
import shatter.space.DoubleRow;
import shatter.space.Groups;
import shatter.space.Points;

/**
 * A problem as text, so that it can be sent to another machine. Exact points take some 150 bytes a coordinate, so all copies in
 * one JVM give the same object for as long as anything uses it.
 *
 * @param header of a certificate, which has only the first point if there are doubles
 * @param digest of the whole problem
 */
public record PortableProblem(
        String header, String digest, @Nullable Doubles doubles) implements Serializable {
    /** What a problem has beside its model, if all its points are {@link DoubleRow}s. */
    public record Doubles(List<double[]> rows, @Nullable List<Integer> groups, boolean balanced)
            implements Serializable {}

    private static final Map<String, WeakReference<Problem>> IN_USE = new HashMap<>();

    public static PortableProblem of(Problem problem) {
        PortableProblem portable = of(Certificate.header(problem));
        portable.shared(() -> problem);
        return portable;
    }

    /** @param header the first line of a certificate file */
    public static PortableProblem of(String header) {
        return new PortableProblem(header, Sha256.of(header), null);
    }

    /** For work that keeps no certificate. Points that are held as doubles are sent and hashed as such, and never become text. */
    public static PortableProblem compact(Problem problem) {
        if (!problem.points().rows().stream().allMatch(DoubleRow.class::isInstance)) {
            return of(problem);
        }
        Groups groups = problem.groups();
        Doubles doubles = new Doubles(
                problem.points().rows().stream().map(DoubleRow::near).toList(),
                groups == null ? null : groups.numbers(),
                problem.balanced());
        String header =
                Certificate.header(new Problem(problem.model(), problem.points().subset(List.of(0))));
        MessageDigest hash = Sha256.start();
        hash.update((header + doubles.groups() + doubles.balanced()).getBytes(UTF_8));
        ByteBuffer bytes = ByteBuffer.allocate(Double.BYTES * problem.dimension());
        for (double[] row : doubles.rows()) {
            bytes.clear().asDoubleBuffer().put(row);
            hash.update(bytes);
        }
        PortableProblem portable = new PortableProblem(header, HexFormat.of().formatHex(hash.digest()), doubles);
        portable.shared(() -> problem);
        return portable;
    }

    public Problem problem() {
        return shared(() -> {
            Problem read = Certificate.readHeader(header);
            return doubles == null
                    ? read
                    : new Problem(
                            read.model(),
                            new Points(Lists.map(doubles.rows(), DoubleRow::new)),
                            doubles.groups() == null ? null : new Groups(doubles.groups()),
                            doubles.balanced());
        });
    }

    private Problem shared(Supplier<Problem> make) {
        synchronized (IN_USE) {
            IN_USE.values().removeIf(known -> known.refersTo(null));
            Problem problem = Optional.ofNullable(IN_USE.get(digest))
                    .map(WeakReference::get)
                    .orElseGet(make);
            IN_USE.put(digest, new WeakReference<>(problem));
            return problem;
        }
    }
}
