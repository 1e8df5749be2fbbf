package shatter;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import shatter.catalog.ClassDefinition;
import shatter.check.CheckedEntry;
import shatter.check.ProofRule;
import shatter.check.plane.CheckedGrowth;
import shatter.check.plane.Levels;
import shatter.check.symmetry.CheckedOrbits;
import shatter.check.symmetry.OrbitClosure;
import shatter.fact.Ceiling;
import shatter.fact.Discharged;
import shatter.fact.Fact;
import shatter.fact.Unsatisfiable;
import shatter.fact.circuit.Stretch;
import shatter.leaves.Range;
import shatter.model.Model;
import shatter.model.ModelForm;
import shatter.search.Recorder;
import shatter.tally.DimensionClaim;
import shatter.tally.GrowthValue;
import shatter.tally.Segment;
import shatter.tally.Tally;
import shatter.theory.Oracle;
import shatter.verify.Conclusion;
import shatter.verify.Counts;
import shatter.verify.Main;

class ArchitectureTest {
    private static final List<String> LAYERS = List.of(
            "number",
            "json",
            "space",
            "model",
            "proof",
            "certificate",
            "check",
            "verify",
            "leaves",
            "bound",
            "theory",
            "fact",
            "tally",
            "solve",
            "construct",
            "catalog",
            "search");
    /** What stands for a checked result, beside the subclasses of {@link Fact}. */
    private static final List<Class<?>> DRAWN_FROM_FACTS = List.of(
            CheckedOrbits.class,
            CheckedGrowth.class,
            Stretch.class,
            Discharged.class,
            CheckedEntry.class,
            Conclusion.class,
            Ceiling.class,
            Segment.class,
            DimensionClaim.class,
            GrowthValue.class);

