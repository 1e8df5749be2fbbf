package shatter.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shatter.launch.Workload;

class WorkloadTest {
    @ParameterizedTest
    @CsvSource({
        "list, BRIEF",
        "nonsense, BRIEF",
        "count --help, BRIEF",
        "count ball --points a.csv, JOB",
        "count ball --points a.csv --dry-run, COMPUTING",
        "count ball --points hdfs:///a.csv --dry-run, JOB",
        "explain ball --points a.csv, COMPUTING",
        "explain ball --points=s3a://bucket/a.csv, JOB",
        "explain halfspace --points pom.xml, BRIEF",
        "explain halfspace --points random:2000x900, COMPUTING",
        "explain mlp --points pom.xml, COMPUTING",
        "explain ball --table t, JOB",
        "bounds ball --query=q, JOB",
        "verify --results .., JOB",
        "verify --json pom.xml, COMPUTING",
        "verify -, COMPUTING",
        "verify hdfs:///a.jsonl, JOB",
        "sql summary, SMALL_QUERY",
        "sql SHATTER_count, JOB",
        "sql Certificates, LARGE_QUERY"
    })
    void sparkIsLeftOutOnlyWhereNothingNeedsIt(String line, Workload expected) {
        assertThat(CommandName.workload(List.of(line.split(" ")))).isEqualTo(expected);
    }
}
