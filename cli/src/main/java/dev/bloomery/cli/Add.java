package dev.bloomery.cli;

import dev.bloomery.BloomFilter;
import dev.bloomery.FilterFactory;
import dev.bloomery.FilterStats;
import dev.bloomery.cli.keys.HashSpool;
import dev.bloomery.cli.keys.KeyFormat;
import dev.bloomery.spi.HashFilter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "Add keys to a filter.", footer = RedisOptions.HELP)
final class Add extends Update {

  @Mixin Overfill overfill = new Overfill();
  @Mixin RedisOptions redis = new RedisOptions();

  @Override
  void change(FilterFactory factory, Streams streams) throws IOException {
    if (RedisOptions.isAddress(operands.filter)) {
      addToRedis(factory, streams);
    } else {
      super.change(factory, streams);
    }
  }

  private void addToRedis(FilterFactory factory, Streams streams) throws IOException {
    try (BloomFilter<?> shared = redis.open(factory, operands.filter);
        HashSpool spool = new HashSpool(Path.of(System.getProperty("java.io.tmpdir")))) {
      KeyFormat format = KeyFormat.named(shared.keyType().name());
      readKeys(format, hashOf(factory, shared.spec()), spool, streams);
      RedisOptions.requireReady(shared);
      try (Progress progress = streams.progress()) {
        if (!overfill.allowed) {
          // Bits in Redis can't be taken back, so a copy shows first whether the keys fit.
          overfill.scalableWouldDo = false;
          apply(factory, RedisOptions.download(factory, shared), spool, progress);
        }
        try {
          addAll(spool, shared, progress);
        } catch (UncheckedIOException | IllegalStateException e) {
          throw new IOException("some keys may not have been added: " + Failures.describe(e), e);
        }
      }
      streams.inform(RedisOptions.label(shared.spec()) + ": added " + Figures.keys(spool.count()));
    }
  }

  @Override
  String apply(FilterFactory factory, BloomFilter<?> filter, HashSpool hashes, Progress progress)
      throws IOException {
    FilterStats before = filter.stats();
    addAll(hashes, filter, progress);
    overfill.check(factory, filter, before.expectedFpp(), before.estimatedCount() + hashes.count());
    return "added " + Figures.keys(hashes.count());
  }

  static void addAll(HashSpool hashes, BloomFilter<?> filter, Progress progress)
      throws IOException {
    HashFilter bits = filter.unwrap(HashFilter.class);
    progress.begin("adding", hashes.count());
    hashes.replay(
        bits.batchSize(),
        (batch, count) -> {
          bits.addAll(batch, count);
          progress.advance(count);
        });
  }
}
