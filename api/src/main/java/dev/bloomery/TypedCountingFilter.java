package dev.bloomery;

import dev.bloomery.spi.HashFilter;

/** The front of a filter that can remove. */
@SuppressWarnings("serial") // Serialized through a proxy.
final class TypedCountingFilter<T> extends TypedFilter<T> implements CountingBloomFilter<T> {

  private final HashFilter.Removable removable;

  TypedCountingFilter(FilterFactory factory, HashFilter.Removable filter, KeyType<T> keyType) {
    super(factory, filter, keyType);
    this.removable = filter;
  }

  @Override
  public boolean remove(T key) {
    return removable.remove(hashOf(key));
  }

  @Override
  public BloomFilter<T> toPlain() {
    return copyWith(removable::toPlain);
  }

  @Override
  public CountingBloomFilter<T> copy() {
    return (CountingBloomFilter<T>) super.copy();
  }
}
