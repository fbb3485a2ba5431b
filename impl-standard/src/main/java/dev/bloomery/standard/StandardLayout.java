package dev.bloomery.standard;

import java.util.List;

/**
 * Where a hash's bits lie in a standard filter: k independent positions among m bits.
 *
 * @param bits m
 * @param hashes k
 */
record StandardLayout(long bits, int hashes) {

  static final int VERSION = 1;
  static final long MIN_BITS = 2;
  static final long MAX_BITS = (long) Words.MAX * Long.SIZE;
  static final int MAX_HASHES = 255;

  StandardLayout {
    if (bits < MIN_BITS || bits > MAX_BITS || hashes < 1 || hashes > MAX_HASHES) {
      throw new IllegalArgumentException(
          "a standard filter can't have " + bits + " bits and " + hashes + " hashes");
    }
  }

  static StandardLayout of(List<Long> geometry) {
    if (geometry.size() != 2) {
      throw new IllegalArgumentException(geometry + " is not the geometry of a standard filter");
    }
    return new StandardLayout(geometry.get(0), Math.toIntExact(geometry.get(1)));
  }

  List<Long> geometry() {
    return List.of(bits, (long) hashes);
  }

  int words() {
    return (int) ((bits + Long.SIZE - 1) / Long.SIZE);
  }

  /** Returns a probe's position: its top 63 bits, as a fraction, times m. */
  static long position(long probe, long bits) {
    return Math.multiplyHigh(probe >>> 1, bits << 1);
  }

  /**
   * Returns the probe after this one. Stepping by a second hash instead would give a small filter
   * too few distinct sets of positions, and a rate many times its target. A position uses the top
   * bits, so a congruential step mixes enough, and takes a fifth less time than a full remix.
   */
  static long nextProbe(long probe) {
    return probe * 0xD1342543DE82EF95L + 0x9E3779B97F4A7C15L;
  }

  @Override
  public String toString() {
    return bits + " bits with " + hashes + " hashes";
  }
}
