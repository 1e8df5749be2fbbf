package shatter;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final List<String> LAYERS = List.of(
            "number", "space", "model", "certificate", "check", "tally", "solve", "construct", "bound", "sweep");
    private static final JavaClasses CORE = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("/test-"))
            .importPackages("shatter");

    private static String[] packages(List<String> layers) {
        return layers.stream().map(layer -> "shatter." + layer + "..").toArray(String[]::new);
    }

    @Test
    void aPackageUsesOnlyThoseBeforeIt() {
        for (int i = 0; i + 1 < LAYERS.size(); i++) {
            noClasses()
                    .that()
                    .resideInAnyPackage(packages(LAYERS.subList(i, i + 1)))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(packages(LAYERS.subList(i + 1, LAYERS.size())))
                    .check(CORE);
        }
    }

    @Test
    void trustedCodeUsesNoSolverLibrary() {
        classes()
                .that()
                .resideInAnyPackage(packages(LAYERS.subList(0, LAYERS.indexOf("solve"))))
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(
                        "shatter..",
                        "java..",
                        "",
                        "org.jspecify..",
                        "com.fasterxml.jackson..",
                        "org.apache.commons.numbers..",
                        "org.hipparchus.special..")
                .check(CORE);
    }

    @Test
    void coreHasNoSparkAndPrintsNothing() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.apache.spark..", "org.apache.hadoop..")
                .orShould()
                .accessField(System.class, "out")
                .orShould()
                .accessField(System.class, "err")
                .check(CORE);
    }

    @Test
    void everyPublicTypeSaysWhetherItIsApi() {
        classes()
                .that()
                .arePublic()
                .and()
                .areTopLevelClasses()
                .and()
                .areNotAnnotations()
                .should()
                .beAnnotatedWith(PublicApi.class)
                .orShould()
                .beAnnotatedWith(Internal.class)
                .check(CORE);
    }

    @Test
    void theDocsNameThePublicApi() throws IOException {
        String section =
                Files.readString(Path.of("../docs/architecture.md")).replaceFirst("(?s).*## The public Java API", "");
        Set<String> named = Pattern.compile("`(shatter\\.[\\w.]*[A-Z]\\w+)`")
                .matcher(section)
                .results()
                .map(match -> match.group(1))
                .collect(Collectors.toSet());
        assertThat(CORE.stream()
                        .filter(type -> type.isAnnotatedWith(PublicApi.class))
                        .map(JavaClass::getName))
                .containsExactlyInAnyOrderElementsOf(named);
    }
}
