package shatter.input;

import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.commons.compress.utils.SeekableInMemoryByteChannel;
import shatter.InputException;
import shatter.Lists;
import shatter.input.sheet.Archive;
import shatter.input.sheet.Arff;
import shatter.input.sheet.Bytes;
import shatter.input.sheet.DelimitedText;
import shatter.input.sheet.ForeignFormats;
import shatter.input.sheet.LibSvm;
import shatter.input.sheet.Numpy;
import shatter.input.sheet.ParquetSheet;
import shatter.input.sheet.Rows;
import shatter.input.sheet.Sheet;
import shatter.input.sheet.SourceFile;
import shatter.input.sheet.TextPart;
import shatter.input.sheet.WordVectors;
import shatter.input.sheet.Workbook;

/** Hands a file or folder to the reader of its format. The content tells the format, never the name. */
record PointFiles(PointOptions options, Consumer<String> progress) {
    /** From this size on, reading takes long enough to be announced. */
    private static final long SLOW_BYTES = 4 << 20;

    /**
     * Hands over the source's rows, which can be read until that returns.
     *
     * @param stacks whether a NumPy array of three axes is read as groups of rows
     */
    <T> T read(InputFile source, boolean stacks, Function<Rows, T> use) {
        boolean isFolder = source.isFolder();
        String start = source.isRepeatable() && !isFolder ? source.start() : "";
        if (isFolder || ParquetSheet.holds(start)) {
            DataFolder folder = new DataFolder(source);
            announce(source, folder.bytes());
            return source.within("", () -> use.apply(folder(folder)));
        }
        // A NumPy file or an archive stays where it is if that can be done, and all else is loaded.
        boolean stays = Numpy.holds(start) || (Archive.holds(start) && !source.isGzipped());
        byte[] loaded = stays ? new byte[0] : source.bytes();
        String head = stays ? start : InputFile.start(loaded);
        Bytes file = stays ? new Bytes(source.length(), source::open, OptionalLong.empty()) : Bytes.of(loaded);
        announce(source, file.length());
        Numpy.Wishes wishes = new Numpy.Wishes(options.columns(), options.exclude(), stacks, options.group() != null);
        if (Archive.holds(head)) {
            try (SeekableByteChannel zip = stays ? channel(source) : new SeekableInMemoryByteChannel(loaded)) {
                return source.within("", () -> {
                    try (Archive archive = new Archive(zip)) {
                        return use.apply(archive(archive, wishes));
                    }
                });
            } catch (IOException e) {
                throw source.unreadable(e);
            }
        }
        if (Numpy.holds(head)) {
            return source.within("", () -> use.apply(noWorkbook(() -> Numpy.read(file, wishes))));
        }
        List<TextPart> text = List.of(new TextPart("", text(source, loaded)));
        return source.within("", () -> use.apply(noWorkbook(() -> text(text))));
    }

    private static SeekableByteChannel channel(InputFile source) throws IOException {
        return source.isLocal()
                ? FileChannel.open(new File(source.location()).toPath())
                : new HadoopChannel(new SourceFile("", source.status()));
    }

    private void announce(InputFile source, long bytes) {
        if (bytes >= SLOW_BYTES) {
            progress.accept(announcement(source, bytes));
        }
    }

    static String announcement(InputFile source, long bytes) {
        return "reading " + source + ", " + Math.round(bytes / 1e6) + " MB";
    }

    private String text(InputFile file, byte[] bytes) {
        String head = InputFile.start(bytes);
        file.within("", () -> {
            if (ParquetSheet.holds(head)) {
                throw new InputException("Parquet cannot be read from a pipe; save it as a file");
            }
            if (Numpy.holds(head) || Archive.holds(head)) {
                throw new InputException("a folder's parts must be Parquet or text; give this file itself");
            }
            ForeignFormats.refuse(head);
            return head;
        });
        return file.decode(bytes, options.hints().encoding());
    }

    private Rows archive(Archive archive, Numpy.Wishes wishes) {
        if (Workbook.holds(archive)) {
            return Workbook.read(archive, options.hints());
        }
        if (Numpy.holds(archive)) {
            return noWorkbook(() -> Numpy.read(archive, wishes));
        }
        throw ForeignFormats.refusal(archive);
    }

    Sheet text(List<TextPart> parts) {
        if (parts.stream().anyMatch(part -> Arff.holds(part.text()))) {
            if (parts.size() > 1) {
                throw new InputException("it holds ARFF files, which are read one at a time; give the file itself");
            }
            return Arff.read(parts.get(0).text());
        }
        if (parts.stream().anyMatch(part -> LibSvm.holds(part.text()))) {
            return LibSvm.read(parts);
        }
        Optional<Sheet> vectors =
                parts.size() == 1 ? WordVectors.read(parts.get(0).text(), options.hints()) : Optional.empty();
        return vectors.orElseGet(() ->
                DelimitedText.read(parts, options.hints(), Integer.MAX_VALUE).sheet());
    }

    private Rows noWorkbook(Supplier<Rows> rows) {
        if (options.hints().sheet() != null) {
            throw new InputException("--sheet needs an .xlsx workbook");
        }
        return rows.get();
    }

    private Rows folder(DataFolder folder) {
        List<SourceFile> others = Lists.filter(
                folder.files(),
                file -> !file.name().endsWith(".parquet")
                        && !ParquetSheet.holds(folder.input(file).start()));
        if (others.isEmpty()) {
            return noWorkbook(folder::parquet);
        }
        if (others.size() < folder.files().size()) {
            throw new InputException(
                    "it holds Parquet files and also %s, which is none; move one kind out", others.get(0));
        }
        List<TextPart> parts = new ArrayList<>();
        long total = 0;
        for (SourceFile file : others) {
            byte[] bytes = folder.input(file).bytes();
            total += bytes.length;
            if (total > InputFile.MAX_BYTES) {
                throw new InputException(
                        "its files hold more than %d MB, which is the limit", InputFile.MAX_BYTES >> 20);
            }
            parts.add(new TextPart(file.name(), text(folder.input(file), bytes)));
        }
        return noWorkbook(() -> folder.completed(text(parts), Map.of()));
    }
}
