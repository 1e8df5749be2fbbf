package shatter.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import shatter.cli.Cli;

class HdfsTest {
    @Test
    void everyCommandWorksOnHdfsAndADeadRunsLeaseIsTakenOver(@TempDir Path temporary) throws IOException {
        // A client that closes a file before its block is reported would wait 400 ms to ask again.
        String closing = "spark.hadoop.dfs.client.block.write.locateFollowingBlock.";
        System.setProperty(closing + "initial.delay.ms", "2");
        System.setProperty(closing + "retries", "14");
        Configuration configuration = new Configuration();
        configuration.set(MiniDFSCluster.HDFS_MINIDFS_BASEDIR, temporary.toString());
        try (MiniDFSCluster hdfs = new MiniDFSCluster.Builder(configuration).build()) {
            String root = "hdfs://127.0.0.1:" + hdfs.getNameNodePort();
            Cli cli = new Cli(root + "/results");
            Folder folder = new Folder(cli.results());
            folder.write(Locations.path(root + "/points.csv"), "0,0\n0,1\n1,0\n1,1\n".getBytes(UTF_8));

            cli.run("run rbf n=2 k=1,2").expect(0);
            cli.run("run rbf n=2 k=1 --force").expect(0);
            try (Store unused = Folders.open(folder)) {
                assertThat(cli.run("run rbf n=2 k=3").expect(3).err()).contains("another run");
            }
            folder.write(folder.path("_lease-99"), "the last beat".getBytes(UTF_8));
            AtomicLong waited = new AtomicLong();
            new Lease(folder, waited::addAndGet).close();
            assertThat(waited).hasValue(20_000);
            assertThat(cli.run("count halfspace --json --points " + root + "/points.csv")
                            .counts())
                    .isEqualTo("14 2 0 0");
            assertThat(cli.run("sql --format csv", "select sum(realized) from summary")
                            .out())
                    .endsWith("\n54\n");
            assertThat(cli.run("export rbf k=2").out().lines()).hasSize(33);
            cli.run("report").expect(0);
            cli.run("verify").expect(0);
            SnapshotTest.assertConsistentWhileWritten(new Folder(root + "/busy"));
        }
    }
}
