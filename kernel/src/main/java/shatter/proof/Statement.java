package shatter.proof;

import shatter.json.JsonObject;
import shatter.model.Problem;

/** A proposal that a certificate can hold. The others are short forms that only pass between a solver and the checker.
 * One of a kind that has no rule proves nothing. */
public interface Statement extends Proposal {
    /** Adds it to an entry that has its labelings. */
    JsonObject addTo(JsonObject entry, Problem problem);
}
