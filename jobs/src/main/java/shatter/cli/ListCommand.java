package shatter.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import shatter.InputException;
import shatter.Lists;
import shatter.Text;
import shatter.catalog.ClassDefinition;
import shatter.construct.Catalog;
import shatter.construct.Parameter;
import shatter.json.JsonObject;

@Command(description = "List the constructions and classes, with their parameters and sources.")
final class ListCommand extends JsonCommand {
    private record Item(String kind, String name, String source, List<Parameter> parameters) {}

    private static final Set<String> OF_EVERY_NET = Set.of("w", "k", "bias", "unfolded");

    @Parameters(index = "0", arity = "0..1", paramLabel = "NAME", description = "Explain the parameters of this one.")
    private @Nullable String name;

    @Override
    int run() {
        List<Item> constructions = Catalog.all().values().stream()
                .map(each -> new Item("construction", each.name(), each.source(), each.parameters()))
                .toList();
        List<Item> classes = Lists.map(
                ClassDefinition.all(), each -> new Item("class", each.name(), each.method(), each.parameters()));
        List<Item> items = new ArrayList<>(constructions);
        items.addAll(classes);
        if (name != null) {
            List<String> names = items.stream().map(Item::name).distinct().toList();
            if (!names.contains(name)) {
                throw new InputException("unknown name %s. %s", Text.quote(name), Text.suggest(name, names));
            }
            items.removeIf(item -> !item.name().equals(name));
        }
        if (json) {
            print(Lists.map(items, item -> row(item, "source")));
        } else if (name != null) {
            items.forEach(this::explain);
        } else {
            print(Lists.map(constructions, item -> row(item, "source")));
            session.out.println("Nets also take w= k= in place of their sizes, bias=false and unfolded=true.\n");
            print(Lists.map(classes, item -> row(item, "method")));
            session.out.println(
                    "\nConstructions go with run, classes with count, vcdim and search. list NAME explains the parameters.");
        }
        return Exit.FINISHED;
    }

    private static Row row(Item item, String third) {
        List<String> names = Lists.map(item.parameters(), Parameter::name);
        String typed = item.parameters().stream()
                .filter(each -> !(names.contains("unfolded") && OF_EVERY_NET.contains(each.name())))
                .map(each -> each.fallback()
                        .map(value -> "[" + each.name() + "=" + value + "]")
                        .orElse(each.name()))
                .collect(Collectors.joining(" "));
        return new Row(JsonObject.of("kind", item.kind()))
                .both(item.kind(), "name", item.name())
                .cell("parameters", typed)
                .both(third, "source", item.source())
                .key("parameters", names);
    }

    private void explain(Item item) {
        session.out.println(item.name() + ", a " + item.kind() + ": " + item.source());
        TextTable table = new TextTable("  parameter", "default", "meaning");
        for (Parameter each : item.parameters()) {
            table.add("  " + each.name(), each.fallback().orElse(""), each.description());
        }
        if (table.size() > 0) {
            table.print(session.out);
        }
    }
}
