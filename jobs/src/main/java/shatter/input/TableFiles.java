package shatter.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.mozilla.universalchardet.UniversalDetector;
import shatter.InputException;
import shatter.Lists;
import shatter.input.sheet.Archive;
import shatter.input.sheet.Arff;
import shatter.input.sheet.Column;
import shatter.input.sheet.DelimitedText;
import shatter.input.sheet.ForeignFormats;
import shatter.input.sheet.Hints;
import shatter.input.sheet.LibSvm;
import shatter.input.sheet.Numpy;
import shatter.input.sheet.ParquetSheet;
import shatter.input.sheet.Run;
import shatter.input.sheet.Sheet;
import shatter.input.sheet.SourceFile;
import shatter.input.sheet.TextPart;
import shatter.search.Rounds;

/**
 * Opens a file or a folder as a table. Large Parquet and delimited text are read in pieces, by tasks. Anything else is read here, as for
 * points.
 */
public record TableFiles(InputFile source, DataFolder folder, Hints hints, Rounds rounds, Sizes sizes) {
    /** @param small the bytes up to which a source is read here; it is also as much text as is looked at for the first rows */
    record Sizes(int small, int headRows, long leastTask, long mostTask) {
        static final Sizes DEFAULT = new Sizes(4_000_000, LabeledTable.HEAD_ROWS, 8 << 20, 128 << 20);
    }

    /** The first rows of a large source, and all its rows. */
    private record Cut(Sheet head, Map<String, Column.Type> declared, List<Run.Piece> pieces) {}

    /** For a source that is read here. */
    private static final int MAX_CELLS = 50_000_000;

    private static final int MAX_ROWS = 5_000_000;

    /**
     * @param labels the values that mean label 1, as in {@link LabeledTable.Request}
     * @param rounds is asked only for a source that is read by tasks, which must see its files
     */
    public static LabeledTable open(
            InputFile source, PointOptions options, @Nullable String labels, Rounds rounds, Consumer<String> progress) {
        var request = new LabeledTable.Request(Provenance.Kind.FILE, source.name(), source.toString(), options, labels);
        return open(source, request, rounds, progress, Sizes.DEFAULT);
    }

    static LabeledTable open(
            InputFile source, LabeledTable.Request request, Rounds rounds, Consumer<String> progress, Sizes sizes) {
        if (PointSet.isGenerated(source)) {
            throw new InputException("%s is no file, so it has no column of labels", source);
        }
        Hints hints = request.options().hints();
        Optional<LabeledTable> large = source.isRepeatable()
                ? new TableFiles(source, new DataFolder(source), hints, rounds, sizes).inPieces(request, progress)
                : Optional.empty();
        // Its rows are converted while the file is open, and kept.
        return large.orElseGet(() -> new PointFiles(request.options(), progress).read(source, false, rows -> {
            Sheet.requireSize(rows.size(), MAX_ROWS, 0, 0, MAX_CELLS);
            Sheet sheet = rows.first(rows.size(), MAX_CELLS);
            return LabeledTable.atHand(sheet, true, request, sheet::read);
        }));
    }

    /** Empty if the source is small, or of another format. */
    private Optional<LabeledTable> inPieces(LabeledTable.Request request, Consumer<String> progress) {
        String start = folder.input(folder.files().get(0)).start();
        if (hints.sheet() != null || Numpy.holds(start) || Archive.holds(start)) {
            return Optional.empty();
        }
        return request.titled(() -> (ParquetSheet.holds(start) ? parquet() : text(start)).map(cut -> {
            progress.accept(PointFiles.announcement(source, folder.bytes()));
            List<String> added = folder.partitionNames(cut.head);
            List<Run> tasks = Lists.map(dealt(cut.pieces), pieces -> DataFolder.completed(pieces, added));
            var parts = new LabeledTable.Parts(
                    tasks.size(),
                    (pass, from, to, status) ->
                            rounds.map(pass, tasks.subList(from, to), LabeledTable.Pass::over, status));
            return new LabeledTable(folder.completed(cut.head, cut.declared), false, request, reading -> parts);
        }));
    }

