package shatter.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;
import shatter.InputException;
import shatter.Lists;
import shatter.Text;
import shatter.input.InputFile;
import shatter.launch.ClassArchive;
import shatter.launch.Installation;
import shatter.launch.LaunchFailure;
import shatter.launch.SubmitLine;
import shatter.spark.Cluster;
import shatter.spark.Code;
import shatter.spark.Interruption;
import shatter.spark.Watchdog;
import shatter.store.HandoffFolder;
import shatter.store.StoreException;
import shatter.verify.ClaimFailure;

/** Parses the words, runs the command, and turns any failure into one message and an exit status. */
@Command(
        customSynopsis = "./submit.sh [spark-submit options] COMMAND [arguments]",
        description = "Shatter answers, with proof, which labelings of a point set a model can realize.",
        footer = {
            "",
            "Examples:",
            "  ./submit.sh run",
            "  ./submit.sh run linear-threshold-rnn nu=1..4 kappa=2,4",
            "  ./submit.sh run rbf n=10 k=100 --sample 100",
            "  ./submit.sh explain rbf n=2 k=1 variant=printed --labeling 100",
            "  ./submit.sh count halfspace --points data/anscombe3.csv",
            "  ./submit.sh sql 'select name, variant, success_rate from success'",
            "  ./submit.sh --master spark://HOST:7077 run threshold-rnn m=9 L=16",
            "",
            "./submit.sh COMMAND --help lists a command's options.",
            "Exit status: 0 finished, 1 a claim failed, 2 bad input, 3 the environment failed."
        })
public final class Main {
    private static final String OUT_OF_MEMORY =
            "out of memory; give a larger heap before the command, as in --driver-memory 4g, or try a smaller size";

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(names = "--version", versionHelp = true, description = "Show the version.")
    boolean version;

    private Main() {}

