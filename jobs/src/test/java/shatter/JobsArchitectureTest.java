package shatter;

import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.assignableTo;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameMatching;
import static com.tngtech.archunit.core.domain.properties.HasOwner.Predicates.With.owner;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.io.PrintWriter;
import java.math.BigInteger;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.Test;
import shatter.check.Checker;
import shatter.check.EntryChecker;
import shatter.check.Finding;
import shatter.check.Outcome;
import shatter.check.plane.Levels;
import shatter.check.symmetry.OrbitClosure;
import shatter.cli.Main;
import shatter.fact.Fact;
import shatter.fact.Unsatisfiable;
import shatter.leaves.Range;
import shatter.model.Model;
import shatter.search.Decider;
import shatter.search.DimensionSearch;
import shatter.search.Rounds;
import shatter.search.Workers;
import shatter.spark.Cluster;
import shatter.spark.Walks;
import shatter.tally.Segment;
import shatter.tally.Tally;
import shatter.theory.Oracle;
import shatter.verify.Counts;
import shatter.verify.Coverage;

/** The rules of core's architecture test, as far as they reach into this module. */
class JobsArchitectureTest {
    private static final List<String> LAYERS =
            List.of("launch", "store", "input", "sql", "spark", "operation", "report", "cli");
    private static final JavaClasses JOBS = new ClassFileImporter().importUrl(moduleOf(Main.class));

    private static URL moduleOf(Class<?> type) {
        return type.getProtectionDomain().getCodeSource().getLocation();
    }

    private static String[] packages(List<String> layers) {
        return layers.stream().map(layer -> "shatter." + layer + "..").toArray(String[]::new);
    }

    @Test
    void aPackageUsesOnlyThoseBeforeIt() {
        classes().should().resideInAnyPackage(packages(LAYERS)).check(JOBS);
        for (int i = 0; i + 1 < LAYERS.size(); i++) {
            noClasses()
                    .that()
                    .resideInAnyPackage(packages(LAYERS.subList(i, i + 1)))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(packages(LAYERS.subList(i + 1, LAYERS.size())))
                    .check(JOBS);
        }
    }

    @Test
    void noFactIsMadeHere() {
        noClasses()
                .should()
                .beAssignableTo(Fact.class)
                .orShould()
                .callConstructor(Unsatisfiable.class, Oracle.class)
                .orShould()
                .callConstructor(Finding.class, Outcome.class, String.class)
                .check(JOBS);
    }

    @Test
    void onlyTheStoreGivesATallyBareNumbers() {
        noClasses()
                .that()
                .resideOutsideOfPackage("shatter.store..")
                .should()
                .callMethod(Tally.class, "restore", Range.class, Counts.class)
                .orShould()
                .callMethod(OrbitClosure.class, "restore", List.class, List.class, BigInteger.class)
                .orShould()
                .callMethod(Levels.class, "restore", int.class, List.class)
                .orShould()
                .callMethod(Counts.class, "of", Outcome.class, BigInteger.class)
                .check(JOBS);
    }

    @Test
    void noFileAsksWhichClassItHas() {
        assertThat(JOBS.stream().flatMap(type -> type.getInstanceofChecks().stream()))
                .noneMatch(check -> check.getRawType().isAssignableTo(Model.class));
    }

    @Test
    void commandsNeitherSolveNorCount() {
        noClasses()
                .that()
                .resideInAPackage("shatter.cli..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("shatter.solve..")
                .orShould()
                .dependOnClassesThat()
                .belongToAnyOf(
                        Checker.class,
                        EntryChecker.class,
                        Decider.class,
                        DimensionSearch.class,
                        Coverage.class,
                        Segment.class,
                        Walks.class)
                .check(JOBS);
    }

    @Test
    void onlyRoundsSendsTasks() {
        noClasses()
                .that()
                .doNotBelongToAnyOf(Rounds.class, Cluster.class)
                .should()
                .callMethodWhere(target(nameMatching("map|await")).and(target(owner(assignableTo(Workers.class)))))
                .check(new ClassFileImporter().importUrls(List.of(moduleOf(Rounds.class), moduleOf(Main.class))));
        noClasses()
                .that()
                .doNotBelongToAnyOf(Cluster.class)
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(JavaSparkContext.class, JavaRDD.class)
                .check(JOBS);
    }

    @Test
    void operationsPrintNothing() {
        noClasses()
                .that()
                .resideInAPackage("shatter.operation..")
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(PrintWriter.class, java.io.PrintStream.class)
                .orShould()
                .dependOnClassesThat()
                .resideInAPackage("picocli..")
                .check(JOBS);
    }

    @Test
    void theDocsNameThePublicApi() throws IOException {
        String section =
                Files.readString(Path.of("../docs/architecture.md")).replaceFirst("(?s).*## The public Java API", "");
        assertThat(JOBS.stream()
                        .filter(type -> type.isAnnotatedWith(PublicApi.class))
                        .map(JavaClass::getName))
                .containsExactlyInAnyOrderElementsOf(Pattern.compile("`(shatter\\.sql\\.\\w+)`")
                        .matcher(section)
                        .results()
                        .map(match -> match.group(1))
                        .toList());
    }
}
