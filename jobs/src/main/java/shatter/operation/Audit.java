package shatter.operation;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import shatter.Text;
import shatter.certificate.Certificate;
import shatter.fact.Evidence;
import shatter.model.Problem;
import shatter.search.Rounds;
import shatter.spark.EntryAudit;
import shatter.store.Folder;
import shatter.store.Inspection;
import shatter.store.InstanceResult;
import shatter.store.Results;
import shatter.store.StaleSnapshotException;
import shatter.store.format.Format;
import shatter.store.row.DimensionRow;
import shatter.tally.Recount;
import shatter.verify.Verdict;

/**
 * What the audit of a results folder found.
 *
 * @param damage all that is wrong, in words
 * @param provedDimensions how many exact dimensions had a proof that the checker accepted again
 * @param caveats what could not be checked again, in words
 */
public record Audit(
        List<EntryAudit.Audited> instances, List<String> damage, long provedDimensions, List<String> caveats) {
    public static Audit run(Rounds rounds, Folder folder) {
        return StaleSnapshotException.retrying(() -> {
            Results results = Results.readAll(folder);
            Inspection inspection = new Inspection(results);
            List<EntryAudit.Audited> instances = new EntryAudit(rounds, results, inspection).run();
            List<String> damage = new ArrayList<>(inspection.damage());
            instances.forEach(audited -> {
                audited.fault().ifPresent(damage::add);
                String header = inspection.headers().get(audited.instance().id());
                if (audited.instance().instance().byOrbits() && header != null) {
                    OrbitAudit.fault(rounds, results, audited, Certificate.readHeader(header))
                            .ifPresent(damage::add);
                }
                audited.instance().contradiction().ifPresent(damage::add);
            });
            damage.addAll(RecordAudit.faults(results, inspection));
            List<DimensionRow> exact = exactDimensions(rounds, results, inspection, damage);
            long checked = exact.stream()
                    .filter(row -> row.evidence() == Evidence.CHECKED)
                    .count();
            long unkept = exact.stream()
                    .filter(row -> row.enumeration() != null && !row.keepsAllTrees())
                    .count();
            List<CapacityCurve> curves = CapacityCurve.among(results.rows(Format.CAPACITY));
            for (CapacityCurve curve : curves) {
                if (!curve.isWhole()) {
                    damage.add("the capacity curve of " + curve.title() + " has lost or gained rows");
                }
            }
            Audit audit = new Audit(instances, damage, checked - unkept, new ArrayList<>());
            audit.missed(Recount::notKept, "their certificates were not kept; --keep all keeps them");
            audit.missed(Recount::onSolversWord, "they rest on a solver's word");
            audit.missed(exact.size() - checked, "exact dimension", " in full, having the evidence solver");
            audit.missed(
                    unkept,
                    "exact dimension",
                    " in full, because not all trees of the order types were kept; --keep all keeps them");
            audit.missed(
                    curves.size(),
                    "capacity curve",
                    ", since trials keep no certificates; capacity --force runs them again");
            int margins = results.rows(Format.MARGINS).size();
            if (margins > 0) {
                audit.caveats.add(
                        Text.count(margins, "row")
                                + " of margins could not be rechecked, since the folder keeps no proofs of them; margin --certificate writes those");
            }
            if (inspection.isUnsettled()) {
                audit.caveats.add(
                        "a run is writing here, or died, so files that it has not committed were passed over");
            }
            return audit;
        });
    }

    private void missed(long count, String noun, String why) {
        if (count > 0) {
            caveats.add(Text.count(count, noun) + " could not be rechecked" + why);
        }
    }

    private void missed(Function<Recount, BigInteger> labelings, String why) {
        BigInteger total = instances.stream()
                .map(EntryAudit.Audited::recount)
                .map(labelings)
                .reduce(BigInteger.ZERO, BigInteger::add);
        if (total.signum() > 0) {
            caveats.add(Text.number(total) + " labelings could not be rechecked, because " + why);
        }
    }

    /**
     * The exact dimensions that hold. A row is passed over if its instance is gone or damaged, which is reported as such, or
     * has since been run again and left open.
     */
    private static List<DimensionRow> exactDimensions(
            Rounds rounds, Results results, Inspection inspection, List<String> damage) {
        List<DimensionRow> sound = new ArrayList<>();
        for (DimensionRow row : results.rows(Format.DIMENSIONS)) {
            InstanceResult set = results.instance(row.instance()).orElse(null);
            String header = set == null ? null : inspection.headers().get(set.id());
            if (row.instance() == null) {
                DimensionAudit.fault(row, null).ifPresentOrElse(damage::add, () -> sound.add(row));
            } else if (set != null && header != null) {
                Problem problem = Certificate.readHeader(header);
                if (row.enumeration() != null) {
                    Optional<String> fault = new StoredLevels(results, row, set, problem).fault(rounds);
                    fault.ifPresent(damage::add);
                    if (fault.isEmpty() && set.verdict() == Verdict.SHATTERED) {
                        sound.add(row);
                    }
                } else if (set.verdict() != Verdict.UNFINISHED && set.verdict() != Verdict.INCONCLUSIVE) {
                    DimensionAudit.fault(row, new DimensionAudit.Counted(problem, set.tally()))
                            .ifPresentOrElse(damage::add, () -> sound.add(row));
                }
            }
        }
        return sound.stream().filter(DimensionRow::exact).toList();
    }
}
