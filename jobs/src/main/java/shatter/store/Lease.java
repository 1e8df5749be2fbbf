package shatter.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.UUID;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.ipc.RemoteException;

/**
 * A lock for file systems that have none. The holder is whoever created the highest numbered lease file, and it rewrites
 * that file every few seconds. A newcomer that sees no change for a while creates the next number. No clocks are
 * compared, and a holder that was only asleep finds out before its next commit.
 */
final class Lease implements Lock {
    private static final String PREFIX = "_lease-";
    private static final String RELEASED = "released";
    private static final int BEAT_MILLIS = 2000;
    private static final int SILENT_BEATS = 10;

    private final Folder folder;
    private final long number;
    private final ScheduledExecutorService heart = Executors.newSingleThreadScheduledExecutor(work -> {
        Thread thread = new Thread(work, "lease");
        thread.setDaemon(true);
        return thread;
    });
    private boolean released;

    Lease(Folder folder) throws IOException {
        this.folder = folder;
        long before = highest();
        if (before > 0 && isAlive(before)) {
            throw Lock.busy(folder);
        }
        number = before + 1;
        try {
            folder.files().create(file(number), false).close();
        } catch (FileAlreadyExistsException | RemoteException e) {
            throw folder.files().exists(file(number))
                    ? Lock.busy(folder)
                    : new StoreException("cannot lock " + folder, e);
        }
        confirm();
        folder.files().delete(file(before), false);
        var unused = heart.scheduleWithFixedDelay(this::beat, 0, BEAT_MILLIS, TimeUnit.MILLISECONDS);
    }

    private Path file(long generation) {
        return folder.path(PREFIX + generation);
    }

    private long highest() throws IOException {
        return folder.names(folder.root()).stream()
                .filter(name -> name.matches(PREFIX + "[0-9]{1,18}"))
                .mapToLong(name -> Long.parseLong(name.substring(PREFIX.length())))
                .max()
                .orElse(0);
    }

    private boolean isAlive(long generation) throws IOException {
        try {
            String seen = new String(folder.read(file(generation)), UTF_8);
            for (int beat = 0; beat < SILENT_BEATS && !seen.equals(RELEASED); beat++) {
                Thread.sleep(BEAT_MILLIS);
                String now = new String(folder.read(file(generation)), UTF_8);
                if (!now.equals(seen)) {
                    return !now.equals(RELEASED);
                }
            }
            return false;
        } catch (FileNotFoundException e) {
            // It is being rewritten, or a third run has taken over.
            return true;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return true;
        }
    }

    private synchronized void beat() {
        try {
            if (!released) {
                folder.write(file(number), UUID.randomUUID().toString().getBytes(UTF_8));
            }
        } catch (IOException e) {
            // A missed beat at worst loses the lease, which the next commit reports.
        }
    }

    @Override
    public void confirm() throws IOException {
        if (highest() != number) {
            throw Lock.busy(folder);
        }
    }

    @Override
    public synchronized void close() throws IOException {
        released = true;
        heart.shutdown();
        folder.write(file(number), RELEASED.getBytes(UTF_8));
    }
}
