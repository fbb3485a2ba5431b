package dev.bloomery.cli;

import dev.bloomery.BloomFilter;
import dev.bloomery.CountingBloomFilter;
import dev.bloomery.FilterFactory;
import dev.bloomery.FilterSpec;
import dev.bloomery.redis.RedisFilters;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(description = "Copy a blocked or counting filter to Redis, replacing any of that name.")
final class Publish extends Subcommand {

  @Parameters(index = "0", paramLabel = "FILTER", description = "The filter's file.")
  Path path;

  @Parameters(index = "1", paramLabel = "ADDRESS", description = "Where: " + RedisOptions.EXAMPLE)
  String address;

  @Mixin RedisOptions redis = new RedisOptions();

  @Override
  int run(FilterFactory factory, Streams streams) throws IOException {
    FilterSpec target = redis.spec(address);
    BloomFilter<?> local = new FilterFile(path).load(factory);
    if (local instanceof CountingBloomFilter<?> counting) {
      local = counting.toPlain();
    }
    if (!local.spec().type().equals("blocked")) {
      throw new IllegalArgumentException(
          "%s has type=%s, which Redis can't hold: build it with --spec type=blocked"
              .formatted(path, local.spec().type()));
    }
    RedisFilters.publish(local, target);
    streams.inform(path + ": published as " + RedisOptions.label(target));
    return 0;
  }
}