    private static final JavaClasses CORE = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("/test-") && !location.contains("-tests.jar"))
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
                        "org.hipparchus.distribution..")
                .check(CORE);
    }

    @Test
    void everyPackageIsInALayer() {
        classes()
                .should()
                .resideInAnyPackage(packages(LAYERS))
                .orShould()
                .resideInAPackage("shatter")
                .check(CORE);
    }

    @Test
    void onlyTheCheckerMakesAFact() {
        classes()
                .that()
                .areAssignableTo(Fact.class)
                .should()
                .resideInAPackage("shatter.fact..")
                .check(CORE);
        assertThat(CORE.stream()
                        .filter(type -> DRAWN_FROM_FACTS.stream().anyMatch(type::isEquivalentTo)
                                || (type.isAssignableTo(Fact.class) && !type.isEquivalentTo(Fact.class))))
                .hasSizeGreaterThan(DRAWN_FROM_FACTS.size())
                .allSatisfy(type -> {
                    assertThat(type.getModifiers()).contains(JavaModifier.FINAL);
                    assertThat(type.getConstructors())
                            .noneMatch(made -> made.getModifiers().contains(JavaModifier.PUBLIC));
                });
    }

    @Test
    void onlyARuleMakesAClaim() {
        assertThat(CORE.stream()
                        .filter(type -> type.isEquivalentTo(CheckedEntry.class)
                                || type.isEquivalentTo(CheckedOrbits.class)
                                || type.isEquivalentTo(CheckedGrowth.class))
                        .flatMap(type -> type.getConstructorCallsToSelf().stream())
                        .map(call -> call.getOriginOwner()))
                .isNotEmpty()
                .allMatch(maker -> maker.isAssignableTo(ProofRule.class));
    }

    /** Otherwise core could call the constructors that the kernel keeps to itself. */
    @Test
    void noPackageOfTheKernelHasAPartInCore() {
        for (String layer : LAYERS) {
            boolean inKernel = LAYERS.indexOf(layer) <= LAYERS.indexOf("verify");
            assertThat(Path.of(inKernel ? "../kernel" : "../core", "src/main/java/shatter", layer))
                    .exists();
            assertThat(Path.of(inKernel ? "../core" : "../kernel", "src/main/java/shatter", layer))
                    .doesNotExist();
        }
    }

    @Test
    void nothingHereGivesATallyBareNumbers() {
        noClasses()
                .that()
                .doNotBelongToAnyOf(Tally.class)
                .should()
                .callMethod(Tally.class, "restore", Range.class, Counts.class)
                .orShould()
                .callMethod(Discharged.class, "restore", String.class, int.class, int.class)
                .check(CORE);
        noClasses()
                .that()
                .doNotBelongToAnyOf(OrbitClosure.class, Levels.class)
                .should()
                .callMethod(OrbitClosure.class, "restore", List.class, List.class, BigInteger.class)
                .orShould()
                .callMethod(Levels.class, "restore", int.class, List.class)
                .check(CORE);
    }

    @Test
    void onlyTheTwoOraclesGiveTheirWord() {
        noClasses()
                .that()
                .resideOutsideOfPackages("shatter.solve.sat", "shatter.solve.smt")
                .should()
                .callConstructor(Unsatisfiable.class, Oracle.class)
                .check(CORE);
    }

    @Test
    void onlyTheListOfTheoriesAndThePathsOfAFamilyAskWhichClassTheyHave() {
        assertThat(CORE.stream().flatMap(type -> type.getInstanceofChecks().stream()))
                .filteredOn(check -> check.getRawType().isAssignableTo(Model.class))
                .filteredOn(check -> !check.getOwner().getOwner().equals(check.getRawType()))
                .extracting(check -> check.getOwner().getOwner().getSimpleName())
                .containsOnly("Theory", "WitnessPaths");
    }

    @Test
    void sharedCodeNamesNoClass() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        "shatter.proof..",
                        "shatter.certificate..",
                        "shatter.check",
                        "shatter.verify",
                        "shatter.fact",
                        "shatter.tally..",
                        "shatter.solve",
                        "shatter.search..")
                .and()
                // The rule for families: chains are about nets alone, and a formula's text leaves out some of its
                // slots.
                .haveNameNotMatching(".*[.](Chain|FamilyProof|WitnessPaths)")
                .should()
                .dependOnClassesThat(JavaClass.Predicates.implement(Model.class))
                .check(CORE);
    }

    @Test
    void everyModelHasADefinition() {
        List<JavaClass> models = CORE.stream()
                .filter(JavaClass.Predicates.implement(Model.class))
                .toList();
        assertThat(models).hasSizeGreaterThan(7).allSatisfy(model -> {
            assertThat(model.getDirectDependenciesToSelf())
                    .as("the ClassDefinition of %s", model)
                    .anyMatch(use -> use.getOriginClass().isAssignableTo(ClassDefinition.class));
        });
    }

    @Test
    void theDocsGiveEveryKindAndClass() throws IOException {
        assertThat(Files.readString(Path.of("../docs/certificates.md")))
                .contains(
                        ModelForm.kinds().stream().map(kind -> "`" + kind + "`").toList());
        assertThat(Files.readString(Path.of("../docs/commands.md")))
                .contains(
                        ClassDefinition.names().stream().map(name -> "`" + name).toList());
    }

    @Test
    void onlyTheSpaceKnowsHowManyLabelingsARegionHas() {
        noClasses()
                .that()
                .resideInAPackage("shatter.tally..")
                .or()
                .belongToAnyOf(Recorder.class)
                .or()
                .haveSimpleName("Walk")
                .should()
                .callMethod(BigInteger.class, "shiftLeft", int.class)
                .check(CORE);
    }

    /** {@link Math} may give other bits on another Java, and then a solver gives other counts. */
    @Test
    void curvesComeFromStrictMath() {
        assertThat(CORE.stream().flatMap(type -> type.getMethodCallsFromSelf().stream()))
                .filteredOn(call -> call.getTargetOwner().isEquivalentTo(Math.class))
                .noneMatch(call -> call.getName().matches("exp.*|log.*|pow|a?(sin|cos|tan).*|hypot|cbrt"));
    }

    @Test
    void coreHasNoSparkAndPrintsNothing() {
        noClasses()
                .that()
                .doNotBelongToAnyOf(Main.class)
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
    void theDocsNameThePublicApi() throws IOException {
        String section =
                Files.readString(Path.of("../docs/architecture.md")).replaceFirst("(?s).*## The public Java API", "");
        Set<String> named = Pattern.compile("`(shatter\\.[\\w.]*[A-Z]\\w+)`")
                .matcher(section)
                .results()
                .map(match -> match.group(1))
                .filter(name -> !name.startsWith("shatter.sql."))
                .collect(Collectors.toSet());
        assertThat(CORE.stream()
                        .filter(type -> type.isAnnotatedWith(PublicApi.class))
                        .map(JavaClass::getName))
                .containsExactlyInAnyOrderElementsOf(named);
    }
}
