package shatter.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import shatter.catalog.KnownBounds;
import shatter.catalog.Precedent;
import shatter.input.PointSet;
import shatter.model.RecurrentNet;
import shatter.operation.Precedents;
import shatter.store.Results;

@Command(
        description = "Print lower and upper bounds on a VC dimension.",
        footer = {
            "",
            "Forms:",
            "  bounds CONSTRUCTION key=value...",
            "  bounds rnn activation= units= w= k= [linear=true] [inputs=boolean] [initial=zero]",
            "  bounds rnn --architecture FILE k= [inputs=boolean]",
            "  bounds mlp hidden= activation= n=",
            "  bounds higher-order-neuron n= k= [degree=]",
            "  bounds monotone-dnf n= k=",
            "  bounds formula --formula TEXT n=",
            "  bounds CLASS key=value... n="
        })
final class BoundsCommand extends JsonCommand {
    @Mixin
    private ClassSweep sweep;

    @Option(names = "--results", paramLabel = "DIR", description = "Also count what is proved in this results folder.")
    private @Nullable String results;

    @Override
    int run() {
        RecurrentNet net = sweep.net();
        PointSet points = sweep.hasPoints() ? sweep.points(session, size -> {}, 0, new GroupOption()) : null;
        List<Map<String, String>> members =
                sweep.given(session, Stream.ofNullable(points).toList());
        List<Precedent> precedents = Precedents.of(results == null ? null : Results.read(session.folder(results)));
        List<BoundsPrinter> answers = new ArrayList<>();
        for (Map<String, String> given : members) {
            KnownBounds known = points == null
                    ? KnownBounds.of(sweep.name, given, net, precedents)
                    : KnownBounds.of(
                            sweep.kind().problem(sweep.kind().arguments(given), points.points(), net), precedents);
            answers.add(new BoundsPrinter(sweep.name, given, known));
        }
        if (points != null) {
            session.announce(points);
        }
        each(answers, answer -> {
            if (json) {
                session.printJson(answer.json());
            } else {
                answer.print(session.out);
            }
            if (answer.known().isContradictory()) {
                session.notice(answer.title() + " claims more points than the upper bound allows");
            }
        });
        return Exit.unless(answers.stream().anyMatch(answer -> answer.known().isContradictory()));
    }
}
