package shatter.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.Serializable;
import java.io.Writer;
import java.math.BigInteger;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import org.apache.spark.SparkConf;
import org.apache.spark.scheduler.SparkListener;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import shatter.check.Outcome;

public class ClusterTest {
    private sealed interface Shape extends Serializable {}

    private record Leaf(BigInteger number, Set<String> names) implements Shape {}

    private record Branch(List<Shape> parts, Map<Outcome, Long> room) implements Shape {}

    /** Keeps Spark from finishing its start. */
    public static final class Obstacle extends SparkListener {
        static final CountDownLatch REMOVED = new CountDownLatch(1);

        public Obstacle() throws InterruptedException {
            REMOVED.await();
        }
    }

    private static Cluster cluster() {
        return new Cluster(new Interruption(), new Progress(new PrintWriter(Writer.nullWriter()), false));
    }

    private static void under(Map<String, String> settings, Runnable test) {
        settings.forEach(System::setProperty);
        try {
            test.run();
        } finally {
            settings.keySet().forEach(System::clearProperty);
        }
    }

    @Test
    void recordsCrossUnderKryoAndASitesParallelismIsNotTakenForCores() {
        Shape shape = new Branch(
                List.of(new Leaf(BigInteger.TEN.pow(30), Set.of("a"))), new EnumMap<>(Map.of(Outcome.REALIZED, 1L)));
        under(
                Map.of(
                        "spark.serializer", "org.apache.spark.serializer.KryoSerializer",
                        "spark.kryo.registrationRequired", "true",
                        "spark.default.parallelism", "5000"),
                () -> {
                    try (Cluster cluster = cluster()) {
                        assertThat(cluster.map(
                                        shape, List.of(shape), (shared, task) -> List.of(task, shared), () -> ""))
                                .containsExactly(List.of(shape, shape));
                        assertThat(cluster.slots()).isLessThan(5000);
                    }
                });
    }

    @Test
    @Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void closingDoesNotWaitForASparkThatWasNeverNeeded() {
        under(Map.of("spark.extraListeners", Obstacle.class.getName()), () -> {
            try (Cluster unneeded = cluster()) {
                unneeded.warmUp();
            }
            Obstacle.REMOVED.countDown();
            try (Cluster next = cluster()) {
                assertThat(next.map(1, List.of(1), Integer::sum, () -> "")).containsExactly(2);
            }
        });
    }

    @Test
    void hiveIsUsedOnlyWithAMetastore() {
        SparkConf site = new SparkConf(false).set(SiteSettings.CATALOG, "hive");
        assertThat(SiteSettings.hasMetastore(site)).isFalse();
        assertThat(SiteSettings.adapt(site, true).get(SiteSettings.CATALOG)).isEqualTo("in-memory");
        assertThat(SiteSettings.hasMetastore(site.set("spark.hadoop.javax.jdo.option.ConnectionURL", "jdbc:derby:x")))
                .isTrue();
    }
}
