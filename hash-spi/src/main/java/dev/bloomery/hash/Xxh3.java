package dev.bloomery.hash;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.bloomery.spi.HashStrategy;
import dev.bloomery.spi.SeededHash;

/** {@code xxh3}: the 64-bit XXH3 of xxHash 0.8, with the seed as it is. */
public final class Xxh3 implements HashStrategy {

  /** For {@link java.util.ServiceLoader}. */
  public Xxh3() {}

  @Override
  public String name() {
    return "xxh3";
  }

  @Override
  public long hash(byte[] bytes, int offset, int length, long seed) {
    return withSeed(seed).hash(bytes, offset, length);
  }

  @Override
  public SeededHash withSeed(long seed) {
    return new Seeded(seed == 0 ? Hashing.xxh3_64() : Hashing.xxh3_64(seed));
  }

  private record Seeded(Hasher64 hasher) implements SeededHash {

    @Override
    public long hash(byte[] bytes, int offset, int length) {
      return hasher.hashBytesToLong(bytes, offset, length);
    }

    @Override
    public long hashLong(long value) {
      return hasher.hashLongToLong(value);
    }

    @Override
    public long hashLongPair(long first, long second) {
      return hasher.hashLongLongToLong(first, second);
    }

    /** Its own copy of the loop sees one hash function, so C2 can inline and vectorise it. */
    @Override
    public void hashLongs(long[] values, int count) {
      for (int i = 0; i < count; i++) {
        values[i] = hasher.hashLongToLong(values[i]);
      }
    }
  }
}
