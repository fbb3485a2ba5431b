package dev.bloomery.cli;

import dev.bloomery.BloomFilter;
import dev.bloomery.FilterFactory;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Copy a filter from Redis to a file.")
final class Download extends Subcommand {

  @Parameters(paramLabel = "ADDRESS", description = "Which: " + RedisOptions.EXAMPLE)
  String address;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILTER",
      required = true,
      order = 1,
      description = "The file to write.")
  Path output;

  @Mixin RedisOptions redis = new RedisOptions();

  @Override
  int run(FilterFactory factory, Streams streams) throws IOException {
    FilterFile target = new FilterFile(output);
    target.writableFolder();
    try (BloomFilter<?> shared = redis.open(factory, address)) {
      RedisOptions.requireReady(shared);
      BloomFilter<?> local = RedisOptions.download(factory, shared);
      target.whileLocked(streams, () -> target.save(local));
      streams.inform(output + ": downloaded from " + RedisOptions.label(shared.spec()));
    }
    return 0;
  }
}
