package shatter.cli;

import java.nio.charset.Charset;
import java.util.List;
import shatter.InputException;
import shatter.launch.Installation;
import shatter.launch.LaunchFailure;
import shatter.launch.SubmitLine;

/** Tells submit.sh which command to become, with each word between two NULs. */
public final class Launcher {
    private Launcher() {}

    public static void main(String[] words) {
        try {
            SubmitLine line = new SubmitLine(List.of(words));
            List<String> command = new Installation(System.getenv()).start(line, CommandName.workload(line.command()));
            System.out.write(0);
            for (String word : command) {
                // The words go back to bytes as they came from bytes.
                System.out.writeBytes(word.getBytes(Charset.forName(System.getProperty("sun.jnu.encoding"))));
                System.out.write(0);
            }
            System.out.flush();
        } catch (InputException | LaunchFailure e) {
            System.err.println("shatter: " + e.getMessage());
            System.exit(e instanceof InputException ? Exit.BAD_INPUT : Exit.ENVIRONMENT);
        }
    }
}
