package shatter.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import shatter.InputException;
import shatter.Text;
import shatter.input.InputFile;
import shatter.input.PointSet;
import shatter.json.Json;
import shatter.json.JsonObject;
import shatter.launch.Installation;
import shatter.launch.SubmitLine;
import shatter.spark.Interruption;
import shatter.store.Folder;
import shatter.store.HandoffFolder;

/**
 * The user's end of cluster deploy mode. It checks the command here, leaves it with its files in a mailbox in the results
 * folder, and submits a {@link RemoteDriver}. The output and the status come back through the mailbox, because
 * spark-submit shows neither, and can exit 0 after a driver that failed.
 */
final class ClusterModeClient {
    private static final Pattern DRIVER_NAME = Pattern.compile("application_[0-9]+_[0-9]+|driver-[0-9]{14}-[0-9]+");
    private static final Pattern ROUTINE = Pattern.compile("\\s.*|(\\S+ ){1,2}(INFO|DEBUG|TRACE) .*|WARNING: .*|");
    private static final int LAST_LINES = 3;

    private ClusterModeClient() {}

    /** Runs what submit.sh was given, here or on the cluster as the settings say. */
    static int run(Session session, SubmitLine line, Map<String, String> environment) throws IOException {
        String master = System.getProperty(SubmitLine.MASTER);
        boolean wanted = line.effective(SubmitLine.DEPLOY_MODE, "DEPLOY_MODE", environment)
                .equals(Optional.of("cluster"));
        boolean local = master != null && master.startsWith("local");
        // A site's default is meant for its cluster, and does not stand in the way of --master local.
        if (wanted && local && line.isTyped(SubmitLine.DEPLOY_MODE)) {
            throw new InputException("--deploy-mode cluster needs a cluster's --master");
        }
        session.checkOnly = wanted && master != null && !local;
        try {
            return Main.execute(session, line.command());
        } catch (Session.Ready ready) {
            Installation installation = new Installation(environment);
            HandoffFolder handoff = post(session, ready.folder);
            List<String> complaints = submit(
                    session, installation.remoteDriver(line, List.of(RemoteDriver.TAKE_OVER, handoff.address())));
            try {
                return collect(session, handoff, complaints);
            } finally {
                handoff.delete();
            }
        }
    }

    static HandoffFolder post(Session session, Folder results) throws IOException {
        for (String name : session.inputs.keySet()) {
            if (!InputFile.of(name).isRepeatable()) {
                throw new InputException("%s cannot be sent to a cluster; save it as a file", InputFile.of(name));
            }
        }
        HandoffFolder handoff = HandoffFolder.create(results);
        Map<String, String> copies = new LinkedHashMap<>();
        for (String name : session.inputs.keySet()) {
            InputFile file = InputFile.of(name);
            if (file.isLocal() && !PointSet.isGenerated(file)) {
                copies.put(name, handoff.enclose(new File(name), "input-" + copies.size()));
            }
        }
        JsonObject command = JsonObject.of("arguments", session.arguments).put("inputs", copies);
        handoff.put(RemoteDriver.COMMAND, command.toString());
        return handoff;
    }

    /** Waits for spark-submit, and returns the last things that it complained of. */
    private static List<String> submit(Session session, List<String> command) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        // The cluster's name for the driver is only in the log.
        builder.environment().put("SHATTER_LOG", "info");
        Process process = builder.start();
        process.getOutputStream().close();
        session.notice("the driver runs on the cluster, and its progress is in its log there");
        Thread leave = new Thread(() -> {
            process.destroyForcibly();
            session.notice("stopped waiting. A driver that has started goes on, until it is killed on the cluster");
        });
        Runtime.getRuntime().addShutdownHook(leave);
        Deque<String> complaints = new ArrayDeque<>();
        boolean named = false;
        try (BufferedReader log = process.inputReader(UTF_8)) {
            for (String line = log.readLine(); line != null; line = log.readLine()) {
                Matcher name = DRIVER_NAME.matcher(line);
                if (System.getenv("SHATTER_LOG") != null) {
                    session.err.println(line);
                    session.err.flush();
                }
                if (!named && name.find()) {
                    named = true;
                    session.notice("the cluster calls it " + name.group());
                }
                if (!ROUTINE.matcher(line).matches()) {
                    complaints.add(Text.printable(Text.shorten(line, 400)));
                }
                if (complaints.size() > LAST_LINES) {
                    complaints.remove();
                }
            }
        }
        process.onExit().join();
        try {
            Runtime.getRuntime().removeShutdownHook(leave);
        } catch (IllegalStateException shuttingDown) {
            // The driver still needs its mailbox.
            throw new Interruption.Requested();
        }
        return List.copyOf(complaints);
    }

    static int collect(Session session, HandoffFolder handoff, List<String> complaints) throws IOException {
        Optional<Json> ending = handoff.get(RemoteDriver.ENDING).map(Json::parse);
        if (ending.isEmpty()) {
            complaints.forEach(session.err::println);
            session.notice("the driver failed, ran out of memory or was killed; its log is on the cluster. It must see "
                    + handoff.results() + " as this machine does. The same command goes on from the last commit");
            return Exit.ENVIRONMENT;
        }
        session.err.print(ending.get().get("notices").text());
        try (Reader output = new InputStreamReader(handoff.open(RemoteDriver.OUTPUT), UTF_8)) {
            output.transferTo(session.out);
        }
        return ending.get().get("status").count();
    }
}
