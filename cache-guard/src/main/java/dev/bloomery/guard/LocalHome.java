package dev.bloomery.guard;

import dev.bloomery.BloomFilter;
import dev.bloomery.BloomFilters;
import dev.bloomery.FilterSpec;
import dev.bloomery.KeyType;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A filter and a cache in this process. */
record LocalHome<K, V>(KeyType<K> keyType, ValueCache<V> cache) implements Home<K, V> {

  @Override
  public Generation<K> successor(@Nullable Generation<K> old, FilterSpec spec) {
    return restart(spec);
  }

  @Override
  public Generation<K> restart(FilterSpec spec) {
    return new LocalGeneration<>(BloomFilters.create(spec, keyType));
  }

  @Override
  public void close() {}

  private static final class LocalGeneration<K> implements Generation<K> {
    private final BloomFilter<K> filter;
    private volatile boolean ready;

    LocalGeneration(BloomFilter<K> filter) {
      this.filter = filter;
    }

    @Override
    public long capacity() {
      return filter.spec().capacity();
    }

    @Override
    public Verdict check(K key) {
      if (!ready) {
        return Verdict.UNKNOWN;
      }
      return filter.mightContain(key) ? Verdict.MAYBE : Verdict.ABSENT;
    }

    @Override
    public Verdict[] checkAll(List<K> keys) {
      if (!ready) {
        return Verdict.allUnknown(keys.size());
      }
      boolean[] maybe = new boolean[keys.size()];
      filter.mightContainAll(keys, maybe);
      Verdict[] verdicts = new Verdict[maybe.length];
      Arrays.setAll(verdicts, i -> maybe[i] ? Verdict.MAYBE : Verdict.ABSENT);
      return verdicts;
    }

    @Override
    public boolean addAll(List<K> keys) {
      filter.addAll(keys);
      return true;
    }

    @Override
    public Condition condition() {
      return ready ? Condition.READY : Condition.UNFINISHED;
    }

    @Override
    public boolean overfull() {
      return filter.stats().overCapacity();
    }

    /** Every open write is in this process, and is carried over before a scan starts. */
    @Override
    public boolean settled() {
      return true;
    }

    @Override
    public boolean claimScan() {
      return true;
    }

    @Override
    public void releaseScan() {}

    @Override
    public BloomFilter<K> draft() {
      return filter;
    }

    @Override
    public void finish(BloomFilter<K> draft) {
      ready = true;
    }
  }
}
