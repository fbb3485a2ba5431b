package dev.bloomery.conformance.builtin;

import dev.bloomery.conformance.HashConformance;
import java.util.List;
import net.openhft.hashing.LongHashFunction;

class Murmur3Test extends HashConformance {
  @Override
  protected String hashName() {
    return "murmur3";
  }

  @Override
  protected List<ReferenceVector> referenceVectors() {
    return Vectors.from(LongHashFunction::murmur_3, 0, 1, 0x8000_0000L, 0xFFFF_FFFFL);
  }
}
