package dev.bloomery.redis.store;

import java.nio.ByteBuffer;
import java.security.SecureRandom;

/** Numbers that no other process draws. */
final class Tokens {

  private static final SecureRandom RANDOM = new SecureRandom();

  private Tokens() {}

  /** Never returns 0, which is what a missing key reads as. */
  static long next() {
    return RANDOM.nextLong() | 1;
  }

  static byte[] bytes(long token) {
    return ByteBuffer.allocate(Long.BYTES).putLong(token).array();
  }
}
