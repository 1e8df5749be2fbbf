package shatter.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The commands that compute on their own thread end when it is interrupted, as {@link Embedded} has it for Python. */
class InterruptTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "verify --partial ../data/certificates/true/balanced-groups.jsonl",
                "explain halfspace --points cube:3 --labeling 01101001",
                "explain polytope k=2 --points cube:3 --labeling 01101001",
                "explain mlp hidden=2 activation=tanh --points cube:3 --labeling 01101001"
            })
    void anInterruptLeavesNoAnswer(String line) {
        StringWriter said = new StringWriter();
        Session session = new Session(new PrintWriter(said), new PrintWriter(said), false);
        session.interruption.request();
        Thread.currentThread().interrupt();
        try {
            assertThat(Main.execute(session, List.of(line.split(" ")))).isEqualTo(Exit.INTERRUPTED);
        } finally {
            Thread.interrupted();
        }
        assertThat(said.toString()).isEmpty();
    }
}
