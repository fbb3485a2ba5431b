package dev.bloomery;

import dev.bloomery.spi.HashFilter;
import java.util.Objects;

/** The front's unboxed routes for longs. */
@SuppressWarnings("serial") // Serialized through a proxy.
class LongFilter extends TypedFilter<Long> implements LongBloomFilter {

  LongFilter(FilterFactory factory, HashFilter filter) {
    super(factory, filter, KeyType.LONG);
  }

  @Override
  public final boolean add(long key) {
    return filter.add(hash.hashLong(key));
  }

  @Override
  public final boolean mightContain(long key) {
    return filter.mightContain(hash.hashLong(key));
  }

  @Override
  public final void addAll(long[] keys, int offset, int length) {
    Objects.checkFromIndexSize(offset, length, keys.length);
    long[] hashes = newBatch(length);
    for (int done = 0; done < length; ) {
      int count = hashBatch(keys, offset + done, length - done, hashes);
      filter.addAll(hashes, count);
      done += count;
    }
  }

  @Override
  public final int mightContainAll(long[] keys, int offset, int length, boolean[] results) {
    Objects.checkFromIndexSize(offset, length, keys.length);
    requireRoom(length, results);
    long[] hashes = newBatch(length);
    int hits = 0;
    for (int done = 0; done < length; ) {
      int count = hashBatch(keys, offset + done, length - done, hashes);
      hits += filter.mightContainAll(hashes, count, results, done);
      done += count;
    }
    return hits;
  }

  /** Copies first: C2 vectorises a loop within one array, but not between two at an offset. */
  private int hashBatch(long[] keys, int from, int remaining, long[] hashes) {
    int count = Math.min(remaining, hashes.length);
    System.arraycopy(keys, from, hashes, 0, count);
    hash.hashLongs(hashes, count);
    return count;
  }

  @Override
  public LongBloomFilter copy() {
    return (LongBloomFilter) super.copy();
  }
}
