package dev.bloomery.guard;

import static dev.bloomery.guard.Guards.absentIds;
import static dev.bloomery.guard.Guards.awaitDenials;
import static dev.bloomery.guard.Guards.filtering;
import static dev.bloomery.guard.Users.ABSENT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bloomery.BloomFilter;
import dev.bloomery.BloomFilters;
import dev.bloomery.FilterSpec;
import dev.bloomery.KeyType;
import dev.bloomery.redis.RedisFilters;
import dev.bloomery.redis.testing.Proxy;
import dev.bloomery.redis.testing.RedisServer;
import dev.bloomery.redis.testing.Wait;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RedisGuardTest extends GuardContract {

  @AutoClose private RedisServer server;
  private FilterSpec spec;

  RedisGuardTest() throws SQLException {}

  @BeforeEach
  void startServer() {
    server = RedisServer.start();
    spec = server.spec("users");
  }

  @Override
  <K> GuardBuilder<K, String> house(
      GuardBuilder<K, String> builder, FilterSpec filter, String name) {
    return builder.inRedis(server.spec(name).withCapacity(filter.capacity()), Codec.STRING);
  }

  /** Each round trip ends in one INFO. The monitor's own are the ones with an HGET. */
  @Test
  void aDenialCostsOneRoundTrip() {
    try (CacheGuard<Long, String> guard = filtering(users.guardIn(spec))) {
      Wait.until("the scan has ended", () -> server.keys("*:scan:*").isEmpty());
      server.run("CONFIG", "RESETSTAT");
      absentIds(500).forEach(guard::get);
      String counts = server.run("INFO", "commandstats");

      assertThat(guard.stats().denied()).isEqualTo(500);
      // The monitor's round trip may be split by the reset, and by the reading.
      assertThat(calls(counts, "info") - calls(counts, "hget")).isBetween(499, 501);
    }
  }

  private static int calls(String counts, String command) {
    String field = "cmdstat_" + command + ":calls=";
    return counts.contains(field)
        ? Integer.parseInt(counts.replaceFirst("(?s).*" + field + "(\\d+).*", "$1"))
        : 0;
  }

  @Test
  void startsWithRedisDown() throws Exception {
    server.kill();
    try (CacheGuard<Long, String> guard = users.guardIn(spec).build()) {
      assertThat(guard.get(7L)).contains("user7");
      assertThat(guard.get(ABSENT)).isEmpty();
      assertThatThrownBy(() -> users.insert(guard))
          .isInstanceOf(GuardException.class)
          .hasMessageContaining("can't be reached");
      assertThat(users.ids()).hasSize(1000);
      Wait.until("the state shows it", () -> guard.stats().state() == GuardState.UNAVAILABLE);

      server.restart();
      awaitDenials(guard);
    }
  }

  @Test
  void afterALossOneInstanceRebuildsWithANewSeed() throws SQLException {
    try (CacheGuard<Long, String> first = filtering(users.guardIn(spec));
        CacheGuard<Long, String> second = filtering(users.guardIn(spec))) {
      long seed = storedSeed();
      server.run("FLUSHALL");
      long id = users.insert(second);
      awaitDenials(first);
      awaitDenials(second);

      assertThat(first.get(id)).contains("new");
      Wait.until("it is counted", () -> first.stats().rebuilds() + second.stats().rebuilds() == 2);
      assertThat(storedSeed()).isNotEqualTo(seed);
    }
  }

  private long storedSeed() {
    try (BloomFilter<Long> stored = BloomFilters.createForLongs(spec)) {
      return stored.spec().seed();
    }
  }

  @Test
  void anEmptyFilterOfTheSameNameIsNeitherTrustedNorOverwritten() {
    RedisFilters.create(spec.withCapacity(1000), KeyType.LONG).close();
    try (CacheGuard<Long, String> guard = users.guardIn(spec).build()) {
      assertThatThrownBy(() -> users.insert(guard)).hasMessageContaining("wasn't built by a guard");
      assertThat(guard.get(7L)).contains("user7");
      assertThat(storedSeed()).isZero();

      RedisFilters.delete(spec);
      awaitDenials(guard);
    }
  }

  @Test
  void aRollbackDoesNotBringACachedRowBack() throws SQLException {
    try (CacheGuard<Long, String> guard = filtering(users.guardIn(spec))) {
      guard.get(7L);
      server.run("SAVE");
      users.change(guard, 7, "UPDATE users SET name = 'renamed' WHERE id = 7");
      server.restart();
      assertThat(server.keys("*:cache:*")).hasSize(1);
      assertThat(guard.get(7L)).contains("renamed");
      assertThat(guard.get(7L)).contains("renamed");
      assertThat(guard.stats().cached()).isEqualTo(1);
    }
  }

  @Test
  void anUnreadableCachedRowIsReplaced() {
    Codec<String> older = new Codec<>(row -> new byte[0], bytes -> "old format");
    Codec<String> newer = new Codec<>(row -> new byte[] {7}, bytes -> "user" + bytes[0]);
    try (var before = filtering(users.guard().inRedis(spec, older));
        var after = filtering(users.guard().inRedis(spec, newer))) {
      before.get(7L);
      assertThat(after.get(7L)).contains("user7");
      assertThat(after.get(7L)).contains("user7");
      assertThat(users.queries).hasValue(2);
    }
  }

  /** The second writer's row is read before its write ends, which is all that its death leaves. */
  @Test
  void oneWriteDoesNotEndOrShortenTheSuspensionOfAnother() throws SQLException {
    try (CacheGuard<Long, String> guard = filtering(users.guardIn(spec))) {
      try (var patient = users.guardIn(spec).commitDeadline(Duration.ofMinutes(1)).build()) {
        patient.write(
            keys -> {
              keys.register(7L);
              users.change(guard, 7, "UPDATE users SET name = 'first' WHERE id = 7");
              Wait.millis(Users.COMMIT_DEADLINE.toMillis() + 50);
              assertThat(guard.get(7L)).contains("first");
              users.execute("UPDATE users SET name = 'second' WHERE id = 7");
              assertThat(guard.get(7L)).contains("second");
              return null;
            });
      }
      assertThat(server.keys("*:cache:*")).isEmpty();
    }
  }

  /** To Redis, the write that stays open is one whose writer has died. */
  @Test
  void laterWritesDoNotProlongADeadWritersSuspension() {
    try (CacheGuard<Long, String> guard = filtering(users.guardIn(spec))) {
      guard.write(
          keys -> {
            keys.register(7L);
            Wait.until(
                "the row is cached between two writes",
                () -> {
                  users.change(guard, 7, "UPDATE users SET name = 'hot' WHERE id = 7");
                  guard.get(7L);
                  guard.get(7L);
                  return guard.stats().cached() > 0;
                });
            return null;
          });
    }
  }

  @Test
  void aFailedLoadLeavesNoTicket() throws SQLException {
    try (CacheGuard<Long, String> guard = filtering(users.guardIn(spec))) {
      users.execute("ALTER TABLE users RENAME TO away");
      assertThatThrownBy(() -> guard.getAll(List.of(1L, 2L, 3L)))
          .isInstanceOf(GuardException.class);
      assertThat(server.keys("*:cache:*")).isEmpty();
    }
  }

  @Test
  void aRefusedWriteIsNotKeptForLater() throws Exception {
    try (Proxy link = new Proxy(server);
        var guard = filtering(users.guardIn(spec.with("url", link.url())))) {
      link.cut();
      // A request sent just after the cut may still arrive, and set the key's bits.
      Wait.until("it is seen", () -> guard.stats().state() == GuardState.UNAVAILABLE);
      guard.write(
          keys ->
              assertThatThrownBy(() -> keys.register(ABSENT)).isInstanceOf(GuardException.class));

      link.switchTo(server);
      awaitDenials(guard);
      assertThat(guard.stats().falsePositives()).as("the key was never added").isZero();
    }
  }

  /** The writer loses Redis between its add and its commit, and overruns the deadline. */
  @Test
  void aWriteThatEndsCutOffFromRedisIsSettledLater() throws Exception {
    try (Proxy link = new Proxy(server);
        var writer = filtering(users.guardIn(spec.with("url", link.url())));
        var reader = filtering(users.guardIn(spec).ttl(Duration.ofHours(1)))) {
      writer.write(
          keys -> {
            keys.registerAll(List.of(7L, 5000L));
            link.cut();
            reader.rebuild();
            awaitDenials(reader);
            assertThat(reader.get(7L)).contains("user7");
            users.execute("MERGE INTO users KEY (id) VALUES (7, 'renamed'), (5000, 'late')");
            return null;
          });
      link.switchTo(server);
      Wait.until("the cache is dropped", () -> reader.get(7L).equals(Optional.of("renamed")));
      assertThat(reader.get(5000L)).contains("late");
    }
  }
}
