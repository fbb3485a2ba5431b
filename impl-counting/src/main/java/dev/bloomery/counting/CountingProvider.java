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
    Cost plain = layout(config).cost(config.capacity());
    return new Cost(Counters.BITS * plain.sizeInBits(), plain.hashes(), plain.expectedFpp());
  }

  @Override
  public HashFilter create(FilterConfig config) {
    BlockedLayout layout = layout(config);
    long[] flags = Words.allocate(layout.words());
    long[] planes = Words.allocate(Planes.COUNT * layout.words());
    return new CountingFilter(config, layout, new Counters(flags, planes, new Spill()));
  }

  @Override
  public HashFilter restore(FilterConfig config, SnapshotReader stored) throws IOException {
    BlockedLayout layout = CounterFormat.readLayout(stored);
    return new CountingFilter(config, layout, CounterFormat.read(layout, stored));
  }

  private static BlockedLayout layout(FilterConfig config) {
    BlockedLayout layout = BlockedLayout.sizedFor(config);
    if (layout.words() > Words.MAX / Counters.BITS) {
      throw Words.tooLarge(config.capacity(), config.fpp());
    }
    return layout;
  }
}
