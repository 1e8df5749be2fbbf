package shatter.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.List;
import shatter.json.Json;
import shatter.json.JsonObject;
import shatter.store.HandoffFolder;

/**
 * The cluster's end of cluster deploy mode: it runs the command that a {@link ClusterModeClient} left, and leaves its output.
 *
 * <p>A cluster starts a driver that failed once more. That helps after a crash, and never after a command that came to its
 * end, whatever its status. So the status goes to the mailbox, and the driver itself succeeds.
 */
final class RemoteDriver {
    static final String TAKE_OVER = "--take-over";
    static final String COMMAND = "command";
    static final String OUTPUT = "output";
    static final String ENDING = "ending";
    /** Exists once an attempt has run tasks, by when its --force has removed what it had to. */
    private static final String UNDER_WAY = "under-way";

    private RemoteDriver() {}

    static int run(Session driver, HandoffFolder handoff) throws IOException {
        if (handoff.get(ENDING).isPresent()) {
            return Exit.FINISHED;
        }
        String text = handoff.get(COMMAND).orElse(null);
        if (text == null) {
            driver.notice("this driver cannot see " + handoff.address());
            return Exit.FINISHED;
        }
        Json command = Json.parse(text);
        boolean resuming = handoff.get(UNDER_WAY).isPresent();
        List<String> arguments = command.get("arguments").list(Json::text).stream()
                .filter(word -> !(resuming && word.matches("--force(=.*)?")))
                .toList();
        StringWriter notices = new StringWriter();
        int status;
        try (PrintWriter out = new PrintWriter(new OutputStreamWriter(handoff.create(OUTPUT), UTF_8))) {
            Session session = driver.redirected(out, new PrintWriter(notices));
            session.results = handoff.results();
            Json inputs = command.get("inputs");
            inputs.keys()
                    .forEach(name -> session.inputs.put(name, inputs.get(name).text()));
            session.cluster.beforeFirstTask(() -> mark(handoff));
            // YARN gives a driver only so long to start Spark, and fails one that never did.
            session.cluster.require();
            status = Main.execute(session, arguments);
        }
        driver.err.print(notices);
        if (driver.interruption.isRequested()) {
            return Exit.INTERRUPTED;
        }
        JsonObject ending = JsonObject.of("status", status).put("notices", notices.toString());
        handoff.put(ENDING, ending.toString());
        return Exit.FINISHED;
    }

    private static void mark(HandoffFolder handoff) {
        try {
            handoff.put(UNDER_WAY, "");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
