package dev.bloomery.cli;

import dev.bloomery.BloomFilter;
import dev.bloomery.BloomFilters;
import dev.bloomery.FilterFactory;
import dev.bloomery.FilterFileInfo;
import dev.bloomery.KeyType;
import dev.bloomery.cli.keys.KeyFormat;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A filter's file, whatever its key type. */
record FilterFile(Path path) {

  FilterFileInfo inspect() throws IOException {
    requireRegular();
    return BloomFilters.inspect(path);
  }

  KeyType<?> keyType() throws IOException {
    return KeyFormat.keyTypeNamed(inspect().keyType());
  }

  BloomFilter<?> load(FilterFactory factory) throws IOException {
    return load(factory, keyType());
  }

  <T> BloomFilter<T> load(FilterFactory factory, KeyType<T> keyType) throws IOException {
    requireRegular();
    return factory.load(path, keyType);
  }

  /** Returns the folder that a save writes in. Ask early, to refuse before any long work. */
  Path writableFolder() throws IOException {
    requireRegular();
    Path folder = target().getParent();
    if (folder == null || !Files.isDirectory(folder)) {
      throw new IOException(path + ": its folder doesn't exist");
    }
    if (!Files.isWritable(folder) || (Files.exists(path) && !Files.isWritable(path))) {
      throw new IOException(path + ": permission denied: it and its folder must be writable");
    }
    return folder;
  }

  /** Changes the file while no other command can. */
  void whileLocked(Streams streams, Change change) throws IOException {
    Runnable onWait = () -> streams.inform("waiting for another command to finish with " + path);
    OrderlyStop stop = new OrderlyStop();
    try (stop) {
      FilterLock lock = FilterLock.acquire(target(), onWait);
      try (lock) {
        change.apply();
      }
    } catch (IOException e) {
      throw Thread.currentThread().isInterrupted() ? new IOException(path + ": interrupted", e) : e;
    }
  }

  void save(BloomFilter<?> filter) throws IOException {
    try {
      filter.save(path);
    } catch (FileSystemException namesItsFile) {
      throw namesItsFile;
    } catch (IOException e) {
      throw new IOException(path + ": " + e.getMessage(), e);
    }
  }

  private Path target() throws IOException {
    return Files.exists(path) ? path.toRealPath() : path.toAbsolutePath();
  }

  private void requireRegular() throws IOException {
    if (RedisOptions.isAddress(path.toString())) {
      throw new IOException(
          "this needs a file: only check, add, info, publish and download reach Redis");
    }
    if (path.toString().equals("-") || (Files.exists(path) && !Files.isRegularFile(path))) {
      throw new IOException(path + ": a filter must be a regular file");
    }
  }

  @FunctionalInterface
  interface Change {
    void apply() throws IOException;
  }
}
