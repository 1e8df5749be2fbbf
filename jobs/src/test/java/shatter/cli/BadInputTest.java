package shatter.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BadInputTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            rnu                                                   | Did you mean 'run'?
            run treshold-rnn m=1 L=2                              | Did you mean 'threshold-rnn'?
            run threshold-rnn m=1 L=3                             | power of 2
            run threshold-rnn m=1                                 | needs L=
            run threshold-rnn m=1 l=2                             | It takes m, L
            run threshold-rnn m=one L=2                           | whole number
            run threshold-rnn m=1 m=2 L=2                         | given twice
            run threshold-rnn m=3..1 L=2                          | is empty
            run threshold-rnn m=1..99999999 L=2                   | more than 5,000
            run linear-threshold-rnn nu=8 kappa=8                 | --sample
            run linear-threshold-rnn nu=1000 kappa=1000           | the limits are
            run rbf n=2 k=1 --sample 0                            | --sample must be
            run rbf n=2 k=1 --kep all                             | Did you mean '--keep'?
            run rbf n=2 k=1 --keep most                           | --keep
            run rbf n=2 k=1 --partitions 0                        | --partitions must be
            run rbf n=2 k=1 --jars mine.jar                       | goes before the command
            count halfspace a.csv                                 | after --points
            explain rbf n=2 k=1 --labeling 010 --point 1          | needs --svg
            run halfspace                                         | try count
            run --suite nowhere.txt                               | there is no file
            count halfspace                                       | --points is needed
            count halfspace --points cube:40                      | the limits are
            count halfspace --points cube:12                      | 2,000 at most
            count halfspace --points grid:4by4                    | look like
            count halfspace bias=false --points cube:2            | the origin
            count polynomial degree=30 --points cube:6            | monomials
            count intervals k=1 --points cube:2                   | one coordinate
            count monotone-dnf k=1 --points grid:3x3              | coordinates 0 and 1
            count product-unit k=1 --points cube:2                | positive
            count rnn --points cube:2                             | --architecture
            count mlp hidden=0 activation=tanh --points cube:2    | layer sizes
            count mlp hidden=2 activation=tanj --points cube:2    | Did you mean 'tanh'?
            vcdim ball --points cube:2 --time-limit soon          | --time-limit
            explain rbf n=2 k=1 --labeling 01                     | needs 3 digits
            explain rbf n=2 k=1 --labeling 012                    | 0 and 1
            explain rbf n=2,3 k=1 --labeling 010                  | not a sweep
            bounds rnn activation=tanh w=10                       | needs k=
            sql select                                            | no results
            export                                                | no results
            verify                                                | no results
            """)
    void getsOneMessageAndWritesNothing(String line, String message, @TempDir Path folder) {
        Cli.Result result = Cli.in(folder).run(line).expect(2);
        assertThat(result.err()).hasLineCount(1).contains(message);
        assertThat(result.out()).isEmpty();
        assertThat(folder).isEmptyDirectory();
    }
}
