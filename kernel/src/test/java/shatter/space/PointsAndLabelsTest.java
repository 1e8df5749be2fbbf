package shatter.space;

import static org.assertj.core.api.Assertions.assertThat;
import static shatter.Given.assertBadInput;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import shatter.Given;
import shatter.model.Margin;
import shatter.model.MarginHalfspace;
import shatter.model.Problem;
import shatter.number.Rational;

class PointsAndLabelsTest {
    @Test
    void labelingsHoldOnlyTheirOwnCharacters() {
        assertThat(Labeling.at(6, 4)).hasToString("0110");
        assertBadInput("0 and 1", () -> new Labeling("01*"));
        assertBadInput("0, 1 and *", () -> new LabelPattern("01?"));
        LabelPattern pattern = new LabelPattern("1*0");
        assertThat(IntStream.range(-1, 5).filter(pattern::isFixed)).containsExactly(0, 2);
        assertThat(IntStream.range(0, 3).filter(pattern::isPositive)).containsExactly(0);
        assertThat(pattern.complement()).hasToString("0*1");
    }

    @Test
    void pointsHaveOneLengthThatIsNotZero() {
        assertBadInput("at least one", () -> new Points(List.of()));
        assertBadInput("at least one", () -> new Points(List.of(List.of())));
        assertBadInput("point 2 has 1 coordinate", () -> Given.points("1,2 3,4 5"));
        assertBadInput("point 1 has 2 coordinates", () -> Given.points("1 3,4"));
        Points points = Given.points("1,2 2,1 2/2,2 1,3");
        assertThat(new Problem(Given.HALFSPACE, points).distinct()).containsExactly(0, 1, 3);
        assertThat(points.subset(List.of(3, 1))).isEqualTo(Given.points("1,3 2,1"));
    }

    @Test
    void groupsSpreadTheirLabels() {
        Groups groups = Groups.by(List.of("b", "a", "b", "c", "a"));
        assertThat(groups)
                .isEqualTo(new Groups(List.of(0, 1, 0, 2, 1)))
                .isNotEqualTo(new Groups(List.of(0, 1, 0, 2, 2)));
        assertThat(groups.spread(new LabelPattern("1*0"))).hasToString("1*10*");
        assertThat(groups.membersOf(List.of(2, 0))).containsExactly(3, 0, 2);
        assertThat(groups.areConsecutive()).isFalse();
        Groups sorted = groups.on(List.of(1, 2, 0));
        assertThat(sorted.areConsecutive()).isTrue();
        assertThat(sorted.numbers()).containsExactly(0, 0, 1, 2, 2);
        for (List<Integer> wrong : List.of(List.of(0, 2), List.of(1), List.of(-1, 0), List.<Integer>of())) {
            assertBadInput("numbered from 0", () -> new Groups(wrong));
        }
    }

    @Test
    void equalPointsAreAllCandidatesWithGroupsOrATail() {
        Points points = Given.points("1 1 2");
        assertThat(new Problem(Given.HALFSPACE, points, Groups.by(List.of("a", "b", "b")), false).distinct())
                .containsExactly(0, 1);
        assertThat(new Problem(new MarginHalfspace(new Margin(Rational.ONE, Rational.HALF)), points).distinct())
                .containsExactly(0, 1, 2);
    }

    @Test
    void pointsDoNotChangeWithTheListsThatTheyCameIn() {
        List<Rational> row = new ArrayList<>(Given.numbers("1 2"));
        Points points = new Points(List.of(row));
        row.set(0, Rational.ZERO);
        assertThat(points).isEqualTo(Given.points("1,2"));
    }
}
