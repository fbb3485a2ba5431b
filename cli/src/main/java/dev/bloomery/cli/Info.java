package dev.bloomery.cli;

import dev.bloomery.BloomFilter;
import dev.bloomery.FilterFactory;
import dev.bloomery.FilterSpec;
import dev.bloomery.FilterStats;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Verify a filter, and show its spec and how full it is.")
final class Info extends Subcommand {

  @Parameters(paramLabel = "FILTER", description = "A file, or " + RedisOptions.EXAMPLE)
  String name;

  @Option(names = "--json", order = 1, description = "Print a JSON object.")
  boolean json;

  @Mixin RedisOptions redis = new RedisOptions();

  @Override
  int run(FilterFactory factory, Streams streams) throws IOException {
    if (RedisOptions.isAddress(name)) {
      try (BloomFilter<?> shared = redis.open(factory, name)) {
        Report report = describe(shared);
        RedisOptions.requireReady(shared);
        report.print(json, streams.out());
      }
      return 0;
    }
    FilterFile file = new FilterFile(Path.of(name));
    Report report = describe(file.load(factory));
    long bytes = Files.size(file.path());
    report
        .add("fileBytes", bytes, Figures.count(bytes) + " (" + Figures.size(bytes) + ")")
        .addCount("formatVersion", file.inspect().formatVersion())
        .print(json, streams.out());
    return 0;
  }

  private static Report describe(BloomFilter<?> filter) {
    FilterSpec spec = filter.spec();
    FilterStats stats = filter.stats();
    Report report = new Report().add("spec", spec.toString()).addToJson("type", spec.type());
    spec.get("capacity").ifPresent(given -> report.addToJson("capacity", spec.capacity()));
    spec.get("fpp").ifPresent(given -> report.addToJson("fpp", spec.fpp()));
    return report
        .addToJson("hash", spec.hash())
        // As text, because many JSON readers round a number past 2^53.
        .addToJson("seed", Long.toString(spec.seed()))
        .add("keyType", filter.keyType().name())
        .addCount("estimatedCount", stats.estimatedCount())
        .addRate("expectedFpp", stats.expectedFpp())
        .add("overCapacity", stats.overCapacity(), stats.overCapacity() ? "yes" : "no")
        .addCount("saturatedCounters", stats.saturatedCounters())
        .addCount("sizeInBits", stats.sizeInBits());
  }
}
