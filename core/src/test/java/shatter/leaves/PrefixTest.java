package shatter.leaves;

import static org.assertj.core.api.Assertions.assertThat;
import static shatter.leaves.Branches.branch;

import java.math.BigInteger;
import java.util.List;
import org.junit.jupiter.api.Test;
import shatter.Given;
import shatter.fact.GroupFacts;
import shatter.model.Problem;
import shatter.space.Groups;
import shatter.space.LabelPattern;
import shatter.space.Labeling;
import shatter.space.Scope;

class PrefixTest {
    @Test
    void aPrefixReachesAScopeJustIfThatHasALabelingBelowIt() {
        for (int labels = 1; labels <= 7; labels++) {
            Scope scope = new Scope(labels, false, true);
            for (int depth = 1; depth <= labels; depth++) {
                for (long index = 0; index < 1L << depth; index++) {
                    String start = Labeling.at(index, depth).text();
                    BigInteger below = scope.countOf(new LabelPattern(start + "*".repeat(labels - depth)));
                    assertThat(branch(start).reaches(scope)).isEqualTo(below.signum() > 0);
                    assertThat(branch(start).reaches(Scope.all(labels))).isTrue();
                }
            }
        }
        String half = "1".repeat(100) + "0".repeat(30);
        assertThat(branch(half).reaches(new Scope(200, false, true))).isTrue();
        assertThat(branch(half + "1").reaches(new Scope(200, false, true))).isFalse();
    }

    @Test
    void aPrefixOfGroupsSpreadsToTheirPoints() {
        Groups groups = new Groups(List.of(0, 0, 1, 2, 2));
        GroupFacts facts = new GroupFacts(new Problem(Given.HALFSPACE, Given.points("0 1 2 3 4"), groups, false));
        assertThat(facts.spread(branch("10")).toLabeling()).hasToString("110");
        assertThat(facts.spread(branch("011")).toLabeling()).hasToString("00111");
    }
}
