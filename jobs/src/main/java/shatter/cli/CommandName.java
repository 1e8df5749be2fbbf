package shatter.cli;

import java.io.File;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import shatter.launch.Workload;

/** The commands. Each is held as a class, so that the launcher can read the list without linking any of them. */
enum CommandName {
    RUN(RunCommand.class),
    PROVE(ProveCommand.class),
    COUNT(CountCommand.class),
    VCDIM(VcdimCommand.class),
    CAPACITY(CapacityCommand.class),
    MARGIN(MarginCommand.class),
    SEARCH(SearchCommand.class),
    ATLAS(AtlasCommand.class),
    SEPARATION(SeparationCommand.class),
    IMPORT(ImportCommand.class),
    SQL(SqlCommand.class),
    EXPORT(ExportCommand.class),
    VERIFY(VerifyCommand.class),
    REPORT(ReportCommand.class),
    EXPLAIN(ExplainCommand.class),
    BOUNDS(BoundsCommand.class),
    LIST(ListCommand.class);

    private static final long SMALL_FILE_BYTES = 400_000;

    private final Class<? extends Subcommand> type;

    CommandName(Class<? extends Subcommand> type) {
        this.type = type;
    }

    static Optional<CommandName> of(String word) {
        return Stream.of(values()).filter(name -> name.toString().equals(word)).findFirst();
    }

    Subcommand create() throws ReflectiveOperationException {
        return type.getDeclaredConstructor().newInstance();
    }

    /** How to start a command line. It errs towards Spark, under which any command is right and only starts more slowly. */
    static Workload workload(List<String> words) {
        CommandName command = words.isEmpty() ? null : of(words.get(0)).orElse(null);
        if (command == null || words.contains("-h") || words.contains("--help")) {
            return Workload.BRIEF;
        }
        List<String> rest = words.subList(1, words.size());
        String text = String.join(" ", rest).toLowerCase(Locale.ROOT);
        if (command == SQL ? text.contains("shatter_") : rest.stream().anyMatch(CommandName::needsSite)) {
            return Workload.JOB;
        }
        return switch (command) {
            case SQL ->
                text.contains("certificates") || text.contains("chunks") ? Workload.LARGE_QUERY : Workload.SMALL_QUERY;
            case EXPLAIN ->
                rest.contains("halfspace") && rest.stream().anyMatch(CommandName::isSmallFile)
                        ? Workload.BRIEF
                        : Workload.COMPUTING;
            // A file of points may be large.
            case BOUNDS, LIST -> text.contains("--points") ? Workload.COMPUTING : Workload.BRIEF;
            case VERIFY -> rest.stream().anyMatch(CommandName::isFile) ? Workload.COMPUTING : Workload.JOB;
            default -> rest.contains("--dry-run") ? Workload.COMPUTING : Workload.JOB;
        };
    }

    /** Whether the word asks for a table, or for a file that only Hadoop's settings can reach. */
    private static boolean needsSite(String word) {
        String option = word.split("=", 2)[0];
        return option.equals("--table") || option.equals("--query") || word.contains(":/");
    }

    private static boolean isFile(String word) {
        return word.equals("-") || (new File(word).exists() && !new File(word).isDirectory());
    }

    /** One linear program on so few numbers takes about a second. */
    private static boolean isSmallFile(String word) {
        File file = new File(word.replaceFirst("^--points=", ""));
        return file.isFile() && file.length() < SMALL_FILE_BYTES;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
