package shatter.operation;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import shatter.Lists;
import shatter.fact.separation.Design;
import shatter.fact.separation.Digest;
import shatter.fact.separation.Observation;
import shatter.fact.separation.SeparationRule;
import shatter.search.separation.CheckingPass;
import shatter.search.separation.SeparationAnswer;
import shatter.search.separation.SeparationCertificate;
import shatter.search.separation.Table;
import shatter.store.SeparationFolder;
import shatter.store.SeparationFolder.Listed;

/** Lists the separated rows of some part of a table: all as Parquet, and the first few as they are. */
final class SeparatedRows implements Serializable {
    private static final long serialVersionUID = 1;
    private static final int FIRST = 10;

    /** A part's file is rarely larger. */
    private static final long PART_BYTES = 8 << 20;

    /** Ids that are whole numbers come in their order. */
    private static final Comparator<Listed> ORDER = Comparator.<Listed>comparingInt(
                    row -> Objects.toString(row.id()).length())
            .thenComparing(row -> Objects.toString(row.id(), row.cells()));

    private final List<Listed> first = new ArrayList<>();
    private Digest digest = Digest.EMPTY;
    private byte[] file = new byte[0];

    /**
     * It takes another pass, unless the rows are few and came with the check.
     *
     * @param files hears of each file of their table
     * @return the first of them
     */
    static List<Listed> list(Table table, SeparationAnswer answer, Consumer<byte[]> files) {
        SeparationAnswer.Proved proved = answer.proved().orElseThrow();
        SeparationRule rule = proved.rule();
        List<Observation> few = proved.separatedRows().orElse(null);
        if (few != null) {
            SeparatedRows all = of(sink -> few.forEach(sink::add), rule);
            files.accept(all.file);
            return all.first;
        }
        SeparatedRows whole = new SeparatedRows();
        table.pass(part -> of(part, rule), PART_BYTES, part -> {
            whole.digest = whole.digest.plus(part.digest);
            part.first.forEach(whole::offer);
            if (!part.first.isEmpty()) {
                files.accept(part.file);
            }
        });
        CheckingPass.requireSame(answer.survey().digest(), whole.digest);
        return whole.first;
    }

    private static SeparatedRows of(Consumer<Table.Sink> part, SeparationRule rule) {
        List<Boolean> areFactors = Lists.map(rule.design().variables(), Design.Variable::isFactor);
        SeparatedRows found = new SeparatedRows();
        found.file = SeparationFolder.part(file -> {
            SeparationRule.Tally tally = CheckingPass.check(part, rule, (row, standing) -> {
                if (standing == SeparationRule.Standing.CLEAR) {
                    Listed listed = listed(row.observation(), areFactors);
                    file.accept(listed);
                    found.offer(listed);
                }
            });
            found.digest = tally.digest();
        });
        return found;
    }

    private static Listed listed(Observation row, List<Boolean> areFactors) {
        Observation.Origin origin = row.origin();
        boolean nameless = origin.id() == null && origin.number() == 0;
        return new Listed(
                origin.id(),
                origin.file().isEmpty() ? null : origin.file(),
                origin.number() == 0 ? null : origin.number(),
                row.label() ? 1 : 0,
                nameless ? String.join(", ", SeparationCertificate.cells(areFactors, row)) : null);
    }

    /** The rows of files come in their order, and those of a table in none. */
    private void offer(Listed row) {
        int place = first.size();
        while (row.line() == null && place > 0 && ORDER.compare(row, first.get(place - 1)) < 0) {
            place--;
        }
        first.add(place, row);
        first.subList(Math.min(FIRST, first.size()), first.size()).clear();
    }
}
