package dev.bloomery.hash;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.hash.Hashing;
import dev.bloomery.spi.HashStrategy;
import dev.bloomery.spi.SeededHash;
import java.util.Random;
import java.util.stream.IntStream;
import net.openhft.hashing.LongHashFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Checks each hash against implementations that share no code with it. */
class ReferenceTest {

  private static final int OFFSET = 3;

  /** Every byte has its top bit set, where sign extension goes wrong. */
  private static byte[] input(int offset) {
    byte[] bytes = new byte[3000];
    for (int i = offset; i < bytes.length; i++) {
      bytes[i] = (byte) (0x80 | ((i - offset) * 37));
    }
    return bytes;
  }

  /** The values are those of XXH3_64bits_withSeed in the C library, xxHash 0.8.1. */
  @ParameterizedTest
  @CsvSource({
    "0, 0, 2d06800538d394c2",
    "1, 0, 6b148c0872500941",
    "3, 0, b01c33f38f975f90",
    "4, 0, 32b939af088db2d6",
    "8, 0, 3ad4498a98b4978e",
    "9, 0, 5027ce3940fcca9f",
    "16, 0, 740861bbdb6227d9",
    "17, 0, 3c15ff090854c6d8",
    "128, 0, 9f55e8ae1ee97447",
    "129, 0, 6df7e07502e4f8c8",
    "240, 0, 90904337fc9191ea",
    "241, 0, 205a0d79977f8c75",
    "2049, 0, 65a9859a59a2a863",
    "0, 8000000080000001, d21079c8d59c2f0d",
    "1, 8000000080000001, 6881216245214a21",
    "3, 8000000080000001, 43e8054202b6a8f5",
    "4, 8000000080000001, 7c7df38735bb72ed",
    "8, 8000000080000001, 14c3b98f7b4db04d",
    "9, 8000000080000001, fb21418d7931c75b",
    "16, 8000000080000001, c540feee5f69ec43",
    "17, 8000000080000001, 529791eeed0bbcf6",
    "128, 8000000080000001, ed8ccceef7e7f55b",
    "129, 8000000080000001, 0dc6a1f477b093ac",
    "240, 8000000080000001, 52fb2d7d2b236e70",
    "241, 8000000080000001, 937821002ecbe4b9",
    "2049, 8000000080000001, 690a903f315390be",
  })
  void xxh3EqualsTheCLibrary(int length, String seed, String expected) {
    assertThat(new Xxh3().hash(input(0), 0, length, Long.parseUnsignedLong(seed, 16)))
        .isEqualTo(Long.parseUnsignedLong(expected, 16));
  }

  @ParameterizedTest
  @ValueSource(longs = {0, 1, 0x8000_0000L, Long.MIN_VALUE, -1})
  void xxh3EqualsOpenHftAtEveryLength(long seed) {
    byte[] bytes = input(OFFSET);
    for (int length = 0; length <= 1100; length++) {
      assertThat(new Xxh3().hash(bytes, OFFSET, length, seed))
          .isEqualTo(LongHashFunction.xx3(seed).hashBytes(bytes, OFFSET, length));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 8, 42, Integer.MAX_VALUE})
  void murmur3EqualsGuava(int seed) {
    byte[] bytes = input(OFFSET);
    for (int length = 0; length <= 64; length++) {
      assertThat(new Murmur3().hash(bytes, OFFSET, length, seed))
          .isEqualTo(Hashing.murmur3_128(seed).hashBytes(bytes, OFFSET, length).asLong());
    }
  }

  /** Guava sign-extends such seeds, unlike the reference. hash4j doesn't. */
  @ParameterizedTest
  @CsvSource({"80000000, 80000000", "ffffffff, ffffffff", "8000000100000002, 80000003"})
  void murmur3FoldsItsSeedAndTakesItUnsigned(String seed, String folded) {
    byte[] bytes = input(OFFSET);
    var reference =
        com.dynatrace.hash4j.hashing.Hashing.murmur3_128(Integer.parseUnsignedInt(folded, 16));
    for (int length = 0; length <= 64; length++) {
      assertThat(new Murmur3().hash(bytes, OFFSET, length, Long.parseUnsignedLong(seed, 16)))
          .isEqualTo(reference.hashBytesToLong(bytes, OFFSET, length));
    }
  }

  @Test
  void shortcutsEqualTheRouteThroughBytes() {
    Random random = new Random(1);
    for (HashStrategy strategy : new HashStrategy[] {new Xxh3(), new Murmur3()}) {
      for (long seed : new long[] {0, random.nextLong()}) {
        SeededHash fast = strategy.withSeed(seed);
        SeededHash plain = (bytes, offset, length) -> strategy.hash(bytes, offset, length, seed);
        long[] values = random.longs(1000).toArray();
        long[] batch = values.clone();
        fast.hashLongs(batch, batch.length);
        IntStream.range(0, values.length)
            .forEach(
                i -> {
                  assertThat(plain.hashLong(values[i]))
                      .isEqualTo(fast.hashLong(values[i]))
                      .isEqualTo(batch[i]);
                  assertThat(fast.hashLongPair(values[i], batch[i]))
                      .isEqualTo(plain.hashLongPair(values[i], batch[i]));
                });
      }
    }
  }
}
