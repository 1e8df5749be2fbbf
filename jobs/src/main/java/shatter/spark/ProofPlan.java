package shatter.spark;

import java.util.List;
import shatter.InputException;
import shatter.Text;
import shatter.construct.Arguments;
import shatter.construct.Construction;
import shatter.construct.ConstructionFailure;
import shatter.construct.ProofWriter;
import shatter.construct.Recipe;
import shatter.verify.CertificateFile;

/** A construction that is to be proved, and is within the limits of that. Making one starts no Spark and writes nothing. */
public record ProofPlan(Construction construction, Recipe recipe, ProofWriter writer, Registration registration) {
    public static ProofPlan of(Construction construction, Arguments given, Request request) {
        Arguments arguments = ConstructionFailure.guard(construction, () -> construction.complete(given));
        Recipe recipe = ConstructionFailure.guard(construction, () -> construction.build(arguments));
        ProofWriter writer = ConstructionFailure.guard(construction, () -> new ProofWriter(recipe));
        Registration registration = Registration.of(construction, arguments, recipe.problem(), request);
        return new ProofPlan(construction, recipe, writer, registration.asProof());
    }

    public String id() {
        return registration.id();
    }

    public String title() {
        return Text.title(registration.name(), registration.params());
    }

    public long rows() {
        return writer.rows();
    }

    /** Lists the rows of the blocks, which runs the construction's own code. */
    public List<String> entries() {
        List<String> entries = ConstructionFailure.guard(construction, writer::lines);
        if (entries.stream().anyMatch(entry -> entry.length() > CertificateFile.MAX_LINE)) {
            throw new InputException(
                    "the proof of %s has an entry of more than %d MB, which is the limit",
                    title(), CertificateFile.MAX_LINE >> 20);
        }
        return entries;
    }
}
