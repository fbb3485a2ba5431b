package dev.bloomery;

/** A filter of longs that can remove them, without boxing. */
public interface LongCountingBloomFilter extends LongBloomFilter, CountingBloomFilter<Long> {

  /** Undoes one add, under the precondition of {@link CountingBloomFilter#remove}. */
  boolean remove(long key);

  @Override
  LongBloomFilter toPlain();

  @Override
  LongCountingBloomFilter copy();
}
