package shatter.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.apache.parquet.schema.Type;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import shatter.Lists;
import shatter.input.InputFile;
import shatter.input.PointSet;
import shatter.json.JsonObject;
import shatter.spark.BorrowedSpark;
import shatter.store.Folder;
import shatter.store.Results;
import shatter.store.format.Format;
import shatter.store.format.ResultTable;

/**
 * One command inside another program's JVM, on that program's Spark. It is the door of the Python package, and internal to it. The
 * command has a thread of its own, so that the caller can show its progress and stop it.
 */
public final class Embedded {
    /** Notices and the progress line are each flushed as a whole. */
    private static final class Messages extends StringWriter {
        private final Consumer<String> hear;

        Messages(Consumer<String> hear) {
            this.hear = hear;
        }

        @Override
        public void flush() {
            if (!getBuffer().isEmpty()) {
                hear.accept(toString());
                getBuffer().setLength(0);
            }
        }
    }

    private final SparkSession spark;
    private final BorrowedSpark borrowed;
    private final String jobs = "shatter-" + UUID.randomUUID();
    private final Session session;
    private final List<String> notices = new CopyOnWriteArrayList<>();
    private volatile String progress = "";
    private volatile int status = Exit.ENVIRONMENT;
    private volatile @Nullable Callable<Integer> command;
    private @Nullable Thread thread;

    /** @param output the file that gets what the command prints */
    public Embedded(SparkSession spark, String output) throws IOException {
        this.spark = spark;
        Writer line = new Messages(text -> progress = text.replaceAll("\r|\033\\[(K|\\?7[lh])", ""));
        Writer said = new Messages(
                text -> notices.add(text.replaceFirst("^shatter: ", "").strip()));
        session = new Session(new PrintWriter(Writer.nullWriter()), new PrintWriter(line), true)
                .redirected(new PrintWriter(output, UTF_8), new PrintWriter(said));
        borrowed = new BorrowedSpark(spark);
        session.cluster.borrow(borrowed);
    }

    /** As JSON, how each of the command's options is written. */
    public static String options(String command) throws ReflectiveOperationException {
        Map<String, String> forms = new LinkedHashMap<>();
        CommandSpec spec = CommandSpec.forAnnotatedObject(
                CommandName.of(command).orElseThrow().create());
        spec.options().forEach(option -> forms.put(option.longestName(), form(option)));
        return JsonObject.text(forms);
    }

    private static String form(OptionSpec option) {
        if (option.typeInfo().isBoolean()) {
            return option.negatable() ? "negatable" : "flag";
        }
        return List.of(InputFile.class, Path.class).contains(option.auxiliaryTypes()[0]) ? "file" : "value";
    }

    /** The text of a local file, or of one at any Hadoop path. */
    public static String read(String location) throws IOException {
        try (InputStream in = InputFile.of(location).open()) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    /** Has the command read a file under another name, which is the one that its messages and tables give. */
    public void nameFile(String name, String location) {
        session.inputs.put(name, location);
    }

    /** Has the command find these rows as a table. The caller's catalog does not get it. */
    public void nameTable(String name, Dataset<?> rows) {
        borrowed.add(name, rows);
    }

    public void start(List<String> words) {
        List<String> own = List.copyOf(words);
        start(() -> {
            command = Main.parse(session, own);
            return command.call();
        });
    }

    /** Prints a line for each of a results folder's small tables, with its name, columns and rows, all as of one moment. */
    public void startReading(String folder) {
        start(() -> {
            Results stored = Results.read(new Folder(folder));
            stored.damage().forEach(what -> session.notice("damage: " + what));
            print(Format.SUMMARY, stored.summary());
            print(Format.SUCCESS, stored.success());
            print(Format.DIMENSIONS, stored.rows(Format.DIMENSIONS));
            print(Format.CAPACITY, stored.rows(Format.CAPACITY));
            print(Format.MARGINS, stored.rows(Format.MARGINS));
            print(Format.RECORDS, stored.rows(Format.RECORDS));
            return Exit.unless(!stored.damage().isEmpty());
        });
    }

    private <R extends Record> void print(ResultTable<R> table, List<R> rows) {
        session.out.println(JsonObject.of("table", table.toString())
                .put("columns", Lists.map(table.schema().getFields(), Type::getName))
                .put("rows", Lists.map(rows, table::json)));
    }

    private void start(Callable<Integer> work) {
        Runnable guarded = () -> {
            try (PrintWriter unused = session.out) {
                spark.sparkContext().setJobGroup(jobs, "Shatter", true);
                status = Main.guarded(session, work);
            }
        };
        thread = new Thread(guarded, jobs);
        thread.setDaemon(true);
        thread.start();
    }

    /** Whether the command has ended, now or within this time. */
    public boolean endsWithin(int millis) throws InterruptedException {
        requireNonNull(thread).join(millis);
        return !thread.isAlive();
    }

    /** Asks the command to save its work and end. It cancels the Spark jobs of this command that are running, and no others. */
    public void interrupt() {
        session.interruption.request();
        spark.sparkContext().cancelJobGroup(jobs);
        // These two compute on the thread itself. In any other, an interrupt could break off the work on a folder.
        if (command instanceof ExplainCommand || (command instanceof VerifyCommand verify && verify.file != null)) {
            requireNonNull(thread).interrupt();
        }
    }

    /** Whether the command has opened a results folder, and so has work to save. */
    public boolean isSaving() {
        return session.interruption.isArmed();
    }

    public String progress() {
        return progress;
    }

    /** As the command line's exit status. */
    public int status() {
        return status;
    }

    /** As JSON. If the command failed, the last says why. */
    public String notices() {
        return JsonObject.text(notices);
    }

    /** As JSON, the line, id and group of each point that was read. Made points have none. */
    public String origins() {
        List<PointSet.Origin> origins = session.points().map(PointSet::origins).orElse(List.of());
        return JsonObject.text(Lists.map(
                origins,
                each -> JsonObject.of("line", each.line()).put("id", each.id()).put("group", each.group())));
    }

    /** For a command that was {@code explain}. */
    public ExplanationPrinter explained() {
        return requireNonNull(((ExplainCommand) requireNonNull(command)).answer);
    }
}
