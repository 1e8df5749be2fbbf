package shatter.input.sheet;

import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import shatter.InputException;
import shatter.Lists;
import shatter.Text;

/** An .xlsx workbook: what its sheets share, and which of them is read. Its relationships say where each part lies. */
public final class Workbook {
    private static final int MAX_UNPACKED = 256 << 20;
    private static final String USUAL_PART = "xl/workbook.xml";
    /** The parts of a number format that are shown as they are, or name a colour or a locale. */
    private static final Pattern LITERAL = Pattern.compile("\"[^\"]*\"|\\[[^]]*]|[\\\\_*].");

    private static final Pattern DATE_CODE = Pattern.compile("[dmyhsDMYHS]");
    /** The ids of the built-in formats for dates and times, in all locales. */
    private static final Pattern DATE_ID = Pattern.compile("1[4-9]|2[0-27-9]|3[0-6]|4[5-7]|5[0-8]|7[1-9]|8[01]");

    /** @param kind the last word of its type, such as worksheet */
    private record Relationship(String id, String kind, String part) {}

    private final Archive archive;
    private final List<Relationship> parts;
    private final List<Xml> tabs = new ArrayList<>();

    final List<String> strings = new ArrayList<>();
    /** For each style, whether it shows a date. A date is stored as a number, and only its format tells. */
    final List<Boolean> dateStyles = new ArrayList<>();

    boolean countsFrom1904;
    /** Whether the workbook says that its formulas are still to be computed. */
    boolean awaitsCalculation;

    private Workbook(Archive archive) {
        this.archive = archive;
        String main = related("", "officeDocument").stream().findFirst().orElse(USUAL_PART);
        parts = relationships(main);
        walk(main, this::setting);
        StringBuilder pieces = new StringBuilder();
        for (String part : related(main, "sharedStrings")) {
            walk(part, element -> {
                if (element.isString()) {
                    pieces.append(element.text());
                } else if (element.name().equals("si")) {
                    strings.add(Cells.clean(pieces.toString()));
                    pieces.setLength(0);
                }
            });
        }
        related(main, "styles").forEach(this::readStyles);
    }

    /** Word and PowerPoint pack their files the same way, and a binary workbook has no XML. */
    public static boolean holds(Archive archive) {
        return (archive.has("_rels/.rels") || archive.has(USUAL_PART))
                && archive.names().stream().noneMatch(name -> name.matches("(word|ppt)/.*|xl/workbook\\.bin"));
    }

    public static Sheet read(Archive archive, Hints hints) {
        archive.requireUnpacked(MAX_UNPACKED);
        try {
            return new Workbook(archive).read(hints);
        } catch (InputException e) {
            throw e;
        } catch (RuntimeException e) {
            throw new InputException(
                    "it is not readable as a workbook: %s", Text.printable(Text.shorten(Text.rootCause(e), 160)));
        }
    }

    private Sheet read(Hints hints) {
        String wanted = hints.sheet();
        if (wanted != null) {
            return worksheet(find(wanted)).read(hints);
        }
        List<Xml> filled = tabs.stream()
                .filter(tab -> !tab.get("state").matches("hidden|veryHidden"))
                .filter(tab -> tabs.size() == 1 || worksheet(tab).holdsValues())
                .toList();
        if (filled.isEmpty()) {
            throw new InputException("no visible sheet holds a number; --sheet picks one of %s", names(tabs));
        }
        if (filled.size() > 1) {
            throw new InputException("the sheets %s hold numbers; --sheet says which has the points", names(filled));
        }
        Sheet sheet = worksheet(filled.get(0)).read(hints);
        String notice = "read the sheet " + names(filled)
                + ", since the others are hidden or hold no number; --sheet picks another";
        return tabs.size() == 1 ? sheet : sheet.with(List.of(), List.of(notice));
    }

    /** By name, or else by number from 1. */
    private Xml find(String wanted) {
        List<String> names = Lists.map(tabs, tab -> tab.get("name"));
        int index = names.contains(wanted) || !wanted.matches("[0-9]{1,6}")
                ? names.indexOf(wanted)
                : Integer.parseInt(wanted) - 1;
        if (index < 0 || index >= tabs.size()) {
            throw new InputException("there is no sheet %s. %s", Text.quote(wanted), Text.suggest(wanted, names));
        }
        return tabs.get(index);
    }

    private static String names(List<Xml> tabs) {
        return Text.shorten(
                tabs.stream().map(tab -> Text.quote(tab.get("name"))).collect(Collectors.joining(", ")), 400);
    }

    private Worksheet worksheet(Xml tab) {
        return parts.stream()
                .filter(part -> part.id().equals(tab.get("id")))
                .map(part -> new Worksheet(this, tab.get("name"), part.part()))
                .findFirst()
                .orElseThrow(() -> new InputException("its sheet %s is missing", Text.quote(tab.get("name"))));
    }

    private void setting(Xml element) {
        switch (element.name()) {
            case "sheet" -> tabs.add(element);
            case "workbookPr" -> countsFrom1904 |= element.flag("date1904", false);
            case "calcPr" ->
                awaitsCalculation = element.flag("fullCalcOnLoad", false)
                        || !element.flag("calcCompleted", true)
                        || (element.get("calcMode").equals("manual") && !element.flag("calcOnSave", true));
            default -> {}
        }
    }

    private void readStyles(String part) {
        Map<String, String> formats = new HashMap<>();
        walk(part, element -> {
            String id = element.get("numFmtId");
            if (element.parent().equals("numFmts")) {
                formats.put(id, LITERAL.matcher(element.get("formatCode")).replaceAll(""));
            } else if (element.parent().equals("cellXfs")) {
                String format = formats.get(id);
                dateStyles.add(
                        format == null
                                ? DATE_ID.matcher(id).matches()
                                : DATE_CODE.matcher(format).find());
            }
        });
    }

    void walk(String part, Consumer<Xml> visitor) {
        Xml.walk(archive.bytes(part), visitor);
    }

    /** The parts of one kind that a part refers to. Some writers refer to strings or styles that they did not save. */
    List<String> related(String part, String kind) {
        return relationships(part).stream()
                .filter(other -> other.kind().equals(kind) && archive.has(other.part()))
                .map(Relationship::part)
                .toList();
    }

    /** @param part empty for the whole file */
    private List<Relationship> relationships(String part) {
        int slash = part.lastIndexOf('/') + 1;
        String list = part.substring(0, slash) + "_rels/" + part.substring(slash) + ".rels";
        List<Relationship> found = new ArrayList<>();
        if (archive.has(list)) {
            walk(list, element -> {
                if (element.name().equals("Relationship")
                        && !element.get("TargetMode").equals("External")) {
                    String kind = element.get("Type").replaceFirst(".*/", "");
                    URI target = uri("/" + part).resolve(uri(element.get("Target")));
                    found.add(new Relationship(
                            element.get("Id"), kind, target.getPath().replaceFirst("^/", "")));
                }
            });
        }
        return found;
    }

    private static URI uri(String path) {
        return URI.create(path.replace('\\', '/').replace(" ", "%20"));
    }
}
