package dev.bloomery.cli;

import dev.bloomery.BloomFilter;
import dev.bloomery.FilterFactory;
import dev.bloomery.cli.keys.HashSpool;
import dev.bloomery.spi.Capability;
import dev.bloomery.spi.FilterProvider;
import dev.bloomery.spi.HashFilter;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Remove keys from a counting filter. Give only keys that were added.")
final class Remove extends Update {

  @Option(
      names = "--skip-absent",
      order = 60,
      description = "Go on when some keys are certainly absent. Other keys may then be lost.")
  boolean skipAbsent;

  private long absent;

  @Override
  void requireSupport(FilterProvider type) {
    if (!type.capabilities().contains(Capability.REMOVE)) {
      throw new IllegalArgumentException(
          "%s has type=%s, which can't remove keys: build it with --spec type=counting"
              .formatted(operands.filter, type.name()));
    }
  }

  @Override
  String apply(FilterFactory factory, BloomFilter<?> filter, HashSpool hashes, Progress progress)
      throws IOException {
    HashFilter.Removable counters = filter.unwrap(HashFilter.Removable.class);
    progress.begin("removing", hashes.count());
    hashes.replay(
        counters.batchSize(),
        (batch, count) -> {
          for (int i = 0; i < count; i++) {
            absent += counters.remove(batch[i]) ? 0 : 1;
          }
          progress.advance(count);
        });
    // A list with some strangers may have more that read as present, and took other keys' counts.
    if (absent > 0 && !skipAbsent) {
      throw new IllegalArgumentException(
          ("nothing was removed: %s of %s can't be in %s as often as listed, and removing keys that"
                  + " were never added can lose others. Correct the list, or pass --skip-absent")
              .formatted(Figures.count(absent), Figures.keys(hashes.count()), operands.filter));
    }
    return "removed " + Figures.keys(hashes.count() - absent);
  }
}
