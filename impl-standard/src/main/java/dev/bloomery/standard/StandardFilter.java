package dev.bloomery.standard;

import static dev.bloomery.standard.StandardLayout.nextProbe;
import static dev.bloomery.standard.StandardLayout.position;
import static dev.bloomery.standard.Words.PADDING;

import dev.bloomery.spi.FilterConfig;
import dev.bloomery.spi.HashFilter;
import dev.bloomery.spi.Snapshot;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.List;

/** A filter of type {@code standard}. */
final class StandardFilter implements HashFilter.Storable, HashFilter.Mergeable, WriteGate.Target {

  /** An absent key passes a bit half the time, so a branch on each one would be a coin toss. */
  private static final int BITS_PER_BRANCH = 4;

  private static final Scratch PLACES = new Scratch();

  private final FilterConfig config;
  private final StandardLayout layout;
  private final long[] words;
  private final long m;
  private final int k;
  private final WriteGate gate = new WriteGate();

  StandardFilter(FilterConfig config, StandardLayout layout, long[] words) {
    this.config = config;
    this.layout = layout;
    this.words = words;
    this.m = layout.bits();
    this.k = layout.hashes();
  }

  @Override
  public FilterConfig config() {
    return config;
  }

  @Override
  public boolean add(long hash) {
    if (!gate.tryEnter()) {
      return gate.addShared(this, hash);
    }
    try {
      return addAlone(hash);
    } finally {
      gate.exit();
    }
  }

  @Override
  public boolean addAlone(long probe) {
    long[] words = this.words;
    long m = this.m;
    long changed = 0;
    for (int left = k; left > 0; left--, probe = nextProbe(probe)) {
      long bit = position(probe, m);
      changed |= Words.orAlone(words, (int) (bit >>> 6), 1L << bit);
    }
    return changed != 0;
  }

  @Override
  public boolean addAtomically(long probe) {
    fetch(probe);
    long changed = 0;
    for (int left = k; left > 0; left--, probe = nextProbe(probe)) {
      long bit = position(probe, m);
      changed |= Words.orAtomically(words, (int) (bit >>> 6), 1L << bit);
    }
    return changed != 0;
  }

  /** Overlaps a key's cache misses, which atomic operations would take one by one. */
  private void fetch(long probe) {
    for (int left = k; left > 0; left--, probe = nextProbe(probe)) {
      Words.get(words, (int) (position(probe, m) >>> 6));
    }
  }

  @Override
  public boolean mightContain(long probe) {
    long[] words = this.words;
    long m = this.m;
    long pass = 1;
    for (int tested = 1, k = this.k; tested <= k; tested++, probe = nextProbe(probe)) {
      long bit = position(probe, m);
      pass &= Words.get(words, (int) (bit >>> 6)) >>> bit;
      if (tested % BITS_PER_BRANCH == 0 && pass == 0) {
        return false;
      }
    }
    return pass != 0;
  }

  @Override
  public void addAll(long[] probes, int count) {
    long[] words = this.words;
    for (int left = k; left > 0; left--) {
      long[] places = locateAndAdvance(probes, count);
      gate.enterForBatch();
      try {
        for (int i = 0; i < count; i++) {
          long place = places[i];
          words[(int) place] |= 1L << (place >>> 32);
        }
      } finally {
        gate.exit();
      }
    }
  }

  /**
   * Returns each probe's array index, with its bit's number above that, and replaces the probes
   * with the next. On a large filter, fetching the words first more than halves a batch's time.
   */
  private long[] locateAndAdvance(long[] probes, int count) {
    long[] places = PLACES.atLeast(count);
    long m = this.m;
    for (int i = 0; i < count; i++) {
      long bit = position(probes[i], m);
      places[i] = bit << 32 | (PADDING + (bit >>> 6));
      probes[i] = nextProbe(probes[i]);
    }
    if (Words.outgrowsCache(words)) {
      Words.prefetch(words, places, count);
    }
    return places;
  }

  /** Tests one bit of every key still in the running, without a branch, and drops the failures. */
  @Override
  public int mightContainAll(long[] probes, int count, boolean[] results, int offset) {
    VarHandle.acquireFence();
    int[] owners = new int[count];
    Arrays.setAll(owners, i -> offset + i);
    int running = count;
    for (int left = k; left > 0 && running > 0; left--) {
      running = keepPassing(probes, owners, running);
    }
    Arrays.fill(results, offset, offset + count, false);
    for (int i = 0; i < running; i++) {
      results[owners[i]] = true;
    }
    return running;
  }

  private int keepPassing(long[] probes, int[] owners, int count) {
    long[] words = this.words;
    long[] places = locateAndAdvance(probes, count);
    int kept = 0;
    for (int i = 0; i < count; i++) {
      long place = places[i];
      probes[kept] = probes[i];
      owners[kept] = owners[i];
      kept += (int) (words[(int) place] >>> (place >>> 32)) & 1;
    }
    return kept;
  }

  @Override
  public void merge(HashFilter other) {
    StandardFilter source = (StandardFilter) other;
    if (m != source.m || k != source.k) {
      throw Sizing.unlikeGeometry(layout, source.layout);
    }
    Words.merge(words, source.words, gate);
  }

  @Override
  public Usage usage() {
    VarHandle.acquireFence();
    long bitsSet = 0;
    for (long word : words) {
      bitsSet += Long.bitCount(word);
    }
    // With an explicit m and k there is no target but the rate that they give at capacity.
    double target =
        config.get("fpp").isPresent()
            ? config.fpp()
            : StandardSizing.quantileRate(m, k, config.capacity())
                + Sizing.hashFloor(config.capacity());
    return Fill.ofStandard(layout, Math.min(bitsSet, m)).usage(m, target, 0);
  }

  @Override
  public Snapshot snapshot() {
    return new Snapshot(StandardLayout.VERSION, layout.geometry(), List.of(Words.view(words)));
  }
}
