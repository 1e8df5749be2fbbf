package shatter.operation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import shatter.InputException;
import shatter.verify.CertificateFile;
import shatter.verify.ClaimFailure;

class CertificateSurveyTest {
    private static final String HEADER =
            "{'format':2,'model':{'kind':'polynomial','degree':1},'points':[['0'],['1'],['2'],['3']]}\n";

    private static BigInteger missing(String text) {
        return CertificateSurvey.missing(new CertificateFile(
                "file", new ByteArrayInputStream(text.replace('\'', '"').getBytes(UTF_8))));
    }

    private static String forgery(String name) throws IOException {
        return Files.readString(Path.of("../data/certificates/forged", name + ".jsonl"));
    }

    private static void assertMalformed(int line, String text) {
        assertThatThrownBy(() -> missing(text))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("line " + line + ": ");
    }

    @Test
    void itFindsWhatIsMalformedOrOverlapsAndChecksNoProof() throws IOException {
        String right = "{'labeling':'0000','witness':{'weights':['-1','0']}}\n";
        assertThat(missing(HEADER + right + right.replace("0000", "1111"))).isEqualTo(14);
        assertThat(missing(forgery("orbits-wrong-size"))).isZero();
        assertThatThrownBy(() -> missing(forgery("file-overlap"))).isInstanceOf(ClaimFailure.class);
        assertMalformed(2, forgery("family-unknown-key"));
        assertMalformed(3, forgery("orbits-value-not-whole"));
        assertMalformed(2, HEADER + "{'symmetry':{}}");
        assertMalformed(3, HEADER + right + right.replace("'0000'", "'111'"));
    }
}
