package com.example.siphash;

import com.google.common.hash.Hashing;
import dev.bloomery.spi.HashStrategy;

/** SipHash-2-4. The seed is the first half of its 128-bit key, and the second half is fixed. */
public final class SipHash implements HashStrategy {

  @Override
  public String name() {
    return "siphash";
  }

  @Override
  public long hash(byte[] bytes, int offset, int length, long seed) {
    return Hashing.sipHash24(seed, 0x0F0E0D0C0B0A0908L).hashBytes(bytes, offset, length).asLong();
  }
}
