package dev.bloomery.standard;

import dev.bloomery.spi.Capability;
import dev.bloomery.spi.FilterConfig;
import dev.bloomery.spi.FilterProvider;
import dev.bloomery.spi.HashFilter;
import dev.bloomery.spi.SnapshotReader;
import java.io.IOException;
import java.util.Set;

/** {@code blocked}: the fastest type. It has a fixed size, and one cache miss a lookup at 1%. */
public final class BlockedProvider implements FilterProvider {

  static final String NAME = "blocked";

  /** For {@link java.util.ServiceLoader}. */
  public BlockedProvider() {}

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public Set<Capability> capabilities() {
    return Set.of(Capability.STORE, Capability.MERGE);
  }

  @Override
  public Cost cost(FilterConfig config) {
    return BlockedLayout.sizedFor(config).cost(config.capacity());
  }

  @Override
  public HashFilter create(FilterConfig config) {
    return new BlockedFilter(config, new BlockedBits(BlockedLayout.sizedFor(config)));
  }

  @Override
  public HashFilter restore(FilterConfig config, SnapshotReader stored) throws IOException {
    stored.requireLayoutVersion(BlockedLayout.VERSION);
    return new BlockedFilter(config, BlockedBits.read(BlockedLayout.of(stored.geometry()), stored));
  }
}
