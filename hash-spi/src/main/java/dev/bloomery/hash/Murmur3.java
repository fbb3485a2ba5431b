package dev.bloomery.hash;

import dev.bloomery.spi.HashStrategy;
import org.apache.commons.codec.digest.MurmurHash3;

/**
 * {@code murmur3}: the first 64 bits of MurmurHash3_x64_128. That takes a 32-bit seed, which is the
 * XOR of the two halves of ours, so seeds from 0 to 2^32 - 1 are passed as they are.
 */
public final class Murmur3 implements HashStrategy {

  /** For {@link java.util.ServiceLoader}. */
  public Murmur3() {}

  @Override
  public String name() {
    return "murmur3";
  }

  @Override
  public long hash(byte[] bytes, int offset, int length, long seed) {
    return MurmurHash3.hash128x64(bytes, offset, length, (int) (seed ^ seed >>> 32))[0];
  }
}
