package shatter.operation;

import java.math.BigInteger;
import java.util.List;
import java.util.function.Consumer;
import shatter.input.InputFile;
import shatter.number.Precision;
import shatter.search.Budget;
import shatter.search.Chunk;
import shatter.search.Stopwatch;
import shatter.spark.Keep;
import shatter.spark.Registration;
import shatter.spark.Request;
import shatter.store.InstanceResult;
import shatter.tally.Segment;
import shatter.verify.CertificateFile;
import shatter.verify.Conclusion;
import shatter.verify.Verifier;

/**
 * What a certificate file proves, checked on this machine's cores. Nothing is stored.
 *
 * @param result as an import would count it, but for the missing labelings
 */
public record Verification(InstanceResult result, Conclusion conclusion) {
    /** As {@link Verifier#verify}. */
    public static Verification run(InputFile source, Precision precision, String command, Consumer<String> faults) {
        try (CertificateFile file = Import.open(source)) {
            Stopwatch clock = new Stopwatch();
            Conclusion found = Verifier.verify(file, precision, faults);
            Request request = new Request(null, new Budget(1, 0, precision.ceiling()), Keep.NONE, false, command);
            InstanceResult result = new InstanceResult(Registration.imported(source, file.problem(), request, "")
                    .entry()
                    .instance());
            Chunk proved = new Chunk(Segment.of(BigInteger.ZERO, found), clock.seconds(), List.of());
            if (!proved.range().isEmpty()) {
                result.add(proved, found.failure().orElse(null), "");
            }
            return new Verification(result, found);
        }
    }
}
