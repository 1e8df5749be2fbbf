package shatter.input;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import shatter.Lists;
import shatter.Text;

/**
 * Takes what may be secret out of the words that describe a source of points: a query's string literals and comments, and an
 * address's credentials. Doing so twice changes nothing more.
 */
public final class Redaction {
    private static final String HIDDEN = "***";

    /** What Spark's lexer takes as one, but for comments in brackets, which nest. A hint is lexed like any other text. */
    private static final Pattern TOKEN = Pattern.compile("""
            (?<name> `[^`]*+`? )
            | (?<raw> [rR]'[^']*+'? | [rR]"[^"]*+"? | (?<tag> \\$\\w*+\\$ ) .*? (?: \\k<tag> | \\z ) )
            | (?<string> '(?: [^'\\\\]++ | \\\\.? )*+'? | "(?: [^"\\\\]++ | \\\\.? )*+"? )
            | (?<comment> --(?: \\\\\\n | [^\\r\\n] )*+ | /\\*(?!\\+) )
            | \\w++ | .
            """, Pattern.COMMENTS | Pattern.DOTALL);

    private static final Pattern BRACKET = Pattern.compile("/\\*(?!\\+)|\\*/");
    private static final Pattern ESCAPE = Pattern.compile(
            "\\\\(?:u(\\p{XDigit}{4})|U(00(?:0\\p{XDigit}|10)\\p{XDigit}{4})|([01][0-7]{2})|(.))", Pattern.DOTALL);
    private static final Pattern SHELL_WORD = Pattern.compile("(?:'[^']*+'|\\\\'|[^ '])++");
    /** A name as messages quote it. One that Spark made from a call may hold further quotes. */
    private static final Pattern QUOTED = Pattern.compile("(?<!\\w)'([^'(]*\\(.*|[^']*)'", Pattern.DOTALL);

    private static final Pattern OPTION_VALUE = Pattern.compile("(?<=--[a-z]{1,12}[ =])[^\\s']+");
    private static final Set<String> NAMING =
            Set.of("--columns", "--exclude", "--factors", "--group", "--id", "--labels");
    private static final String SCHEME = "[A-Za-z][A-Za-z0-9+.-]++:";

    private final String source;
    /** The values of a query's literals, and of those that stand side by side, joined. */
    private final List<String> literals = new ArrayList<>();

    private Redaction(Provenance.Kind kind, String typed, UnaryOperator<String> path) {
        source = kind == Provenance.Kind.QUERY || kind == Provenance.Kind.TABLE ? sql(typed, path) : path.apply(typed);
    }

    /** @param typed the path, the table's name or the query */
    public static Redaction of(Provenance.Kind kind, String typed) {
        return new Redaction(kind, typed, Redaction::address);
    }

    /** The same, and files lose their folders. */
    public static Redaction forReport(Provenance.Kind kind, String typed) {
        return new Redaction(kind, typed, Redaction::fileName);
    }

    public String source() {
        return source;
    }

    /** A column that Spark named after a literal goes by its number instead. */
    public List<String> columns(List<String> names) {
        return Lists.of(names.size(), j -> mayTell(names.get(j)) ? String.valueOf(j + 1) : names.get(j));
    }

    public String column(String name) {
        return mayTell(name) ? HIDDEN : name;
    }

    /** A message about the reading, which has the names of columns in quotes. */
    public String sentence(String text) {
        String kept = replace(QUOTED, addresses(text), quoted -> {
            String name = quoted.substring(1, quoted.length() - 1);
            return mayTell(name) || (name.endsWith("...") && !literals.isEmpty()) ? "'" + HIDDEN + "'" : quoted;
        });
        // Advice to type an option has a plain name without quotes.
        return replace(OPTION_VALUE, kept, this::column);
    }

    /** The same for messages whose names are known, so that no quote, control character or address in one can hide its end. */
    UnaryOperator<String> sentencesAbout(List<String> names) {
        List<String> telling = Lists.map(Lists.filter(names, this::mayTell), Text::quote);
        return text -> {
            String kept = text;
            for (String name : telling) {
                kept = kept.replace(name, "'" + HIDDEN + "'");
            }
            return sentence(kept);
        };
    }

    /** Spark names a column after its expression, with the literals in a form of its own and without their quotes. */
    private boolean mayTell(String name) {
        if (literals.isEmpty() || source.contains("`" + name + "`")) {
            return false;
        }
        return name.contains("(")
                || (literals.stream().anyMatch(literal -> hasWord(name, literal)) && !hasWord(source, name));
    }

    private static boolean hasWord(String text, String word) {
        return !word.isEmpty()
                && text.toLowerCase(Locale.ROOT).contains(word.toLowerCase(Locale.ROOT))
                && Pattern.compile("(?iu)(?<!\\p{Alnum})" + Pattern.quote(word) + "(?!\\p{Alnum})")
                        .matcher(text)
                        .find();
    }

