package dev.bloomery.cli;

import dev.bloomery.BloomFilter;
import dev.bloomery.FilterFactory;
import dev.bloomery.FilterStats;
import dev.bloomery.KeyType;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Merge filters that were built with the same spec and capacity.")
final class Merge extends Subcommand {

  @Parameters(paramLabel = "FILTER", arity = "1..*", description = "The filters' files.")
  List<Path> parts = new ArrayList<>();

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILTER",
      required = true,
      order = 1,
      description = "The file to write, which may be one of those.")
  Path output;

  @Mixin Overfill overfill = new Overfill();

  @Override
  int run(FilterFactory factory, Streams streams) throws IOException {
    FilterFile target = new FilterFile(output);
    target.writableFolder();
    KeyType<?> keyType = new FilterFile(parts.get(0)).keyType();
    target.whileLocked(streams, () -> target.save(merged(factory, keyType, streams)));
    streams.inform(output + ": merged " + parts.size() + " filters");
    return 0;
  }

  private <T> BloomFilter<T> merged(FilterFactory factory, KeyType<T> keyType, Streams streams)
      throws IOException {
    BloomFilter<T> union = new FilterFile(parts.get(0)).load(factory, keyType);
    FilterStats first = union.stats();
    long keys = first.estimatedCount();
    try (Progress progress = streams.progress()) {
      progress.begin("merging", parts.size() - 1L);
      for (Path path : parts.subList(1, parts.size())) {
        BloomFilter<T> part = new FilterFile(path).load(factory, keyType);
        keys += part.stats().estimatedCount();
        try {
          union.merge(part);
        } catch (IllegalArgumentException e) {
          throw new IOException(parts.get(0) + " and " + path + ": " + e.getMessage(), e);
        }
        progress.advance(1);
      }
    }
    overfill.check(factory, union, first.expectedFpp(), keys);
    return union;
  }
}
