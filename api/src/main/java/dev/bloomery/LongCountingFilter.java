package dev.bloomery;

import dev.bloomery.spi.HashFilter;

/** The front of a filter of longs that can remove. */
@SuppressWarnings("serial") // Serialized through a proxy.
final class LongCountingFilter extends LongFilter implements LongCountingBloomFilter {

  private final HashFilter.Removable removable;

  LongCountingFilter(FilterFactory factory, HashFilter.Removable filter) {
    super(factory, filter);
    this.removable = filter;
  }

  @Override
  public boolean remove(long key) {
    return removable.remove(hash.hashLong(key));
  }

  @Override
  public boolean remove(Long key) {
    return removable.remove(hashOf(key));
  }

  @Override
  public LongBloomFilter toPlain() {
    return (LongBloomFilter) copyWith(removable::toPlain);
  }

  @Override
  public LongCountingBloomFilter copy() {
    return (LongCountingBloomFilter) super.copy();
  }
}
