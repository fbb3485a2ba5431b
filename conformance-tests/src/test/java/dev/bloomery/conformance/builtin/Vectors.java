package dev.bloomery.conformance.builtin;

import dev.bloomery.conformance.HashConformance.ReferenceVector;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;
import net.openhft.hashing.LongHashFunction;

/** Reference vectors from Zero-Allocation Hashing, which shares no code with the plugins. */
final class Vectors {

  private Vectors() {}

  /** Hashes every length up to 300 of bytes from 0x80 up, which show a sign extended by mistake. */
  static List<ReferenceVector> from(LongFunction<LongHashFunction> reference, long... seeds) {
    List<ReferenceVector> vectors = new ArrayList<>();
    for (long seed : seeds) {
      for (int length = 0; length <= 300; length++) {
        byte[] key = new byte[length];
        for (int i = 0; i < length; i++) {
          key[i] = (byte) (0x80 | 37 * i);
        }
        vectors.add(new ReferenceVector(key, seed, reference.apply(seed).hashBytes(key)));
      }
    }
    return vectors;
  }
}
