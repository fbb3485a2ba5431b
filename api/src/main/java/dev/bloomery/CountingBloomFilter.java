package dev.bloomery;

/**
 * A filter that can remove keys. It counts adds: a key stays present until it has been removed as
 * often as it was added, and merging adds the counts up.
 *
 * @param <T> the type of the keys
 */
public interface CountingBloomFilter<T> extends BloomFilter<T> {

  /**
   * Undoes one add of a key.
   *
   * <p><b>Remove only keys that were added, and no more often than they were.</b> Any other key
   * that happens to read as present takes its counts from other keys, which may then read as
   * absent. No counting filter can detect that.
   *
   * @return false, with nothing changed, if the key is certainly absent
   */
  boolean remove(T key);

  /**
   * Returns an independent filter that gives the same answers but can't remove. For the type {@code
   * counting}, that is a {@code blocked} filter a quarter the size.
   */
  BloomFilter<T> toPlain();

  @Override
  CountingBloomFilter<T> copy();
}
