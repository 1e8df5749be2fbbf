package shatter.store;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** The right to write to a results folder. One that a dead run held is never in the way for long. */
interface Lock extends Closeable {
    /** Throws if another run has taken over, as none can from the operating system's lock. */
    default void confirm() throws IOException {}

    static Lock acquire(Folder folder) throws IOException {
        return folder.isLocal() ? local(folder) : new Lease(folder);
    }

    static StoreException busy(Folder folder) {
        return new StoreException(
                "another run is writing to " + folder + "; wait for it, or choose another folder with --results");
    }

    /** The operating system's lock, which ends with the process. */
    private static Lock local(Folder folder) throws IOException {
        FileChannel channel = FileChannel.open(
                Path.of(folder.path("_lock").toUri().getPath()), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        boolean held;
        try {
            held = channel.tryLock() != null;
        } catch (OverlappingFileLockException e) {
            held = false;
        }
        if (!held) {
            channel.close();
            throw busy(folder);
        }
        return channel::close;
    }
}
