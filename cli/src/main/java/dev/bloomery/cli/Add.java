package dev.bloomery.cli;

import dev.bloomery.BloomFilter;
import dev.bloomery.FilterFactory;
import dev.bloomery.FilterStats;
import dev.bloomery.cli.keys.HashSpool;
import dev.bloomery.spi.HashFilter;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "Add keys to a filter.")
final class Add extends Update {

  @Mixin Overfill overfill = new Overfill();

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