    private String sql(String query, UnaryOperator<String> path) {
        StringBuilder kept = new StringBuilder();
        String joined = "";
        Matcher token = TOKEN.matcher(query);
        for (int at = 0; token.find(at); ) {
            String text = token.group();
            at = text.equals("/*") ? commentEnd(query, token.end()) : token.end();
            if (token.group("raw") != null || token.group("string") != null) {
                String value = text.replaceAll("^(?:[rR]?['\"]|\\$\\w*\\$)|(?:['\"]|\\$\\w*\\$)$", "");
                value = token.group("raw") == null ? ESCAPE.matcher(value).replaceAll(Redaction::unescaped) : value;
                joined += value;
                literals.addAll(List.of(value, joined));
                kept.append("'" + HIDDEN + "'");
            } else if (token.group("comment") != null) {
                kept.append(' ');
            } else {
                joined = text.isBlank() ? joined : "";
                // Only a name after a dot can be a path, as in parquet.`PATH`.
                boolean mayBePath = token.group("name") != null
                        && query.substring(0, token.start()).stripTrailing().endsWith(".");
                kept.append(mayBePath ? "`" + path.apply(text.replace("`", "")) + "`" : addresses(text));
            }
        }
        return kept.toString().strip();
    }

    private static int commentEnd(String query, int from) {
        Matcher bracket = BRACKET.matcher(query).region(from, query.length());
        for (int depth = 1; bracket.find(); ) {
            depth += bracket.group().equals("/*") ? 1 : -1;
            if (depth == 0) {
                return bracket.end();
            }
        }
        return query.length();
    }

    private static String unescaped(MatchResult escape) {
        int group = IntStream.rangeClosed(1, 4)
                .filter(g -> escape.group(g) != null)
                .findFirst()
                .orElseThrow();
        return Matcher.quoteReplacement(
                group == 4
                        ? escape.group(4).replace('n', '\n').replace('t', '\t').replace('r', '\r')
                        : Character.toString(Integer.parseInt(escape.group(group), group == 3 ? 8 : 16)));
    }

    /** Without the user and password before the host, which may hold any character, and without a query string. */
    public static String address(String path) {
        return path.replaceFirst("(?s)(" + SCHEME + "//)(?:[^/?]*|[^/?]*:(?![0-9]+/).*)@", "$1" + HIDDEN + "@")
                .replaceFirst("(?s)(" + SCHEME + "/[^?#;]*+).+", "$1");
    }

    private static String addresses(String text) {
        return replace(Pattern.compile(SCHEME + "/[^\\s`]*+"), text, Redaction::address);
    }

    public static String fileName(String path) {
        return address(path).replaceFirst("(?s).*/(?=[^/])", "");
    }

    /** The arguments of a command, as a shell would need them. */
    public static String command(List<String> arguments) {
        return command(arguments, Redaction::address);
    }

    /** The same for a command as it is stored, and files lose their folders. */
    public static String commandForReport(String line) {
        return command(
                SHELL_WORD
                        .matcher(line)
                        .results()
                        .map(word -> word.group().replaceAll("'([^']*+)'|\\\\(')", "$1$2"))
                        .toList(),
                word -> word.matches("\\w+=[0-9/.,^*+-]+") ? word : fileName(word));
    }

    private static String command(List<String> arguments, UnaryOperator<String> path) {
        List<String> options = new ArrayList<>();
        List<String> values = new ArrayList<>();
        String last = "";
        for (String word : arguments) {
            String joined = word.matches("(?s)--[a-z-]+=.*") ? word.substring(0, word.indexOf('=')) : "";
            options.add(joined.isEmpty() ? last : joined);
            values.add(joined.isEmpty() ? word : word.substring(joined.length() + 1));
            last = word.matches("--[a-z-]+") ? word : "";
        }
        int at = Math.max(options.lastIndexOf("--query"), options.lastIndexOf("--table"));
        Redaction query = new Redaction(Provenance.Kind.QUERY, at < 0 ? "" : values.get(at), path);
        return String.join(" ", Lists.of(values.size(), i -> {
            String word = arguments.get(i);
            String value = values.get(i);
            // An option may name a column that Spark named after a literal.
            String kept =
                    i == at ? query.source : path.apply(NAMING.contains(options.get(i)) ? query.column(value) : value);
            return shellWord(word.substring(0, word.length() - value.length()) + kept);
        }));
    }

    private static String shellWord(String word) {
        return word.matches("[A-Za-z0-9_./:=,+@%-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
    }

    private static String replace(Pattern pattern, String text, UnaryOperator<String> change) {
        return pattern.matcher(text).replaceAll(found -> Matcher.quoteReplacement(change.apply(found.group())));
    }
}
