package dev.bloomery;

/**
 * A measurement of a filter, taken from its bits.
 *
 * @param sizeInBits the size of its bits or counters
 * @param estimatedCount about how many distinct keys it holds
 * @param expectedFpp the chance that it now says "maybe" to a key that was never added
 * @param overCapacity whether it is too full to keep its target rate; it still loses no key
 * @param saturatedCounters how many of a counting filter's counters are stuck at their top
 */
public record FilterStats(
    long sizeInBits,
    long estimatedCount,
    double expectedFpp,
    boolean overCapacity,
    long saturatedCounters) {}
