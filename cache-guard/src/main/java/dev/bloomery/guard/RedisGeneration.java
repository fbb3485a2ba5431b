package dev.bloomery.guard;

import dev.bloomery.BloomFilter;
import dev.bloomery.FilterFactory;
import dev.bloomery.KeyType;
import dev.bloomery.redis.store.Answer;
import dev.bloomery.redis.store.Lease;
import dev.bloomery.redis.store.StoredFilter;
import dev.bloomery.spi.SeededHash;
import dev.bloomery.standard.BlockedFilter;
import java.util.Arrays;
import java.util.List;

/** A guard's filter in Redis. */
final class RedisGeneration<K> implements Generation<K> {

  private final StoredFilter stored;
  private final KeyType<K> keyType;
  private final SeededHash hash;
  private final Lease scanLease;

  /** Counted from when this process first saw the filter, so no two clocks are compared. */
  private final long settledAt;

  RedisGeneration(StoredFilter stored, KeyType<K> keyType, Timing timing) {
    this.stored = stored;
    this.keyType = keyType;
    this.hash =
        FilterFactory.installed().hash(stored.settings().hash()).withSeed(stored.settings().seed());
    this.scanLease = stored.scanLease(timing.scanLease());
    this.settledAt = System.nanoTime() + timing.commitDeadline().toNanos();
  }

  long id() {
    return stored.id();
  }

  @Override
  public long capacity() {
    return stored.settings().capacity();
  }

  @Override
  public Verdict check(K key) {
    return verdict(stored.lookUp(new long[] {hash(key)}, 1)[0]);
  }

  @Override
  public Verdict[] checkAll(List<K> keys) {
    return Chunks.of(keys, stored.batchSize()).stream()
        .flatMap(chunk -> Arrays.stream(stored.lookUp(hashAll(chunk), chunk.size())))
        .map(RedisGeneration::verdict)
        .toArray(Verdict[]::new);
  }

  private static Verdict verdict(Answer answer) {
    return switch (answer) {
      case ABSENT -> Verdict.ABSENT;
      case MAYBE -> Verdict.MAYBE;
      case UNKNOWN -> Verdict.UNKNOWN;
    };
  }

  @Override
  public boolean addAll(List<K> keys) {
    for (List<K> chunk : Chunks.of(keys, stored.batchSize())) {
      long[] hashes = hashAll(chunk);
      try {
        stored.add(hashes, hashes.length);
      } catch (IllegalStateException noLongerWhole) {
        return false;
      }
    }
    return true;
  }

  private long[] hashAll(List<K> keys) {
    return keys.stream().mapToLong(this::hash).toArray();
  }

  private long hash(K key) {
    byte[] bytes = keyType.encode(key);
    return hash.hash(bytes, 0, bytes.length);
  }

  @Override
  public Condition condition() {
    return switch (stored.health()) {
      case READY -> Condition.READY;
      case UNFINISHED -> Condition.UNFINISHED;
      case UNREACHABLE -> Condition.UNREACHABLE;
      case ROLLED_BACK, LOST, REPLACED -> Condition.BROKEN;
    };
  }

  @Override
  public boolean overfull() {
    return stored.measure().overCapacity();
  }

  @Override
  public boolean settled() {
    return System.nanoTime() - settledAt >= 0;
  }

  @Override
  public boolean claimScan() {
    return scanLease.take();
  }

  @Override
  public void releaseScan() {
    scanLease.close();
  }

  @Override
  public BloomFilter<K> draft() {
    return FilterFactory.installed().wrap(stored.draft(), keyType);
  }

  @Override
  public void finish(BloomFilter<K> draft) {
    stored.finish(draft.unwrap(BlockedFilter.class));
  }
}
