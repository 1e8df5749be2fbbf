package shatter.input;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.SeekableByteChannel;
import org.apache.hadoop.fs.FSDataInputStream;
import shatter.input.sheet.SourceFile;

/** A file of any of Hadoop's file systems, as the zip library wants it. */
final class HadoopChannel implements SeekableByteChannel {
    private final long size;
    private final FSDataInputStream in;
    private final ReadableByteChannel forwards;

    HadoopChannel(SourceFile file) throws IOException {
        size = file.length();
        in = file.open();
        forwards = Channels.newChannel(in);
    }

    @Override
    public int read(ByteBuffer into) throws IOException {
        return forwards.read(into);
    }

    @Override
    public long position() throws IOException {
        return in.getPos();
    }

    @Override
    public SeekableByteChannel position(long position) throws IOException {
        in.seek(position);
        return this;
    }

    @Override
    public long size() {
        return size;
    }

    @Override
    public int write(ByteBuffer from) {
        throw new NonWritableChannelException();
    }

    @Override
    public SeekableByteChannel truncate(long length) {
        throw new NonWritableChannelException();
    }

    @Override
    public boolean isOpen() {
        return forwards.isOpen();
    }

    @Override
    public void close() throws IOException {
        forwards.close();
    }
}
