package shatter.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import shatter.InputException;
import shatter.certificate.Json;
import shatter.certificate.JsonObject;
import shatter.input.InputFile;
import shatter.input.PointSet;
import shatter.store.Parcel;

/**
 * Cluster deploy mode, in three steps that submit.sh takes. {@code --hand-over} checks the command on the user's machine
 * and parks it, with its files, in the results folder. {@code --take-over} runs it on the driver and leaves the output
 * there. {@code --collect} prints that, and fails if the driver left none.
 */
final class Relay {
    private Relay() {}

    static int run(Session session, List<String> words) throws IOException {
        return switch (words.size() < 2 ? "" : words.get(0)) {
            case "--hand-over" -> handOver(session, Path.of(words.get(1)), words.subList(2, words.size()));
            case "--take-over" -> takeOver(session, new Parcel(words.get(1)));
            case "--collect" -> collect(session, new Parcel(words.get(1)));
            default -> Main.execute(session, words);
        };
    }

    /** Writes the parcel's address to the ticket, unless the command ended here. */
    private static int handOver(Session session, Path ticket, List<String> arguments) throws IOException {
        session.checkOnly = true;
        try {
            return Main.execute(session, arguments);
        } catch (Session.Ready ready) {
            Parcel parcel = Parcel.create(ready.folder);
            Map<String, String> copies = new LinkedHashMap<>();
            for (String name : session.inputs.keySet()) {
                InputFile file = InputFile.of(name);
                if (!file.isRepeatable()) {
                    throw new InputException("%s cannot be sent to a cluster; save it as a file", file);
                }
                if (file.isLocal() && !PointSet.isGenerated(file)) {
                    copies.put(name, parcel.enclose(new File(name), "input-" + copies.size()));
                }
            }
            parcel.put(
                    "command",
                    JsonObject.of("arguments", arguments).put("inputs", copies).toString());
            Files.writeString(ticket, parcel.address());
            return Exit.FINISHED;
        }
    }

    private static int takeOver(Session driver, Parcel parcel) throws IOException {
        Json command = Json.parse(
                parcel.get("command").orElseThrow(() -> new IOException("the driver cannot see " + parcel.address())));
        StringWriter notices = new StringWriter();
        int status;
        try (PrintWriter out = new PrintWriter(new OutputStreamWriter(parcel.create("output"), UTF_8))) {
            Session session = driver.redirected(out, new PrintWriter(notices));
            session.results = parcel.results();
            command.get("inputs")
                    .keys()
                    .forEach(name -> session.inputs.put(
                            name, command.get("inputs").get(name).text()));
            status = Main.execute(session, command.get("arguments").list(Json::text));
        }
        driver.err.print(notices);
        parcel.put(
                "ending",
                JsonObject.of("status", status)
                        .put("notices", notices.toString())
                        .toString());
        return status;
    }

    private static int collect(Session session, Parcel parcel) throws IOException {
        try {
            Optional<Json> ending = parcel.get("ending").map(Json::parse);
            if (ending.isEmpty()) {
                session.notice("the driver failed or was killed; its log is on the cluster. It must see "
                        + parcel.results() + " as this machine does. The same command goes on from the last commit");
                return Exit.ENVIRONMENT;
            }
            session.err.print(ending.get().get("notices").text());
            try (Reader output = new InputStreamReader(parcel.open("output"), UTF_8)) {
                output.transferTo(session.out);
            }
            return ending.get().get("status").count();
        } finally {
            parcel.delete();
        }
    }
}
