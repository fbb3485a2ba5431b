package dev.bloomery.counting;

import dev.bloomery.spi.Capability;
import dev.bloomery.spi.FilterConfig;
import dev.bloomery.spi.FilterProvider;
import dev.bloomery.spi.HashFilter;
import dev.bloomery.spi.SnapshotReader;
import dev.bloomery.standard.BlockedLayout;
import dev.bloomery.standard.Words;
import java.io.IOException;
import java.util.Set;

/** {@code counting}: a blocked filter with a 4-bit counter for each bit, so that it can remove. */
public final class CountingProvider implements FilterProvider {

  /** For {@link java.util.ServiceLoader}. */
  public CountingProvider() {}

  @Override
  public String name() {
    return "counting";
  }

  @Override
  public Set<Capability> capabilities() {
    return Set.of(Capability.STORE, Capability.MERGE, Capability.REMOVE);
  }

  @Override
  public Cost cost(FilterConfig config) {
    BlockedLayout layout = BlockedLayout.sizedFor(config);
    Cost plain = layout.cost(config.capacity());
    return new Cost(
        (long) counterWords(layout, config) * Long.SIZE, plain.hashes(), plain.expectedFpp());
  }

  @Override
  public HashFilter create(FilterConfig config) {
    BlockedLayout layout = BlockedLayout.sizedFor(config);
    return new CountingFilter(config, layout, Words.allocate(counterWords(layout, config)));
  }

  @Override
  public HashFilter restore(FilterConfig config, SnapshotReader stored) throws IOException {
    stored.requireLayoutVersion(CountingFilter.LAYOUT_VERSION);
    BlockedLayout layout = BlockedLayout.of(stored.geometry());
    return new CountingFilter(config, layout, Words.read(stored, counterWords(layout, config)));
  }

  private static int counterWords(BlockedLayout layout, FilterConfig config) {
    long words = (long) layout.words() * Counters.BITS;
    if (words > Words.MAX) {
      throw Words.tooLarge(config.capacity(), config.fpp());
    }
    return (int) words;
  }
}
