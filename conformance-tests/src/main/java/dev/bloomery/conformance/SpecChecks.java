package dev.bloomery.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bloomery.BloomFilter;
import dev.bloomery.FilterPlan;
import dev.bloomery.FilterSpec;
import dev.bloomery.KeyType;
import dev.bloomery.spi.Capability;
import dev.bloomery.spi.HashFilter;
import java.util.List;

/** What a provider makes of a spec. */
final class SpecChecks {

  private SpecChecks() {}

  static void badSpecs(Trial trial) {
    FilterSpec good = trial.spec(1_000, 0.01);
    for (String fpp : List.of("2", "1", "0", "-0.01", "NaN")) {
      requireRefused(trial, good, "fpp", fpp);
    }
    requireRefused(trial, good, "capacity", "0");
    requireRefused(trial, good, "capacity", "-1");
    requireRefused(trial, good, "hash", "no-such-hash");
    requireRefused(trial, good, "no-such-key", "no-such-key");

    // Collisions of 64-bit hashes alone, at capacity / 2^64, put each of these over its target.
    for (long capacity : new long[] {Long.MAX_VALUE, 1L << 62, (1L << 60) + 1_000}) {
      requireRefused(trial, good, "capacity", Long.toString(capacity));
    }
    requireRefused(trial, good.withFpp(1e-9), "capacity", Long.toString((1L << 40) + 1_000));
    requireRefused(trial, good.withFpp(1e-12), "capacity", "20000000");
  }

  private static void requireRefused(Trial trial, FilterSpec good, String key, String value) {
    trial.blame(good);
    String setting = key + "=" + value;
    Throwable refusal =
        Trial.requireRefused(
            IllegalArgumentException.class,
            setting,
            () -> trial.create(good.with(key, value), KeyType.LONG));
    assertThat(refusal.getMessage()).as("the message that refuses %s", setting).contains(value);
  }

  static void asStated(Trial trial) {
    FilterSpec asked = trial.spec(12_345, 0.003).withSeed(-42);
    BloomFilter<String> filter = trial.create(asked, KeyType.STRING);
    FilterSpec inForce = filter.spec();
    for (String key : List.of("type", "capacity", "fpp", "hash", "seed")) {
      assertThat(inForce.get(key)).as("%s in force", key).isEqualTo(asked.get(key));
    }

    FilterPlan plan = trial.factory.plan(inForce);
    assertThat(filter.stats().sizeInBits())
        .as("sizeInBits, beside the plan's")
        .isPositive()
        .isEqualTo(plan.sizeInBits());
    assertThat(plan.expectedFpp()).as("the plan's expectedFpp").isBetween(0.0, asked.fpp());

    // A capability left undeclared would reach users with its rules skipped.
    HashFilter hashes = filter.unwrap(HashFilter.class);
    for (Capability capability : List.of(Capability.STORE, Capability.MERGE, Capability.REMOVE)) {
      assertThat(trial.declares(capability))
          .as("%s declared, given the interfaces of %s", capability, hashes.getClass())
          .isEqualTo(capability.filterInterface().isInstance(hashes));
    }

    Keys.SHARED_PREFIX.add(filter, 0, 2 * asked.capacity());
    assertThat(filter.spec()).as("the spec after adds").isEqualTo(inForce);
  }
}
