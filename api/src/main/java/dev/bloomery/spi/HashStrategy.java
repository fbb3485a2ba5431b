package dev.bloomery.spi;

/**
 * A 64-bit hash function, chosen by the spec key {@code hash}. It must be thread-safe, and all 64
 * bits of its output must be well mixed: filters use them as they are.
 */
public interface HashStrategy {

  /** Returns the name stored with every filter. It fixes this function's output for ever. */
  String name();

  /** Hashes {@code length} bytes from {@code offset}, without changing or keeping the array. */
  long hash(byte[] bytes, int offset, int length, long seed);

  /**
   * Returns this function with its seed fixed; a filter calls it once. Override it to do per-seed
   * work in advance, or to hash longs without going through bytes.
   */
  default SeededHash withSeed(long seed) {
    return (bytes, offset, length) -> hash(bytes, offset, length, seed);
  }
}
