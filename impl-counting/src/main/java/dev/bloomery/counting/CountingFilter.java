package dev.bloomery.counting;

import static dev.bloomery.standard.BlockedLayout.firstMask;
import static dev.bloomery.standard.BlockedLayout.nextProbe;
import static dev.bloomery.standard.BlockedLayout.secondMask;

import dev.bloomery.spi.FilterConfig;
import dev.bloomery.spi.HashFilter;
import dev.bloomery.spi.Snapshot;
import dev.bloomery.standard.BatchAdd;
import dev.bloomery.standard.BatchLookup;
import dev.bloomery.standard.BlockedBits;
import dev.bloomery.standard.BlockedFilter;
import dev.bloomery.standard.BlockedLayout;
import dev.bloomery.standard.Words;
import dev.bloomery.standard.WriteGate;
import java.lang.invoke.VarHandle;

/**
 * A filter of type {@code counting}. Writers take turns, which is faster than an atomic operation
 * on each word, and makes a removal's test and decrement one step. Lookups take no lock: a live
 * key's flags are set at every moment.
 */
final class CountingFilter
    implements HashFilter.Storable, HashFilter.Mergeable, HashFilter.Removable {

  private static final int MERGE_CHUNK = 1024;

  private final FilterConfig config;
  private final BlockedLayout layout;
  private final Counters counters;
  private final BlockedBits flags;
  private final WriteGate gate = new WriteGate();

  CountingFilter(FilterConfig config, BlockedLayout layout, Counters counters) {
    this.config = config;
    this.layout = layout;
    this.counters = counters;
    this.flags = new BlockedBits(layout, counters.flags());
  }

  @Override
  public FilterConfig config() {
    return config;
  }

  @Override
  public boolean mightContain(long hash) {
    return flags.contains(hash);
  }

  @Override
  public int mightContainAll(long[] hashes, int count, boolean[] results, int offset) {
    return BatchLookup.in(flags, hashes, count, results, offset);
  }

  @Override
  public boolean add(long hash) {
    gate.enter();
    try {
      return increment(hash);
    } finally {
      gate.exit();
    }
  }

  private boolean increment(long hash) {
    long wereZero = incrementProbe(hash);
    for (int left = layout.probes(); left > 1; left--) {
      hash = nextProbe(hash);
      wereZero |= incrementProbe(hash);
    }
    return wereZero != 0;
  }

  private long incrementProbe(long probe) {
    return counters.increment(
        layout.firstWord(probe), firstMask(probe), layout.secondWord(probe), secondMask(probe));
  }

  @Override
  public boolean remove(long hash) {
    gate.enter();
    try {
      return layout.probes() == 1 ? decrementProbe(hash) : decrementAll(hash);
    } finally {
      gate.exit();
    }
  }

  private boolean decrementAll(long probe) {
    if (!flags.contains(probe)) {
      return false;
    }
    for (int left = layout.probes(); left > 0; left--, probe = nextProbe(probe)) {
      decrementProbe(probe);
    }
    return true;
  }

  private boolean decrementProbe(long probe) {
    return counters.decrement(
        layout.firstWord(probe), firstMask(probe), layout.secondWord(probe), secondMask(probe));
  }

  @Override
  public void addAll(long[] hashes, int count) {
    BatchAdd batch = new BatchAdd(flags, hashes, count);
    if (Words.outgrowsCache(counters.planes())) {
      prefetchPlanes(batch);
    }
    gate.enter();
    try {
      for (int i = 0; i < batch.size(); i++) {
        long probe = batch.probe(i);
        counters.increment(
            batch.firstWord(i), firstMask(probe), batch.secondWord(i), secondMask(probe));
      }
    } finally {
      gate.exit();
    }
  }

  private void prefetchPlanes(BatchAdd batch) {
    long[] places = new long[2 * batch.size()];
    for (int i = 0; i < batch.size(); i++) {
      places[2 * i] = Counters.planesAt(batch.firstWord(i));
      places[2 * i + 1] = Counters.planesAt(batch.secondWord(i));
    }
    Words.prefetch(counters.planes(), places, places.length);
  }

  @Override
  public void merge(HashFilter other) {
    CountingFilter source = (CountingFilter) other;
    layout.requireSame(source.layout);
    for (int next = 0; next < layout.words(); next += MERGE_CHUNK) {
      int start = next;
      int end = Math.min(start + MERGE_CHUNK, layout.words());
      gate.holdWith(source.gate, () -> counters.add(source.counters, start, end));
    }
  }

  @Override
  public HashFilter toPlain() {
    BlockedBits plain = new BlockedBits(layout);
    VarHandle.acquireFence();
    plain.mergeAlone(flags);
    return new BlockedFilter(config, plain);
  }

  @Override
  public Usage usage() {
    long sizeInBits = Counters.BITS * layout.sizeInBits() + gate.read(counters.spill()::sizeInBits);
    long saturated = gate.read(counters.spill()::countSaturated);
    return flags.measure().usage(sizeInBits, config.fpp(), saturated);
  }

  @Override
  public Snapshot snapshot() {
    return CounterFormat.write(layout, counters, gate);
  }
}
