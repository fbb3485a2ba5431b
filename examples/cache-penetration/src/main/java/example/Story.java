package example;

import dev.bloomery.FilterSpec;
import dev.bloomery.KeyType;
import dev.bloomery.guard.CacheGuard;
import dev.bloomery.guard.Codec;
import dev.bloomery.guard.GuardBuilder;
import dev.bloomery.guard.KeySource;
import dev.bloomery.guard.Loader;
import dev.bloomery.redis.RedisFilters;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** A million requests for users that don't exist, against a plain cache and against the guard. */
public final class Story {

  private static final int REQUESTS = 1_000_000;
  private static final long FIRST_ABSENT_ID = 1_000_000_000;

  private Story() {}

  public static void main(String[] args) throws Exception {
    FilterSpec spec = FilterSpec.defaults().withCapacity(UserTable.ROWS * 11 / 10);
    boolean shared = args.length > 0;
    if (shared) {
      spec = spec.with("url", args[0]).with("name", "example-" + UUID.randomUUID());
      try {
        RedisFilters.keyTypeName(spec); // The guard would start anyway, and only pass through.
      } catch (UncheckedIOException | IllegalArgumentException e) {
        System.err.println(e.getMessage());
        System.exit(2);
      }
    }
    UserTable table = new UserTable();
    System.out.printf("The database has %d users.%n", UserTable.ROWS);

    Map<Long, String> plainCache = new HashMap<>();
    long without =
        flood(
            table,
            id -> {
              if (!plainCache.containsKey(id)) {
                table.findName(id).ifPresent(name -> plainCache.put(id, name));
              }
              return Optional.ofNullable(plainCache.get(id));
            });
    System.out.printf("A plain cache passes on %d requests for absent ids.%n", without);

    GuardBuilder<Long, String> builder =
        CacheGuard.builder(KeyType.LONG, table::findName)
            .allKeys(KeySource.jdbc(table.pool, "SELECT id FROM users", row -> row.getLong(1)))
            .commitDeadline(Duration.ofSeconds(1));
    long with;
    try (CacheGuard<Long, String> users =
        (shared ? builder.inRedis(spec, Codec.STRING) : builder.inProcess(spec)).build()) {
      System.out.println("The guard answers from the start: user 7 is " + users.get(7L).get());
      awaitFiltering(users);

      long id = users.write(keys -> table.insert("ada", keys));
      System.out.printf("A new user is found at once: user %d is %s%n", id, users.get(id).get());

      if (shared) {
        RedisFilters.delete(spec);
        System.out.println("Redis has lost the filter, yet that user is " + users.get(id).get());
        users.write(keys -> table.insert("grace", keys));
      } else {
        users.rebuild();
        System.out.println("During a rebuild, that user is still " + users.get(id).get());
      }
      awaitFiltering(users);

      with = flood(table, users::get);
      System.out.println("After the same requests: " + users.stats());
    }
    if (shared) {
      RedisFilters.delete(spec);
    }
    System.out.printf("database queries: %d without the guard, %d with it%n", without, with);
  }

  private static void awaitFiltering(CacheGuard<?, ?> guard) throws InterruptedException {
    if (!guard.awaitFiltering(Duration.ofSeconds(60))) {
      throw new IllegalStateException("the guard isn't filtering: " + guard.stats());
    }
    System.out.println("It has scanned the table, and is filtering.");
  }

  /** Asks for distinct absent ids, and returns how many queries the database saw. */
  private static long flood(UserTable table, Loader<Long, String> service) throws Exception {
    table.startCounting();
    for (long id = FIRST_ABSENT_ID; id < FIRST_ABSENT_ID + REQUESTS; id++) {
      if (service.load(id).isPresent()) {
        throw new IllegalStateException("user " + id + " shouldn't exist");
      }
    }
    return table.queries();
  }
}
