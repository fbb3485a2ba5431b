package dev.bloomery.cli;

import dev.bloomery.BloomFilter;
import dev.bloomery.FilterFactory;
import dev.bloomery.FilterSpec;
import dev.bloomery.cli.keys.KeyFormat;
import dev.bloomery.redis.RedisFilterState;
import dev.bloomery.redis.RedisFilters;
import java.io.IOException;
import picocli.CommandLine.Option;

/** Reaches a filter in Redis, whose address is its server's URL, a # and its name. */
final class RedisOptions {

  static final String EXAMPLE = "redis://HOST:6379#NAME";
  static final String HELP = "%nFILTER may also be in Redis: " + EXAMPLE;

  /** The library's default suits a request that can't wait. A command would rather succeed. */
  private static final int TIMEOUT_MILLIS = 10_000;

  @Option(
      names = "--redis",
      paramLabel = "SETTINGS",
      order = 70,
      description =
          "Settings for Redis, such as 'user=app, cacert=ca.pem'. Put a password in the"
              + " environment, as BLOOMERY_REDIS_PASSWORD.")
  String settings = "";

  static boolean isAddress(String filter) {
    return filter.startsWith("redis:/") || filter.startsWith("rediss:/");
  }

  FilterSpec spec(String address) {
    // A password may hold a # of its own.
    int mark = address.lastIndexOf('#');
    if (!isAddress(address) || mark <= address.lastIndexOf('@')) {
      throw new IllegalArgumentException("a filter in Redis is written as " + EXAMPLE);
    }
    FilterSpec spec =
        FilterSpec.parse(settings)
            .with("type", "redis")
            .with("url", address.substring(0, mark))
            .with("name", address.substring(mark + 1));
    String password = System.getenv("BLOOMERY_REDIS_PASSWORD");
    if (password != null && !password.isEmpty() && spec.get("password").isEmpty()) {
      spec = spec.with("password", password);
    }
    return spec.get("timeoutMillis").isEmpty() ? spec.with("timeoutMillis", TIMEOUT_MILLIS) : spec;
  }

  BloomFilter<?> open(FilterFactory factory, String address) throws IOException {
    FilterSpec spec = spec(address);
    String keyType =
        RedisFilters.keyTypeName(spec)
            .orElseThrow(() -> new IOException(label(spec) + ": no such filter: publish it first"));
    return factory.create(spec, KeyFormat.keyTypeNamed(keyType));
  }

  /** Returns a local copy of an open filter. */
  static BloomFilter<?> download(FilterFactory factory, BloomFilter<?> shared) {
    return RedisFilters.download(shared.spec(), shared.keyType(), factory);
  }

  /** A filter that isn't ready says "maybe" to every key, which a script would take for matches. */
  static void requireReady(BloomFilter<?> shared) throws IOException {
    RedisFilterState state = RedisFilters.state(shared);
    String problem =
        switch (state) {
          case READY -> "";
          case UNFINISHED -> "it is still being built";
          case UNREACHABLE -> "a server is down, too slow or refuses the commands";
          case ROLLED_BACK ->
              "a server restarted or failed over, or its keys were moved or restored, so publish it again";
          case LOST -> "Redis has lost part of it, so publish it again";
          case REPLACED -> "it was published again meanwhile, so run this again";
        };
    if (state != RedisFilterState.READY) {
      throw new IOException(label(shared.spec()) + " can't be trusted: " + problem);
    }
  }

  /** Returns a filter's address, less any password. */
  static String label(FilterSpec spec) {
    FilterSpec shown = FilterSpec.parse(spec.toString());
    return shown.get("url").orElse("") + "#" + shown.get("name").orElse("");
  }
}
