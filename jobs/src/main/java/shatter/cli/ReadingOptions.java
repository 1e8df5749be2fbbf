package shatter.cli;

import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import shatter.InputException;
import shatter.Lists;
import shatter.Text;
import shatter.input.PointOptions;
import shatter.input.sheet.Hints;

/** Which columns and rows of a source are read, and the answers to what a reader may ask. */
final class ReadingOptions {
    enum Rows {
        READ,
        SKIP
    }

    @Option(
            names = "--columns",
            split = ",",
            paramLabel = "COLUMN",
            description =
                    "The coordinates, by name or by number from 1. all stands for every column of numbers, but for ids and labels.")
    List<String> columns = new ArrayList<>();

    @Option(names = "--exclude", split = ",", paramLabel = "COLUMN", description = "Columns that are no coordinates.")
    List<String> exclude = new ArrayList<>();

    @Option(
            names = "--factors",
            split = ",",
            paramLabel = "COLUMN",
            description = "Columns to add as factors, with a coordinate for each level.")
    List<String> factors = new ArrayList<>();

    @Option(names = "--id", paramLabel = "COLUMN", description = "A column that names the points.")
    @Nullable
    String id;

    @Option(names = "--skip-incomplete", description = "Drop rows with a missing value.")
    boolean skipIncomplete;

    @Option(
            names = "--shortest",
            negatable = true,
            description = "Whether 0.10000000000000001 is the double 0.1, written out.")
    @Nullable
    Boolean shortest;

    @Option(
            names = "--exact",
            description = "Take floating-point numbers at their word, so that rounding noise counts as dimensions.")
    boolean exact;

    @Option(
            names = "--merge-levels",
            negatable = true,
            description = "Whether groups or levels such as cat and Cat are one.")
    @Nullable
    Boolean mergeLevels;

    @Option(
            names = "--sheet",
            paramLabel = "NAME",
            description = "The sheet of a workbook, by name or by number from 1.")
    @Nullable
    String sheet;

    @Option(
            names = "--hidden-rows",
            paramLabel = "read|skip",
            description = "Whether a workbook's hidden rows are points.")
    @Nullable
    Rows hiddenRows;

    @Option(
            names = "--encoding",
            paramLabel = "NAME",
            description = "The encoding of a text file, such as UTF-8 or windows-1252.")
    @Nullable
    String encoding;

    @Option(
            names = "--delimiter",
            paramLabel = "CHAR",
            description = "What separates cells: a character, tab or space.")
    @Nullable
    String delimiter;

    @Option(names = "--decimal", paramLabel = ".|,", description = "The decimal mark.")
    @Nullable
    String decimal;

    @Option(names = "--header", negatable = true, description = "Whether the first row names the columns.")
    @Nullable
    Boolean header;

    @Option(names = "--comments", negatable = true, description = "Whether a line that starts with # is a comment.")
    @Nullable
    Boolean comments;

    @Option(names = "--quotes", negatable = true, description = "Whether double quotes enclose cells.")
    @Nullable
    Boolean quotes;

    @Option(
            names = "--totals-row",
            negatable = true,
            description = "Whether a row named like Total sums up others, and is left out.")
    @Nullable
    Boolean totalsRow;

    PointOptions options(@Nullable String labels, GroupOption group) {
        Character mark = character("--decimal", decimal);
        if (mark != null && mark != '.' && mark != ',') {
            throw new InputException("--decimal must be . or ,");
        }
        return new PointOptions(
                Lists.map(columns, String::strip),
                Lists.map(exclude, String::strip),
                Lists.map(factors, String::strip),
                id,
                labels,
                group.column,
                skipIncomplete,
                shortest,
                mergeLevels,
                exact,
                new Hints(
                        character("--delimiter", delimiter),
                        mark,
                        header,
                        sheet,
                        hiddenRows == null ? null : hiddenRows == Rows.READ,
                        totalsRow,
                        comments,
                        quotes,
                        charset()));
    }

    private @Nullable Charset charset() {
        try {
            return encoding == null ? null : Charset.forName(encoding);
        } catch (IllegalArgumentException e) {
            throw new InputException(
                    "--encoding takes a name such as UTF-8, UTF-16LE or windows-1252, not %s",
                    Text.quote(String.valueOf(encoding)));
        }
    }

    private static @Nullable Character character(String option, @Nullable String text) {
        if (text == null) {
            return null;
        }
        String single = Map.of("tab", "\t", "\\t", "\t", "space", " ", "comma", ",", "semicolon", ";", "point", ".")
                .getOrDefault(text, text);
        if (single.length() != 1) {
            throw new InputException("%s takes one character, not %s", option, Text.quote(text));
        }
        return single.charAt(0);
    }
}
