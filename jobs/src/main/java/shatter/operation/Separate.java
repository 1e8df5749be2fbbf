package shatter.operation;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import shatter.InputException;
import shatter.Text;
import shatter.certificate.Certificate;
import shatter.certificate.Sha256;
import shatter.check.FalseClaim;
import shatter.fact.separation.Design;
import shatter.fact.separation.Digest;
import shatter.input.InputFile;
import shatter.input.LabeledTable;
import shatter.input.Redaction;
import shatter.search.separation.SeparationAnswer;
import shatter.search.separation.SeparationCertificate;
import shatter.search.separation.SeparationSearch;
import shatter.store.Folder;
import shatter.store.SeparationFolder;
import shatter.verify.ClaimFailure;

/**
 * Whether a logistic regression on a table is separated.
 *
 * @param first the first few separated rows
 * @param stored empty if it is undecided
 */
public record Separate(
        SeparationAnswer answer, List<SeparationFolder.Listed> first, Optional<SeparationFolder> stored) {
    private static final int MAX_CERTIFICATE = 256 << 20;
    private static final Pattern MARK = Pattern.compile("[^\\n]*\"" + Certificate.SEPARATION + "\"\\s*:");

    /** @param options the words that say how the rows were read, without secrets */
    public static Separate run(LabeledTable table, List<String> options, int effort, Folder results) {
        LabeledTable.Request request = table.request();
        SeparationAnswer answer =
                request.titled(() -> new SeparationSearch(table, table.survey(), table.design()).run(effort));
        String name = Redaction.of(request.kind(), request.source()).source();
        var source = new SeparationCertificate.Source(request.kind().toString(), name, options);
        String certificate = SeparationCertificate.text(source, answer).orElse(null);
        if (certificate == null) {
            return new Separate(answer, List.of(), Optional.empty());
        }
        SeparationFolder stored =
                new SeparationFolder(results, Sha256.of(certificate).substring(0, 12));
        List<SeparationFolder.Listed> first = new ArrayList<>();
        stored.write(
                certificate, files -> first.addAll(request.titled(() -> SeparatedRows.list(table, answer, files))));
        return new Separate(answer, first, Optional.of(stored));
    }

    /** Whether a file starts as a certificate of separation. What can be read only once is not looked at. */
    public static boolean isCertificate(InputFile file) {
        return file.isRepeatable() && MARK.matcher(start(file, 1024)).lookingAt();
    }

    private static String start(InputFile file, int bytes) {
        try (InputStream in = file.open()) {
            return new String(in.readNBytes(bytes), UTF_8).replaceFirst("^\ufeff", "");
        } catch (IOException | IllegalArgumentException e) {
            throw file.unreadable(e);
        }
    }

    public static SeparationCertificate read(InputFile file) {
        List<String> lines = start(file, MAX_CERTIFICATE)
                .lines()
                .filter(line -> !line.isBlank())
                .toList();
        if (lines.size() != 2 || !MARK.matcher(lines.get(0)).lookingAt()) {
            throw new InputException("%s is no certificate of separation, which has a header and one more line", file);
        }
        try {
            return SeparationCertificate.read(lines.get(0), lines.get(1));
        } catch (InputException | ArithmeticException e) {
            throw new InputException("%s: %s", file, String.valueOf(e.getMessage()));
        }
    }

    /**
     * Checks a certificate against all rows of its table, and solves nothing. The levels and the radii are found again, and not believed.
     *
     * @throws ClaimFailure if it does not hold
     */
    public static SeparationAnswer verify(SeparationCertificate certificate, LabeledTable table) {
        Design design = table.design();
        Digest digest = table.survey().digest();
        if (!certificate.digest().equals(digest)) {
            throw new ClaimFailure("the certificate is about another table: it has "
                    + Text.count(certificate.digest().rows(), "row") + " with the digest "
                    + certificate.digest().hex() + ", and "
                    + table.request().title() + " has " + Text.count(digest.rows(), "row") + " with " + digest.hex());
        }
        if (!certificate.variables().equals(design.variables())) {
            throw new ClaimFailure(
                    "the certificate gives the table's columns other names, levels or radii than they have");
        }
        SeparationAnswer answer;
        try {
            answer = table.request()
                    .titled(() -> new SeparationSearch(table, table.survey(), design).verify(certificate.proof()));
        } catch (FalseClaim e) {
            throw new ClaimFailure("the certificate is wrong: " + e.getMessage());
        }
        if (!answer.separation().equals(certificate.separation())
                || !Objects.equals(certificate.separatedRows(), answer.separatedRows())) {
            throw new ClaimFailure("the certificate claims " + Text.quote(certificate.separation()) + " with "
                    + Text.count(certificate.separatedRows(), "separated row") + ", but its proof shows '"
                    + answer.separation() + "' with " + answer.separatedRows());
        }
        if (answer.overlooked().isPresent()) {
            throw new ClaimFailure("the certificate claims 'none', but leaves out a column that separates by itself");
        }
        return answer;
    }
}