    public static void main(String[] args) {
        List<String> words = List.of(args);
        boolean remote = words.size() == 2 && words.get(0).equals(RemoteDriver.TAKE_OVER);
        Session session = new Session(
                writer(FileDescriptor.out),
                writer(FileDescriptor.err),
                !remote && "true".equals(System.getenv("SHATTER_TERMINAL")));
        // A remote driver that failed would be started again, only to run out of memory again.
        Watchdog watchdog = Watchdog.start("shatter: " + OUT_OF_MEMORY, remote ? Exit.FINISHED : Exit.ENVIRONMENT);
        session.interruption.listen(watchdog, Exit.INTERRUPTED);
        // Without one of its threads, Spark may wait for ever.
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> {
            if (failure instanceof OutOfMemoryError) {
                watchdog.outOfMemory();
            }
            trace(session, failure);
        });
        int status = guarded(session, () -> {
            if (remote) {
                return RemoteDriver.run(session, new HandoffFolder(words.get(1)));
            }
            return words.indexOf(Installation.LAUNCHED) == 0
                    ? ClusterModeClient.run(session, new SubmitLine(words.subList(1, words.size())), System.getenv())
                    : execute(session, words);
        });
        ClassArchive.conclude(status <= Exit.CLAIM_FAILED && session.cluster.wasUsed());
        session.interruption.finish();
        // YARN takes an explicit exit from a cluster-mode driver for a failure.
        if (status != Exit.FINISHED || !"cluster".equals(System.getProperty(SubmitLine.DEPLOY_MODE))) {
            System.exit(status);
        }
    }

    private static PrintWriter writer(FileDescriptor stream) {
        return new PrintWriter(new BufferedOutputStream(new FileOutputStream(stream), 1 << 16), false, UTF_8);
    }

    /** Runs one command line. {@link Session.Ready} passes through. */
    static int execute(Session session, List<String> arguments) {
        try {
            return guarded(session, () -> parse(session, arguments).call());
        } finally {
            session.cluster.close();
        }
    }

    /** The command with its options set, or else what prints the help that was asked for. */
    static Callable<Integer> parse(Session session, List<String> arguments) throws ReflectiveOperationException {
        session.arguments = arguments;
        String first = arguments.isEmpty() ? "" : arguments.get(0);
        List<CommandName> all = List.of(CommandName.values());
        Optional<CommandName> named = CommandName.of(first);
        if (named.isEmpty() && !first.startsWith("-") && !first.equals("help")) {
            String fault =
                    first.isEmpty() ? "a command is needed; try --help." : "unknown command " + Text.quote(first) + ".";
            throw new InputException("%s %s", fault, Text.suggest(first, Lists.map(all, CommandName::toString)));
        }
        CommandLine line = new CommandLine(new Main());
        // Reading a command's annotations takes time, so only the one that was named is added.
        for (CommandName name : named.map(List::of).orElse(all)) {
            line.addSubcommand(name.toString(), name.create());
        }
        line.getCommandSpec().version("Shatter " + Code.version());
        line.setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setUsageHelpWidth(100)
                .setColorScheme(CommandLine.Help.defaultColorScheme(CommandLine.Help.Ansi.OFF))
                .registerConverter(InputFile.class, session::input);
        List<String> words = first.equals("help")
                ? Lists.concat(arguments.subList(1, arguments.size()), List.of("--help"))
                : arguments;
        CommandLine.ParseResult parsed = line.parseArgs(words.toArray(String[]::new));
        StringWriter help = new StringWriter();
        // The Python package installs Shatter under a name of its own.
        String program = System.getenv().getOrDefault("SHATTER_PROGRAM", "./submit.sh");
        line.setCommandName(program).setOut(new PrintWriter(help));
        if (CommandLine.printHelpIfRequested(parsed)) {
            return () -> {
                session.out.print(help.toString().replace("./submit.sh", program));
                return Exit.FINISHED;
            };
        }
        if (!parsed.hasSubcommand()) {
            throw new InputException("a command is needed; try --help");
        }
        CommandLine.Model.CommandSpec spec = parsed.subcommand().commandSpec();
        if (spec.findOption("--results") != null && !parsed.subcommand().matchedOptionValue("--dry-run", false)) {
            session.destination = spec.findOption("--results").getValue();
        }
        Subcommand command = (Subcommand) spec.userObject();
        command.session = session;
        return command;
    }

    static int guarded(Session session, Callable<Integer> work) {
        try {
            return work.call();
        } catch (Session.Ready e) {
            throw e;
        } catch (ParameterException e) {
            session.notice(usage(e));
            return Exit.BAD_INPUT;
        } catch (Exception | OutOfMemoryError | StackOverflowError | LinkageError e) {
            return report(session, e);
        } finally {
            session.out.flush();
            session.err.flush();
        }
    }

    private static String usage(ParameterException e) {
        if (!(e instanceof UnmatchedArgumentException unmatched)) {
            return Text.printable(Text.shorten(String.valueOf(e.getMessage()), 300));
        }
        String word = unmatched.getUnmatched().get(0);
        String option = word.replaceFirst("=.*", "");
        if (!word.startsWith("-")) {
            return "unexpected argument " + Text.quote(word) + "; if it belongs to the one before, put both in quotes";
        }
        if (word.startsWith("--") && SubmitLine.isOption(option)) {
            return word + " is an option of spark-submit, so it goes before the command";
        }
        Set<String> known = e.getCommandLine().getCommandSpec().optionsMap().keySet();
        return "unknown option " + Text.quote(word) + ". " + Text.suggest(option, new TreeSet<>(known));
    }

    private static void trace(Session session, Throwable failure) {
        if (System.getenv("SHATTER_LOG") != null) {
            failure.printStackTrace(session.err);
            session.err.flush();
        }
    }

    private static int report(Session session, Throwable failure) {
        trace(session, failure);
        if (session.interruption.isRequested() || failure instanceof Interruption.Requested) {
            if (session.interruption.isArmed()) {
                session.notice("interrupted. Finished work is saved; to go on, run the same command again"
                        + (session.arguments.contains("--force") ? ", without --force" : ""));
            }
            return Exit.INTERRUPTED;
        }
        Stream<Throwable> causes = Stream.iterate(failure, Objects::nonNull, Throwable::getCause);
        if (causes.limit(20).anyMatch(OutOfMemoryError.class::isInstance)) {
            session.notice(OUT_OF_MEMORY);
            return Exit.ENVIRONMENT;
        }
        if (failure instanceof InputException || failure instanceof ClaimFailure) {
            session.notice(String.valueOf(failure.getMessage()));
            return failure instanceof InputException ? Exit.BAD_INPUT : Exit.CLAIM_FAILED;
        }
        if (failure instanceof StoreException
                || failure instanceof LaunchFailure
                || failure instanceof Cluster.Failure) {
            session.notice(String.valueOf(failure.getMessage()));
        } else if (failure instanceof UncheckedIOException || failure instanceof IOException) {
            session.notice(Text.rootCause(failure));
        } else if (failure instanceof NoClassDefFoundError
                && String.valueOf(failure.getMessage()).startsWith("org/apache/")) {
            session.notice("this command needs Spark; start it with submit.sh or spark-submit");
        } else {
            session.notice("unexpected " + failure.getClass().getSimpleName() + ": " + Text.rootCause(failure)
                    + ". SHATTER_LOG=error shows where");
        }
        return Exit.ENVIRONMENT;
    }
}
