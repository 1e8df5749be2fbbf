package shatter.input.sheet;

import java.util.List;
import java.util.regex.Pattern;
import shatter.InputException;

/** Formats that can be recognised and not read. Some are text, and would otherwise pass for points. */
public final class ForeignFormats {
    private static final String AS_TABLE = "save the points as CSV, Parquet or .npy";
    private static final String UNPACK = "unpack it, or use gzip";

    /** @param start matches the first bytes, read as Latin-1 */
    private record Format(String start, String name, String advice) {}

    private static final List<Format> FORMATS = List.of(
            new Format("\\x89HDF\\r\\n", "an HDF5 file", AS_TABLE),
            new Format("MATLAB [0-9.]+ MAT-file", "a MATLAB file", AS_TABLE),
            new Format("\\x80[\\x02-\\x05]", "a Python pickle", AS_TABLE),
            new Format("ARROW1\\x00|FEA1.{0,8}\\x00|\\xff{4}.{2}\\x00{2}", "an Arrow or Feather file", AS_TABLE),
            new Format("ORC(?:[\\x00-\\x08\\x11]|.{0,40}\\x00)", "an ORC file", query("orc")),
            new Format("Obj\\x01", "an Avro file", query("avro")),
            new Format("SEQ\\x06", "a Hadoop sequence file", "give its table to --table"),
            new Format("PARE[\\x00-\\x1f&&[^\\t\\r\\n]]", "an encrypted Parquet file", query("parquet")),
            new Format("SQLite format 3\\x00", "an SQLite database", AS_TABLE),
            new Format(".{8}DUCK.{0,4}\\x00", "a DuckDB database", AS_TABLE),
            new Format("\\xd0\\xcf\\x11\\xe0", "an .xls or an encrypted workbook", "save it as .xlsx or CSV"),
            new Format("RD[XA][23]\\n|X\\n\\x00{3}[\\x02\\x03]", "an R data file", AS_TABLE),
            new Format("\\$FL[23]@", "an SPSS file", AS_TABLE),
            new Format("<stata_dta>|[\\x71-\\x73][\\x01\\x02]\\x01\\x00", "a Stata file", AS_TABLE),
            new Format("\\x00{12}\\xc2\\xea\\x81\\x60|HEADER RECORD\\*{7}", "a SAS file", AS_TABLE),
            new Format("CDF[\\x01\\x02\\x05]", "a NetCDF file", AS_TABLE),
            new Format("SIMPLE  = +T", "a FITS file", AS_TABLE),
            new Format(".{4}\\x00{4}\\{\"", "a safetensors file", AS_TABLE),
            new Format("%%MatrixMarket", "a Matrix Market file", AS_TABLE),
            new Format("#.*?\\n# type: (?:sparse|complex)", "a sparse or complex Octave matrix", AS_TABLE),
            new Format("#.*?\\n# ndims: ", "an Octave array, which lists one value a line", "save it with csvwrite"),
            new Format("version https://git-lfs", "a Git LFS pointer", "fetch the file with git lfs pull"),
            new Format("(?:\\xef\\xbb\\xbf)?\\s*(?:\\{\\s*\"|\\[\\s*\\{)", "JSON", query("json")),
            new Format(
                    "(?:\\xef\\xbb\\xbf)?\\s*(?:(?:array|tensor)\\()?\\[\\s*\\[",
                    "a list in brackets, as JSON and Python write them",
                    "save it without the brackets, one point a line"),
            new Format("(?i)(?:\\xef\\xbb\\xbf)?\\s*<(?:\\?xml|!doctype|html|table)", "XML or a web page", AS_TABLE),
            new Format("%PDF-", "a PDF document", AS_TABLE),
            new Format("\\x89PNG|\\xff\\xd8\\xff|GIF8[79]a|II\\*\\x00|MM\\x00\\*", "an image", AS_TABLE),
            new Format("BZh[1-9]1AY", "packed with bzip2", UNPACK),
            new Format("\\xfd7zXZ", "packed with xz", UNPACK),
            new Format("\\x28\\xb5\\x2f\\xfd", "packed with Zstandard", UNPACK),
            new Format("\\x04\\x22\\x4d\\x18", "packed with LZ4", UNPACK),
            new Format("\\x78[\\x01\\x9c\\xda].{0,200}[\\x00\\x02-\\x08]", "packed with zlib", UNPACK),
            new Format("7z\\xbc\\xaf|Rar!\\x1a|.{257}ustar[\\x00 ]", "a 7z, RAR or tar archive", "unpack it"));

    private ForeignFormats() {}

    private static String query(String source) {
        return "--query 'select * from " + source + ".`PATH`' reads it through Spark";
    }

    /** @param head the first bytes, read as Latin-1 */
    public static void refuse(String head) {
        for (Format format : FORMATS) {
            if (Pattern.compile(format.start(), Pattern.DOTALL).matcher(head).lookingAt()) {
                throw new InputException("it is %s; %s", format.name(), format.advice());
            }
        }
    }

    /** For an archive that is neither a workbook nor NumPy's. */
    public static InputException refusal(Archive archive) {
        List<String> names = archive.names();
        if (names.contains("content.xml") || names.contains("xl/workbook.bin")) {
            String format = names.contains("content.xml") ? "an OpenDocument file" : "an .xlsb workbook";
            return new InputException("it is %s; save it as .xlsx or CSV", format);
        }
        boolean isTorch = names.stream().anyMatch(name -> name.endsWith("data.pkl"));
        return new InputException("it is %s", isTorch ? "a PyTorch file; " + AS_TABLE : "a zip archive; unpack it");
    }
}
