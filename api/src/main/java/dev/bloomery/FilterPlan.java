package dev.bloomery;

/**
 * What a spec would cost. For a type that grows, this is its size up to its capacity.
 *
 * @param spec the spec, with its defaults filled in
 * @param sizeInBits the size of the filter's bits or counters
 * @param hashes how many bits or counters a key sets
 * @param expectedFpp the mean false-positive rate when it is filled to its capacity
 */
public record FilterPlan(FilterSpec spec, long sizeInBits, int hashes, double expectedFpp) {

  /** Returns the size of the filter's bits or counters, in bytes. */
  public long sizeInBytes() {
    return -Math.floorDiv(-sizeInBits, Byte.SIZE);
  }
}
