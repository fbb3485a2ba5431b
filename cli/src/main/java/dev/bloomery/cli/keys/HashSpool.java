package dev.bloomery.cli.keys;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps hashes until there is a filter to put them in. It lets a command read its input once, even
 * from a pipe, and in constant memory: past 1 MiB, the hashes go to a temporary file.
 */
public final class HashSpool implements KeyBatch.Sink, Closeable {

  private final Path folder;
  private final ByteBuffer bytes =
      ByteBuffer.allocateDirect(1 << 20).order(ByteOrder.nativeOrder());
  private final LongBuffer hashes = bytes.asLongBuffer();
  private @Nullable FileChannel file;
  private long count;

  /** Takes the folder for the temporary file. The system's own may be in memory, or small. */
  public HashSpool(Path folder) {
    this.folder = folder;
  }

  public long count() {
    return count;
  }

  @Override
  public void accept(KeyBatch batch) throws IOException {
    if (hashes.remaining() < batch.count()) {
      spill();
    }
    hashes.put(batch.hashes(), 0, batch.count());
    count += batch.count();
  }

  /** Hands over every hash in order, as an array and a count. It may be called again. */
  public void replay(int batchSize, ObjIntConsumer<long[]> action) throws IOException {
    long[] batch = new long[batchSize];
    if (file == null) {
      drain(hashes.duplicate().flip(), batch, action);
      return;
    }
    spill();
    file.position(0);
    for (long left = count; left > 0; left -= hashes.limit()) {
      hashes.clear().limit((int) Math.min(left, hashes.capacity()));
      bytes.clear().limit(hashes.limit() * Long.BYTES);
      while (bytes.hasRemaining()) {
        if (file.read(bytes) < 0) {
          throw new EOFException("a temporary file in " + folder + " was cut short");
        }
      }
      drain(hashes, batch, action);
    }
    hashes.rewind(); // Leaves nothing for the next spill.
  }

  private static void drain(LongBuffer hashes, long[] batch, ObjIntConsumer<long[]> action) {
    while (hashes.hasRemaining()) {
      int size = Math.min(batch.length, hashes.remaining());
      hashes.get(batch, 0, size);
      action.accept(batch, size);
    }
  }

  private void spill() throws IOException {
    if (file == null) {
      // Files.createTempFile would spend 20 ms on starting a SecureRandom.
      String unique = Long.toHexString(ThreadLocalRandom.current().nextLong());
      Path temporary = folder.resolve(".bloomery-" + unique + ".tmp");
      file = FileChannel.open(temporary, CREATE_NEW, READ, WRITE, DELETE_ON_CLOSE);
    }
    bytes.clear().limit(hashes.position() * Long.BYTES);
    try {
      while (bytes.hasRemaining()) {
        file.write(bytes);
      }
    } catch (IOException e) {
      throw new IOException("a temporary file in " + folder + ": " + e.getMessage(), e);
    }
    hashes.clear();
  }

  @Override
  public void close() throws IOException {
    if (file != null) {
      file.close();
    }
  }
}
