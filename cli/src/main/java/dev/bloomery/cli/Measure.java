package dev.bloomery.cli;

import dev.bloomery.FilterFactory;
import dev.bloomery.FilterSpec;
import dev.bloomery.FilterStats;
import dev.bloomery.KeyType;
import dev.bloomery.LongBloomFilter;
import dev.bloomery.spi.FilterConfig;
import dev.bloomery.spi.FilterProvider;
import java.io.IOException;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description = "Fill a filter with consecutive longs, and count its false positives.",
    footer = "%nThe exit status is 1 if a key was lost or the rate is clearly over its target.")
final class Measure extends Subcommand {

  private static final long DEFAULT_CAPACITY = 1_000_000;
  private static final int BATCH = 4096;

  /** The normal distribution's two-sided 99.9% point. */
  private static final double Z = 3.29;

  @Mixin SpecOptions specOptions = new SpecOptions();

  @Option(
      names = "--keys",
      paramLabel = "N",
      order = 20,
      description = "How many keys to add. Default: the capacity, which defaults to a million.")
  @Nullable String keysOption;

  @Option(
      names = "--lookups",
      paramLabel = "N",
      order = 21,
      description = "How many other keys to look up. Default: 10,000 / fpp, up to 100 million.")
  @Nullable String lookupsOption;

  @Option(names = "--json", order = 22, description = "Print a JSON object.")
  boolean json;

  @Override
  int run(FilterFactory factory, Streams streams) throws IOException {
    FilterSpec spec = specOptions.read();
    if (spec.get("capacity").isEmpty() && spec.get("bits").isEmpty()) {
      spec = spec.withCapacity(DEFAULT_CAPACITY);
    }
    double planned = factory.plan(spec).expectedFpp();
    FilterProvider type = factory.type(spec.type());
    if (!type.cost(type.resolve(spec.toConfig(KeyType.LONG))).onHeap()) {
      throw new IllegalArgumentException(
          "measuring type=%s would put made-up keys in a shared filter".formatted(spec.type()));
    }
    try (LongBloomFilter filter = factory.createForLongs(spec)) {
      // A filter of given bits and hashes has no target, only what its formula expects.
      boolean targeted = filter.spec().get("fpp").isPresent();
      double target = targeted ? filter.spec().fpp() : planned;
      long keys = count("keys", keysOption, filter.spec().capacity());
      long lookups = count("lookups", lookupsOption, (long) Math.min(1e8, 1e4 / target));
      long lost;
      long hits;
      try (Progress progress = streams.progress()) {
        progress.begin("measuring", 2 * keys + lookups);
        inBatches(0, keys, progress, (batch, count) -> filter.addAll(batch, 0, count));
        lost = keys - hits(filter, 0, keys, progress);
        hits = hits(filter, keys, lookups, progress);
      }
      FilterStats stats = filter.stats();
      double low = wilsonBound(hits, lookups, -Z);
      double high = wilsonBound(hits, lookups, Z);
      new Report()
          .add("spec", filter.spec().toString())
          .addCount("keys", keys)
          .addCount("keysLost", lost)
          .add(
              "bitsPerKey",
              (double) stats.sizeInBits() / keys,
              Figures.bitsPerKey(stats.sizeInBits(), keys))
          .addCount("lookups", lookups)
          .addCount("falsePositives", hits)
          .addRate(targeted ? "targetFpp" : "plannedFpp", target)
          .addRate("measuredFpp", (double) hits / lookups)
          .add(
              "interval",
              new double[] {low, high},
              Figures.rate(low) + " to " + Figures.rate(high) + " (99.9%)")
          .addRate("expectedFpp", stats.expectedFpp())
          .print(json, streams.out());
      return lost > 0 || (targeted && low > target) ? 1 : 0;
    }
  }

  /** Reads a count as a spec reads a capacity, so that 1e6 and 1_000_000 work. */
  private static long count(String option, @Nullable String text, long otherwise) {
    return text == null
        ? otherwise
        : FilterConfig.EMPTY.with(option, text).requireLong(option, 1, Long.MAX_VALUE / 4);
  }

  private static long hits(LongBloomFilter filter, long first, long keys, Progress progress) {
    boolean[] answers = new boolean[BATCH];
    long[] hits = {0};
    inBatches(
        first,
        keys,
        progress,
        (batch, count) -> hits[0] += filter.mightContainAll(batch, 0, count, answers));
    return hits[0];
  }

  private static void inBatches(
      long first, long keys, Progress progress, ObjIntConsumer<long[]> action) {
    long[] batch = new long[BATCH];
    for (long done = 0; done < keys; done += BATCH) {
      int count = (int) Math.min(BATCH, keys - done);
      for (int i = 0; i < count; i++) {
        batch[i] = first + done + i;
      }
      action.accept(batch, count);
      progress.advance(count);
    }
  }

  /** Returns one end of Wilson's interval for a share: the lower if z is negative. */
  private static double wilsonBound(long hits, long trials, double z) {
    double spread = z * Math.sqrt(hits * (1 - (double) hits / trials) + z * z / 4);
    return Math.max(0, Math.min(1, (hits + z * z / 2 + spread) / (trials + z * z)));
  }
}
