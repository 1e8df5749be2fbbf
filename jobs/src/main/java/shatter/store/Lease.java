package shatter.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.ipc.RemoteException;

/**
 * A lock for file systems that have none. Leases are numbered, and only the highest counts. Its holder rewrites {@code
 * _lease-N} every second, and a newcomer that sees no change for a while bids for the next number. No clocks are
 * compared, and a holder that was only asleep finds out before its next commit.
 *
 * <p>Creating a file only if it is absent is not atomic on every store, so a bid is a file of its own, {@code
 * _lease-N-TOKEN}. A bidder writes it, then lists the folder, and wins only if it sees no rival. Of two bidders, the one
 * that lists later sees the other's bid, so at most one wins. If neither does, both wait a random time and try again.
 */
final class Lease implements Lock {
    private static final String PREFIX = "_lease-";
    private static final Pattern NAME = Pattern.compile(PREFIX + "([0-9]{1,18})(-.+)?");
    private static final String RELEASED = "released";
    private static final int BEAT_MILLIS = 1000;
    private static final int POLL_MILLIS = 250;
    private static final int SILENT_POLLS = 20_000 / POLL_MILLIS;

    /** Lets time pass. */
    interface Clock {
        void sleep(long millis) throws InterruptedException;
    }

    private final Folder folder;
    private final Clock clock;
    private final String token = UUID.randomUUID().toString();
    private final long number;
    private final ScheduledExecutorService heart = Executors.newSingleThreadScheduledExecutor(work -> {
        Thread thread = new Thread(work, "lease");
        thread.setDaemon(true);
        return thread;
    });
    private long beats;
    private boolean released;

    Lease(Folder folder) throws IOException {
        this(folder, Thread::sleep);
    }

    Lease(Folder folder, Clock clock) throws IOException {
        this.clock = clock;
        this.folder = folder;
        number = win();
        try {
            // Version 1.0.0 makes no bids, and takes a lease by creating this file.
            folder.files().create(file(number), false).close();
        } catch (FileAlreadyExistsException | RemoteException e) {
            throw folder.files().exists(file(number))
                    ? Lock.busy(folder)
                    : new StoreException("cannot lock " + folder, e);
        }
        confirm();
        for (String name : names()) {
            if (number(name) < number) {
                folder.delete(name);
            }
        }
        var unused = heart.scheduleWithFixedDelay(this::beat, 0, BEAT_MILLIS, TimeUnit.MILLISECONDS);
    }

    private long win() throws IOException {
        while (true) {
            long last = highest(names());
            if (last == 0 || hasEnded(last)) {
                long next = last + 1;
                folder.write(folder.path(bid(next)), new byte[0]);
                if (names().stream().allMatch(name -> number(name) < next || name.equals(bid(next)))) {
                    return next;
                }
                folder.delete(bid(next));
                pause(ThreadLocalRandom.current().nextInt(2 * POLL_MILLIS));
            }
        }
    }

    /** Whether the lease was released or stays silent; false if it is no longer the highest. Throws if it beats. */
    private boolean hasEnded(long lease) throws IOException {
        String first = folder.text(PREFIX + lease);
        String now = first;
        for (int poll = 0; poll < SILENT_POLLS && !now.equals(RELEASED); poll++) {
            // Some stores show a file empty while it is being rewritten.
            if (!now.equals(first) && !now.isEmpty()) {
                throw Lock.busy(folder);
            }
            pause(POLL_MILLIS);
            if (highest(names()) != lease) {
                return false;
            }
            now = folder.text(PREFIX + lease);
        }
        return true;
    }

    private void pause(int millis) throws InterruptedIOException {
        try {
            clock.sleep(millis);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while waiting for the lease");
        }
    }

    private Path file(long lease) {
        return folder.path(PREFIX + lease);
    }

    private String bid(long lease) {
        return PREFIX + lease + "-" + token;
    }

    /** Of leases and bids alike. */
    private List<String> names() throws IOException {
        return folder.names(folder.root()).stream()
                .filter(name -> number(name) > 0)
                .toList();
    }

    private static long number(String name) {
        Matcher form = NAME.matcher(name);
        return form.matches() ? Long.parseLong(form.group(1)) : 0;
    }

    private static long highest(List<String> names) {
        return names.stream().mapToLong(Lease::number).max().orElse(0);
    }

    private synchronized void beat() {
        try {
            if (!released) {
                folder.write(file(number), (token + " " + ++beats).getBytes(UTF_8));
            }
        } catch (IOException e) {
            // A missed beat at worst loses the lease, which the next commit reports.
        }
    }

    @Override
    public void confirm() throws IOException {
        List<String> names = names();
        if (highest(names) != number || !names.contains(bid(number))) {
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
