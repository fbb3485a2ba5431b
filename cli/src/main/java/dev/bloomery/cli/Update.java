package dev.bloomery.cli;

import dev.bloomery.BloomFilter;
import dev.bloomery.FilterFactory;
import dev.bloomery.FilterFileInfo;
import dev.bloomery.FilterSpec;
import dev.bloomery.cli.keys.HashSpool;
import dev.bloomery.cli.keys.KeyFormat;
import dev.bloomery.cli.keys.KeyHasher;
import dev.bloomery.spi.FilterProvider;
import dev.bloomery.spi.HashFilter;
import dev.bloomery.spi.SeededHash;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import picocli.CommandLine.Mixin;

/**
 * A command that changes a saved filter by some keys. It reads them all before it takes the lock,
 * so a slow pipe holds up no other command.
 */
abstract class Update extends Subcommand {

  @Mixin Operands operands = new Operands();

  /** Refuses, before any key is read, a type that can't be changed in this way. */
  void requireSupport(FilterProvider type) {}

  /** Changes the loaded filter and says what was done, or throws to leave the file as it was. */
  abstract String apply(
      FilterFactory factory, BloomFilter<?> filter, HashSpool hashes, Progress progress)
      throws IOException;

  @Override
  final int run(FilterFactory factory, Streams streams) throws IOException {
    Optional<String> mistake = operands.mistakenFile();
    if (mistake.isPresent()) {
      throw new IllegalArgumentException(mistake.get());
    }
    change(factory, streams);
    return 0;
  }

  void change(FilterFactory factory, Streams streams) throws IOException {
    Path path = Path.of(operands.filter);
    FilterFile file = new FilterFile(path);
    FilterFileInfo info = file.inspect();
    requireSupport(factory.type(info.spec().type()));
    KeyFormat format = KeyFormat.named(info.keyType());
    try (HashSpool spool = new HashSpool(file.writableFolder())) {
      readKeys(format, hashOf(factory, info.spec()), spool, streams);
      file.whileLocked(
          streams,
          () -> {
            BloomFilter<?> filter = file.load(factory, format.keyType());
            requireSameHash(info.spec(), filter.spec());
            String summary;
            try (Progress progress = streams.progress()) {
              summary = apply(factory, filter, spool, progress);
            }
            file.save(filter);
            streams.inform(path + ": " + summary);
          });
    }
  }

  final void readKeys(KeyFormat format, SeededHash hash, HashSpool spool, Streams streams)
      throws IOException {
    try (Progress progress = streams.progress()) {
      KeyHasher hasher = new KeyHasher(format, hash, HashFilter.DEFAULT_BATCH_SIZE, spool);
      operands.readKeys(hasher, streams.in(), progress);
    }
  }

  private void requireSameHash(FilterSpec before, FilterSpec now) throws IOException {
    if (!before.hash().equals(now.hash()) || before.seed() != now.seed()) {
      throw new IOException(
          operands.filter
              + ": it was rebuilt with another hash or seed while the keys were read: run again");
    }
  }
}
