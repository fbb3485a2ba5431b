package com.example.partitioned;

import dev.bloomery.spi.Capability;
import dev.bloomery.spi.FilterConfig;
import dev.bloomery.spi.FilterProvider;
import dev.bloomery.spi.HashFilter;
import java.util.Set;

/** A Bloom filter in which each of a key's k bits lies in a partition of its own. */
public final class PartitionedProvider implements FilterProvider {

  @Override
  public String name() {
    return "partitioned";
  }

  @Override
  public Set<Capability> capabilities() {
    return Set.of(Capability.MERGE);
  }

  /** With n keys and s bits in a partition, the mean rate is exactly (1 - (1 - 1/s)^n)^k. */
  @Override
  public Cost cost(FilterConfig config) {
    long n = config.capacity();
    // Keys with the same 64-bit hash use up n / 2^64 of the rate.
    double rate = 0.95 * config.fpp() - n * 0x1p-64;
    int k = (int) Math.ceil(-Math.log(rate) / Math.log(2));
    double s = Math.ceil(-1 / Math.expm1(Math.log1p(-Math.pow(rate, 1.0 / k)) / n));
    if (rate <= 0 || k * s > 1e11) {
      throw new IllegalArgumentException("capacity=" + n + " is too large for fpp=" + config.fpp());
    }
    return new Cost(k * (long) s, k, Math.pow(-Math.expm1(n * Math.log1p(-1 / s)), k));
  }

  @Override
  public HashFilter create(FilterConfig config) {
    Cost cost = cost(config);
    return new PartitionedFilter(config, cost.hashes(), cost.sizeInBits() / cost.hashes());
  }
}
