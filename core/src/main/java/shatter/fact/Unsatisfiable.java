package shatter.fact;

import shatter.json.JsonObject;
import shatter.model.Problem;
import shatter.proof.Statement;
import shatter.theory.Oracle;

/** A solver's word that no witness exists. The checker cannot confirm it, so a certificate claims nothing for it. */
public record Unsatisfiable(Oracle solver) implements Statement {
    @Override
    public JsonObject addTo(JsonObject entry, Problem problem) {
        return entry.put("undecided", "impossible on the word of " + solver + ", which was not checked");
    }
}
