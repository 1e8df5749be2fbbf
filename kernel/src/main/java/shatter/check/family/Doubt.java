package shatter.check.family;

import java.io.Serializable;
import java.util.List;

/**
 * Why a family is not proved. It claims nothing, unless the plain checker has rejected a witness of the family.
 *
 * @param suspects labelings that are worth giving to the plain checker
 * @param isFault whether it has rejected the first of them
 */
public record Doubt(String reason, List<String> suspects, boolean isFault) implements Serializable {}
