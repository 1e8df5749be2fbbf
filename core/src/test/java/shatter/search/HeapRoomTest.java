package shatter.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import shatter.InputException;

@Timeout(60)
class HeapRoomTest {
    private static final long MEGABYTE = 1 << 20;

    private final HeapRoom room = new HeapRoom(100 * MEGABYTE);

    @Test
    void workThatDoesNotFitBesideOtherWorkWaitsForIt() throws Exception {
        FutureTask<String> large = new FutureTask<>(() -> room.using(5000 * MEGABYTE, () -> "alone"));
        Thread waiting = new Thread(large);
        boolean overlapped = room.using(60 * MEGABYTE, () -> {
            assertThat(CompletableFuture.supplyAsync(() -> room.using(40 * MEGABYTE, () -> "beside"))
                            .join())
                    .isEqualTo("beside");
            waiting.start();
            while (waiting.isAlive() && waiting.getState() != Thread.State.WAITING) {
                Thread.onSpinWait();
            }
            return large.isDone();
        });
        assertThat(overlapped).isFalse();
        assertThat(large.get()).isEqualTo("alone");
    }

    @Test
    void workThatCannotFitIsRefusedWithASizeThatHoldsIt() {
        HeapRoom.require(Runtime.getRuntime().maxMemory(), "this");
        assertThatThrownBy(() -> HeapRoom.require(1L << 42, "that"))
                .hasMessageStartingWith("that would not fit in memory; give --driver-memory 8193g");
    }

    @Test
    void workThatFailsGivesItsRoomBack() {
        assertThatThrownBy(() -> room.using(100 * MEGABYTE, () -> {
                    throw new InputException("no");
                }))
                .hasMessage("no");
        assertThat(room.using(100 * MEGABYTE, () -> "again")).isEqualTo("again");
    }
}
