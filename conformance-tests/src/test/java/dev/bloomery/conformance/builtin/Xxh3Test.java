package dev.bloomery.conformance.builtin;

import dev.bloomery.conformance.HashConformance;
import java.util.List;
import net.openhft.hashing.LongHashFunction;

class Xxh3Test extends HashConformance {
  @Override
  protected String hashName() {
    return "xxh3";
  }

  @Override
  protected List<ReferenceVector> referenceVectors() {
    return Vectors.from(LongHashFunction::xx3, 0, 1, -1, Long.MIN_VALUE);
  }
}
