package dev.bloomery.standard;

import dev.bloomery.spi.FilterConfig;
import dev.bloomery.spi.HashFilter;
import dev.bloomery.spi.Snapshot;
import java.util.List;

/** A filter of type {@code blocked}. */
public final class BlockedFilter implements HashFilter.Storable, HashFilter.Mergeable {

  private final FilterConfig config;
  private final BlockedBits bits;
  private final WriteGate gate = new WriteGate();

  /** Takes over some bits. The config has the five common settings, and any type. */
  public BlockedFilter(FilterConfig config, BlockedBits bits) {
    this.config =
        config.type().equals(BlockedProvider.NAME)
            ? config
            : config.with("type", BlockedProvider.NAME);
    this.bits = bits;
  }

  /** Returns the bits, to be read only. */
  public BlockedBits bits() {
    return bits;
  }

  @Override
  public FilterConfig config() {
    return config;
  }

  @Override
  public boolean add(long hash) {
    if (!gate.tryEnter()) {
      return gate.addShared(bits, hash);
    }
    try {
      return bits.addAlone(hash);
    } finally {
      gate.exit();
    }
  }

  @Override
  public boolean mightContain(long hash) {
    return bits.contains(hash);
  }

  @Override
  public void addAll(long[] hashes, int count) {
    BatchAdd batch = new BatchAdd(bits, hashes, count);
    gate.enterForBatch();
    try {
      batch.set();
    } finally {
      gate.exit();
    }
  }

  @Override
  public int mightContainAll(long[] hashes, int count, boolean[] results, int offset) {
    return BatchLookup.in(bits, hashes, count, results, offset);
  }

  @Override
  public void merge(HashFilter other) {
    bits.merge(((BlockedFilter) other).bits, gate);
  }

  @Override
  public Usage usage() {
    return bits.measure().usage(bits.layout().sizeInBits(), config.fpp(), 0);
  }

  @Override
  public Snapshot snapshot() {
    return new Snapshot(BlockedLayout.VERSION, bits.layout().geometry(), List.of(bits.view()));
  }
}