    private long taskBytes() {
        return Math.max(sizes.leastTask, Math.min(sizes.mostTask, folder.bytes() / (2L * rounds.slots())));
    }

    /** To tasks of about equal size. */
    private List<List<Run>> dealt(List<Run.Piece> pieces) {
        List<List<Run>> tasks = new ArrayList<>();
        long bytes = taskBytes();
        long room = 0;
        for (Run.Piece piece : pieces) {
            if (piece.bytes() > room || tasks.isEmpty()) {
                tasks.add(new ArrayList<>());
                room = bytes;
            }
            tasks.get(tasks.size() - 1).add(piece.rows());
            room -= piece.bytes();
        }
        return tasks;
    }

    private Optional<Cut> parquet() {
        ParquetSheet rows = new ParquetSheet(folder.files());
        return folder.bytes() <= sizes.small && rows.count() <= Sheet.MAX_ROWS
                ? Optional.empty()
                : Optional.of(
                        new Cut(rows.first(sizes.headRows, MAX_CELLS), rows.declared(), rows.pieces(taskBytes())));
    }

    private Optional<Cut> text(String start) {
        ForeignFormats.refuse(start);
        List<SourceFile> files = folder.files();
        List<TextPart> heads = new ArrayList<>();
        int room = sizes.small + 1;
        Charset encoding = hints.encoding();
        for (int k = 0; k < files.size() && room > 0; k++) {
            InputFile file = folder.input(files.get(k));
            byte[] bytes = file.head(room);
            room -= bytes.length;
            encoding = encoding == null ? detected(bytes) : encoding;
            heads.add(new TextPart(files.get(k).name(), file.decode(bytes, encoding == null ? UTF_8 : encoding)));
        }
        long lines =
                heads.stream().mapToLong(head -> head.text().lines().count()).sum();
        if ((room > 0 && lines <= Sheet.MAX_ROWS)
                || heads.stream().anyMatch(head -> Arff.holds(head.text()) || LibSvm.holds(head.text()))) {
            return Optional.empty();
        }
        DelimitedText.Head head = DelimitedText.read(heads, hints, sizes.headRows);
        Charset charset = encoding == null ? UTF_8 : encoding;
        long task = taskBytes();
        List<Run.Piece> pieces = new ArrayList<>();
        for (SourceFile file : files) {
            List<TextPiece> own = file.length() >= 2 * task && canBeCut(folder.input(file), charset)
                    ? TextPiece.cut(file, task, !Boolean.FALSE.equals(hints.quotes()), rounds)
                    : List.of(TextPiece.whole(file));
            boolean isLast = file.equals(files.get(files.size() - 1));
            own.forEach(piece -> pieces.add(
                    new Run.Piece(file.length() / own.size(), piece.rows(head.rest(), charset.name(), isLast))));
        }
        return Optional.of(new Cut(head.sheet(), Map.of(), pieces));
    }

    /** Null for plain ASCII, which says nothing of the bytes to come. */
    private @Nullable Charset detected(byte[] bytes) {
        try {
            String name = UniversalDetector.detectCharset(new ByteArrayInputStream(bytes));
            boolean isAscii = IntStream.range(0, bytes.length).allMatch(k -> bytes[k] >= 0);
            return isAscii ? null : Charset.forName(name == null ? "windows-1252" : name);
        } catch (IOException | IllegalArgumentException e) {
            throw source.unreadable(e);
        }
    }

    /** Whether a byte that looks like the end of a line is one. */
    private static boolean canBeCut(InputFile file, Charset charset) {
        return charset.canEncode()
                && Arrays.equals("\n\"".getBytes(charset), "\n\"".getBytes(UTF_8))
                && !file.isGzipped();
    }
}
