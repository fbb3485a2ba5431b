package com.example.siphash;

import dev.bloomery.conformance.HashConformance;
import java.util.List;

class SipHashTest extends HashConformance {

  @Override
  protected String hashName() {
    return "siphash";
  }

  /** SipHash's published vectors, whose key is the bytes 0 to 15. */
  @Override
  protected List<ReferenceVector> referenceVectors() {
    long seed = 0x0706050403020100L;
    return List.of(
        new ReferenceVector("", seed, 0x726FDB47DD0E0E31L),
        new ReferenceVector("000102030405060708090a0b0c0d0e", seed, 0xA129CA6149BE45E5L));
  }
}
