package shatter.store;

import java.net.URI;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import shatter.InputException;
import shatter.Lazy;
import shatter.Text;

/** Turns what users type into Hadoop paths, under the settings that were given to spark-submit. */
public final class Locations {
    private static final String PREFIX = "spark.hadoop.";

    /** Hadoop's own settings. Reading their files takes longer than writing a table, so they are read once and copied. */
    private static final Lazy<Configuration> SITE = new Lazy<>(Configuration::new);

    private Locations() {}

    public static boolean hasScheme(String text) {
        return text.matches("(?s)[A-Za-z][A-Za-z0-9+.-]+:/.*");
    }

    public static Path path(String text) {
        try {
            return hasScheme(text) ? new Path(text) : new Path(null, null, text.startsWith("/") ? text : "./" + text);
        } catch (IllegalArgumentException e) {
            throw new InputException("%s is not a usable path: %s", Text.quote(text), Text.rootCause(e));
        }
    }

    /** For files that may lie anywhere, and are only read. */
    public static Configuration configuration() {
        return withLocalDisk(given());
    }

    /**
     * For writing below a path. Any store but the local disk keeps Hadoop's own local file system: S3A buffers its uploads
     * there, and looks the class up with a loader that may not see our jar.
     */
    static Configuration forWriting(Path path) {
        Configuration configuration = given();
        URI address = path.toUri().getScheme() == null ? FileSystem.getDefaultUri(configuration) : path.toUri();
        return "file".equals(address.getScheme()) ? withLocalDisk(configuration) : configuration;
    }

    /** Those of Hadoop that were given to spark-submit. */
    public static Map<String, String> settings() {
        return System.getProperties().stringPropertyNames().stream()
                .filter(key -> key.startsWith(PREFIX))
                .collect(Collectors.toMap(key -> key.substring(PREFIX.length()), System::getProperty));
    }

    private static synchronized Configuration given() {
        // A copy has the values only if they have been loaded.
        var unused = SITE.get().size();
        Configuration configuration = new Configuration(SITE.get());
        configuration.setClassLoader(Thread.currentThread().getContextClassLoader());
        settings().forEach(configuration::set);
        // No closing by a shutdown hook while the last commit is under way.
        configuration.setBoolean("fs.automatic.close", false);
        return configuration;
    }

    private static Configuration withLocalDisk(Configuration configuration) {
        configuration.setClass("fs.file.impl", LocalDisk.class, FileSystem.class);
        configuration.setBoolean("fs.file.impl.disable.cache", true);
        return configuration;
    }
}
