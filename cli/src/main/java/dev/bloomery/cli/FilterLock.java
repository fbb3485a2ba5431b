package dev.bloomery.cli;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Makes the commands that change one filter take turns. A save replaces the filter's file, so the
 * lock is on a file beside it, which its holder deletes. The system releases it if that one dies.
 */
final class FilterLock implements Closeable {

  private final Path path;
  private final FileChannel locked;

  /** Stays open because POSIX drops a process's lock when it closes any channel on the file. */
  private final FileChannel reopened;

  private FilterLock(Path path, FileChannel locked, FileChannel reopened) {
    this.path = path;
    this.locked = locked;
    this.reopened = reopened;
  }

  /** Waits for the lock of the filter at a path with no symbolic link in its last part. */
  static FilterLock acquire(Path filter, Runnable onWait) throws IOException {
    Path path = filter.resolveSibling("." + filter.getFileName() + ".lock");
    while (true) {
      FileChannel channel = FileChannel.open(path, CREATE, WRITE);
      FileChannel reopened = null;
      try {
        if (channel.tryLock() == null) {
          onWait.run();
          channel.lock();
        }
        reopened = reopenIfLocked(path);
        if (reopened != null) {
          return new FilterLock(path, channel, reopened);
        }
      } finally {
        if (reopened == null) {
          channel.close();
        }
      }
    }
  }

  /**
   * The last holder may have deleted the file that this process has locked. The JVM refuses a
   * second lock on one file, so a refusal proves that the path still leads to it.
   */
  private static @Nullable FileChannel reopenIfLocked(Path path) throws IOException {
    FileChannel channel;
    try {
      channel = FileChannel.open(path, WRITE);
    } catch (NoSuchFileException deleted) {
      return null;
    }
    try {
      channel.tryLock();
    } catch (OverlappingFileLockException sameFile) {
      return channel;
    }
    channel.close();
    return null;
  }

  @Override
  public void close() throws IOException {
    try (locked;
        reopened) {
      Files.deleteIfExists(path);
    }
  }
}
