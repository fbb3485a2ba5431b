package dev.bloomery.guard;

/**
 * What one guard instance has done since it was built. The first six numbers count keys asked for.
 *
 * @param state the filter's state at the last check, at most a fraction of a second ago
 * @param denied the filter ruled them out
 * @param cached the cache answered
 * @param loaded the database had the row
 * @param falsePositives the filter let them through, and the database had no row
 * @param unknown the filter couldn't judge, so they went on to the cache
 * @param overloaded they got {@link GuardException.Overloaded}
 * @param audits denials that were checked against the database
 * @param healed audits that found a row written behind the guard's back, and started a rebuild
 * @param rebuilds filters that this instance filled from a scan
 */
public record GuardStats(
    GuardState state,
    long denied,
    long cached,
    long loaded,
    long falsePositives,
    long unknown,
    long overloaded,
    long audits,
    long healed,
    long rebuilds) {}
