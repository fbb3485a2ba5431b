package com.example.partitioned;

import dev.bloomery.spi.FilterConfig;
import dev.bloomery.spi.HashFilter;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.stream.IntStream;

/** k partitions of s bits each. */
record PartitionedFilter(FilterConfig config, int k, long s, AtomicLongArray words)
    implements HashFilter.Mergeable {

  PartitionedFilter(FilterConfig config, int k, long s) {
    this(config, k, s, new AtomicLongArray((int) (k * s / 64 + 1)));
  }

  @Override
  public boolean add(long hash) {
    boolean changed = false;
    for (int partition = 0; partition < k; partition++) {
      long bit = bit(hash, partition);
      changed |= (or((int) (bit / 64), 1L << bit) & 1L << bit) == 0;
    }
    return changed;
  }

  @Override
  public boolean mightContain(long hash) {
    for (int partition = 0; partition < k; partition++) {
      long bit = bit(hash, partition);
      if ((words.get((int) (bit / 64)) & 1L << bit) == 0) {
        return false;
      }
    }
    return true;
  }

  @Override
  public void merge(HashFilter other) {
    PartitionedFilter source = (PartitionedFilter) other;
    if (source.k != k || source.s != s) {
      throw new IllegalArgumentException(
          "can't merge %s x %s bits into %s x %s".formatted(source.k, source.s, k, s));
    }
    IntStream.range(0, words.length()).forEach(i -> or(i, source.words.get(i)));
  }

  @Override
  public Usage usage() {
    long set = IntStream.range(0, words.length()).mapToLong(i -> Long.bitCount(words.get(i))).sum();
    double fill = Math.min((double) set, k * s - 0.5) / (k * s); // Below 1, for a finite count.
    double rate = Math.pow(fill, k);
    return new Usage(k * s, Math.round(-s * Math.log1p(-fill)), rate, rate > config.fpp());
  }

  /** Remixes the hash for each partition. Stepping by a second hash would fail rule F10. */
  private long bit(long hash, int partition) {
    long mixed = hash + partition * 0x9E3779B97F4A7C15L;
    mixed = (mixed ^ mixed >>> 32) * 0xD6E8FEB86659FD93L;
    mixed = (mixed ^ mixed >>> 32) * 0xD6E8FEB86659FD93L;
    return partition * s + Math.multiplyHigh(mixed >>> 1, 2 * s);
  }

  private long or(int word, long mask) {
    return words.getAndAccumulate(word, mask, (a, b) -> a | b);
  }
}
