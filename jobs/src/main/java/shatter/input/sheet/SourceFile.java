package shatter.input.sheet;

import java.io.IOException;
import java.io.Serializable;
import java.net.URI;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import shatter.Text;
import shatter.store.Locations;

/**
 * A file of a source, as any machine finds it.
 *
 * @param name its path within a folder, or empty
 * @param settings those of Hadoop that were given to the driver, which an executor has only in Spark's own settings
 */
public record SourceFile(String name, URI address, long length, Map<String, String> settings) implements Serializable {
    /** Making one takes longer than reading a small file. */
    private static final Map<Map<String, String>, Configuration> KNOWN = new ConcurrentHashMap<>();

    public SourceFile(String name, FileStatus status) {
        this(name, status.getPath().toUri(), status.getLen(), Locations.settings());
    }

    Configuration configuration() {
        return KNOWN.computeIfAbsent(settings, key -> {
            Configuration configuration = Locations.configuration();
            key.forEach(configuration::set);
            return configuration;
        });
    }

    public Path path() {
        return new Path(address);
    }

    public FSDataInputStream open() throws IOException {
        return path().getFileSystem(configuration()).open(path());
    }

    /** For a message that starts with the source. */
    @Override
    public String toString() {
        return name.isEmpty() ? "it" : Text.quote(name);
    }
}
