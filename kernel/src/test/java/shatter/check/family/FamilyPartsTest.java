package shatter.check.family;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class FamilyPartsTest {
    @Test
    void coresAreUsedAsFarAsThereIsRoomAndWork() {
        int cores = Runtime.getRuntime().availableProcessors();
        assertThat(FamilyCheck.parts(1L << 40, 5000, 200)).isEqualTo(1);
        assertThat(FamilyCheck.parts(1L << 40, 51, 200)).isEqualTo(1);
        assertThat(FamilyCheck.parts(1L << 40, 50, 200)).isEqualTo(Math.min(2, cores));
        assertThat(FamilyCheck.parts(1L << 40, 0, 200)).isEqualTo(Math.min(100, cores));
        assertThat(FamilyCheck.parts(1, 0, 200)).isEqualTo(1);
    }
}
