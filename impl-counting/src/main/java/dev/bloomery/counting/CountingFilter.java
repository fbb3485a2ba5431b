package dev.bloomery.counting;

import static dev.bloomery.standard.BlockedLayout.firstMask;
import static dev.bloomery.standard.BlockedLayout.nextProbe;
import static dev.bloomery.standard.BlockedLayout.secondMask;

import dev.bloomery.counting.Counters.Steps;
import dev.bloomery.spi.FilterConfig;
import dev.bloomery.spi.HashFilter;
import dev.bloomery.spi.Snapshot;
import dev.bloomery.standard.BlockedBits;
import dev.bloomery.standard.BlockedFilter;
import dev.bloomery.standard.BlockedLayout;
import dev.bloomery.standard.Words;
import dev.bloomery.standard.WriteGate;
import java.util.List;

/**
 * A filter of type {@code counting}. Writers take turns, which is faster than an atomic operation
 * on each counter, and makes a removal's test and decrement one step. Lookups take no lock: a live
 * key's counters are above zero at every moment.
 */
final class CountingFilter
    implements HashFilter.Storable, HashFilter.Mergeable, HashFilter.Removable {

  static final int LAYOUT_VERSION = 1;

  private final FilterConfig config;
  private final BlockedLayout layout;
  private final long[] counters;
  private final WriteGate gate = new WriteGate();

  CountingFilter(FilterConfig config, BlockedLayout layout, long[] counters) {
    this.config = config;
    this.layout = layout;
    this.counters = counters;
  }

  @Override
  public FilterConfig config() {
    return config;
  }

  @Override
  public boolean add(long hash) {
    gate.enter();
    try {
      return step(hash, Steps.UP);
    } finally {
      gate.exit();
    }
  }

  @Override
  public boolean remove(long hash) {
    gate.enter();
    try {
      if (!mightContain(hash)) {
        return false;
      }
      step(hash, Steps.DOWN);
      return true;
    } finally {
      gate.exit();
    }
  }

  /** Moves all of a hash's counters, and returns whether any of them was 0. */
  private boolean step(long hash, long[] steps) {
    boolean anyZero = stepProbe(hash, steps);
    for (int left = layout.probes(); left > 1; left--) {
      hash = nextProbe(hash);
      anyZero |= stepProbe(hash, steps);
    }
    return anyZero;
  }

  private boolean stepProbe(long probe, long[] steps) {
    int first = Counters.step(counters, layout.firstWord(probe), firstMask(probe), steps);
    int second = Counters.step(counters, layout.secondWord(probe), secondMask(probe), steps);
    return first * second == 0;
  }

  @Override
  public boolean mightContain(long hash) {
    for (int left = layout.probes(); left > 1; left--, hash = nextProbe(hash)) {
      if (!passes(hash)) {
        return false;
      }
    }
    return passes(hash);
  }

  /** The first word stops nine absent keys in ten, and saves them the second cache line. */
  private boolean passes(long probe) {
    return Counters.product(counters, layout.firstWord(probe), firstMask(probe)) != 0
        && Counters.product(counters, layout.secondWord(probe), secondMask(probe)) != 0;
  }

  @Override
  public void addAll(long[] hashes, int count) {
    prefetch(hashes, count, layout.probes());
    gate.enter();
    try {
      for (int i = 0; i < count; i++) {
        step(hashes[i], Steps.UP);
      }
    } finally {
      gate.exit();
    }
  }

  @Override
  public int mightContainAll(long[] hashes, int count, boolean[] results, int offset) {
    prefetch(hashes, count, 1);
    int hits = 0;
    for (int i = 0; i < count; i++) {
      boolean hit = mightContain(hashes[i]);
      results[offset + i] = hit;
      hits += hit ? 1 : 0;
    }
    return hits;
  }

  private void prefetch(long[] hashes, int count, int probes) {
    if (!Words.outgrowsCache(counters)) {
      return;
    }
    long[] places = new long[2 * count * probes];
    int placed = 0;
    for (int i = 0; i < count; i++) {
      long probe = hashes[i];
      for (int left = probes; left > 0; left--, probe = nextProbe(probe)) {
        places[placed++] = Words.PADDING + (long) Counters.BITS * layout.firstWord(probe);
        places[placed++] = Words.PADDING + (long) Counters.BITS * layout.secondWord(probe);
      }
    }
    Words.prefetch(counters, places, placed);
  }

  @Override
  public void merge(HashFilter other) {
    CountingFilter source = (CountingFilter) other;
    layout.requireSame(source.layout);
    Words.merge(counters, source.counters, gate, Counters::add);
  }

  @Override
  public HashFilter toPlain() {
    long[] words = Words.allocate(layout.words());
    for (int word = 0; word < layout.words(); word++) {
      Words.set(words, word, Counters.plainWord(counters, word));
    }
    return new BlockedFilter(config, new BlockedBits(layout, words));
  }

  @Override
  public Usage usage() {
    return layout
        .measure(word -> Counters.plainWord(counters, word))
        .usage(
            Counters.BITS * layout.sizeInBits(), config.fpp(), Counters.countSaturated(counters));
  }

  @Override
  public Snapshot snapshot() {
    return new Snapshot(LAYOUT_VERSION, layout.geometry(), List.of(Words.view(counters)));
  }
}
