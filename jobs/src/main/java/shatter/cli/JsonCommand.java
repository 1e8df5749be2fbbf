package shatter.cli;

import java.util.List;
import java.util.function.Consumer;
import picocli.CommandLine.Option;

/** A command that answers in words or as JSON. */
abstract class JsonCommand extends Subcommand {
    @Option(names = "--json", description = "Print the answer as JSON, one object a line.")
    boolean json;

    void print(List<Row> rows) {
        print(rows, List.of());
    }

    /** @param notes follow the table, and are no part of the JSON */
    void print(List<Row> rows, List<String> notes) {
        if (json) {
            rows.forEach(row -> session.printJson(row.json()));
        } else {
            Row.print(session.out, rows, notes);
        }
        session.out.flush();
    }

    /** Has the members of a sweep answered in turn, and sends each answer out as soon as it is there. */
    <M> int each(List<M> members, Consumer<M> answer) {
        for (int i = 0; i < members.size(); i++) {
            session.out.print(i > 0 && !json ? "\n" : "");
            answer.accept(members.get(i));
            session.out.flush();
        }
        if (!json) {
            session.printFactorsLeftOut();
        }
        return Exit.FINISHED;
    }
}
