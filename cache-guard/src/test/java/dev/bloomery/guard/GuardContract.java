package dev.bloomery.guard;

import static dev.bloomery.guard.Guards.absentIds;
import static dev.bloomery.guard.Guards.awaitDenials;
import static dev.bloomery.guard.Guards.filtering;
import static dev.bloomery.guard.Guards.inThread;
import static dev.bloomery.guard.Guards.untilBlocked;
import static dev.bloomery.guard.Users.ABSENT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bloomery.FilterSpec;
import dev.bloomery.KeyType;
import dev.bloomery.redis.testing.Wait;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What a guard does wherever it lives. */
@Timeout(value = 90, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class GuardContract {

  @AutoClose final Users users = new Users(1000);
  private final CompletableFuture<Void> release = new CompletableFuture<>();

  GuardContract() throws SQLException {}

  abstract <K> GuardBuilder<K, String> house(
      GuardBuilder<K, String> builder, FilterSpec filter, String name);

  <K> GuardBuilder<K, String> house(GuardBuilder<K, String> builder) {
    return house(builder, FilterSpec.defaults().withCapacity(100_000), "users");
  }

  /** Its loads read the database, and then wait for {@link #release}. */
  private GuardBuilder<Long, String> slowGuard() {
    return house(
        users.guard(
            id -> {
              Optional<String> row = users.find(id);
              release.join();
              return row;
            }));
  }

  @Test
  void asksTheFilterThenTheCacheThenTheDatabase() throws SQLException {
    try (CacheGuard<Long, String> guard = filtering(house(users.guard()))) {
      assertThat(guard.get(ABSENT)).isEmpty();
      assertThat(guard.get(7L)).contains("user7");
      assertThat(guard.get(7L)).contains("user7");
      assertThat(users.queries).hasValue(1);

      users.change(guard, 7, "DELETE FROM users WHERE id = 7");
      assertThat(guard.get(7L)).isEmpty();
      assertThat(guard.get(users.insert(guard))).contains("new");
      assertThat(guard.stats())
          .isEqualTo(new GuardStats(GuardState.FILTERING, 1, 1, 2, 1, 0, 0, 0, 0, 1));
    }
  }

  /**
   * The filter is at its capacity, where sizing aims at 9,400 false positives. Its random seed and
   * the sample spread that by about 160, and audits add ten a second: the bound is 9 sigma away.
   */
  @Test
  void ofAMillionAbsentIdsAtMost11000ReachTheDatabase() throws SQLException {
    users.importRows(99_000);
    try (CacheGuard<Long, String> guard = filtering(house(users.guard()))) {
      assertThat(guard.getAll(absentIds(1_000_000))).isEmpty();

      GuardStats stats = guard.stats();
      assertThat(users.queries.get()).isLessThanOrEqualTo(11_000);
      assertThat(stats.denied() + stats.falsePositives() + stats.unknown()).isEqualTo(1_000_000);
      assertThat(stats.audits()).isBetween(1L, stats.denied() / 1000);
    }
  }

  @Test
  void aBatchLoadsItsMissesInOneQuery() {
    List<List<Long>> batches = new ArrayList<>();
    Loader.Batch<Long, String> batchLoader =
        ids -> {
          batches.add(List.copyOf(ids));
          return ids.stream().collect(Collectors.toMap(id -> id, id -> "user" + id));
        };
    try (var guard = filtering(house(users.guard().batchLoader(batchLoader)))) {
      guard.get(2L);
      assertThat(guard.getAll(List.of(3L, ABSENT, 2L, 1L, 3L)))
          .containsExactly(Map.entry(3L, "user3"), Map.entry(2L, "user2"), Map.entry(1L, "user1"));
      assertThat(guard.getAll(List.of(1L, 2L, 3L))).hasSize(3);
      assertThat(guard.getAll(List.of())).isEmpty();
      assertThat(batches).containsExactly(List.of(3L, 1L));
    }
  }

  @Test
  void readsPassThroughUntilAScanIsComplete() {
    AtomicInteger scans = new AtomicInteger();
    KeySource<Long> failsTwice =
        sink -> {
          sink.accept(1L);
          if (scans.incrementAndGet() == 1) {
            throw new SQLException("the connection broke");
          } else if (scans.get() == 2) {
            assertThatThrownBy(() -> sink.accept(null)).as("swallowed").isNotNull();
          } else {
            release.join();
            users.allIds().scan(sink);
          }
        };
    try (CacheGuard<Long, String> guard = house(users.guard().allKeys(failsTwice)).build()) {
      Wait.until("the third scan is under way", () -> scans.get() == 3);
      assertThat(guard.get(2L)).contains("user2");
      assertThat(guard.getAll(List.of(3L, ABSENT, 3L))).containsExactly(Map.entry(3L, "user3"));
      assertThat(guard.stats().state()).isEqualTo(GuardState.BUILDING);
      assertThat(guard.stats().unknown()).isEqualTo(3);
      release.complete(null);
      awaitDenials(guard);
    }
  }

  @Test
  void aRacingLoadDoesNotPutTheOldRowBack() throws Exception {
    try (CacheGuard<Long, String> guard = filtering(slowGuard())) {
      Future<Optional<String>> racer = untilBlocked(() -> guard.get(7L));
      users.change(guard, 7, "UPDATE users SET name = 'renamed' WHERE id = 7");
      release.complete(null);
      assertThat(racer.get()).contains("user7");
      assertThat(guard.get(7L)).contains("renamed");
    }
  }

  @Test
  void aRequestAfterAWriteDoesNotShareAnEarlierLoad() throws Exception {
    try (CacheGuard<Long, String> guard = filtering(slowGuard())) {
      users.change(guard, 7, "DELETE FROM users WHERE id = 7");
      Future<Optional<String>> missedIt = untilBlocked(() -> guard.get(7L));
      Future<Optional<String>> sawOldName = untilBlocked(() -> guard.get(8L));
      users.change(guard, 7, "INSERT INTO users VALUES (7, 'back')");
      users.change(guard, 8, "UPDATE users SET name = 'renamed' WHERE id = 8");
      Future<Optional<String>> inserted = untilBlocked(() -> guard.get(7L));
      Future<Optional<String>> updated = untilBlocked(() -> guard.get(8L));
      release.complete(null);

      assertThat(missedIt.get()).isEmpty();
      assertThat(sawOldName.get()).contains("user8");
      assertThat(inserted.get()).contains("back");
      assertThat(updated.get()).contains("renamed");
    }
  }

  @Test
  void requestsForOneKeyShareOneLoad() throws Exception {
    try (CacheGuard<Long, String> guard = filtering(slowGuard())) {
      List<Future<Optional<String>>> requests = new ArrayList<>();
      for (int i = 0; i < 20; i++) {
        requests.add(untilBlocked(() -> guard.get(7L)));
      }
      release.complete(null);
      for (Future<Optional<String>> request : requests) {
        assertThat(request.get()).contains("user7");
      }
      assertThat(users.queries).hasValue(1);
    }
  }

  @Test
  void overloadAndFailureAreErrors() throws Exception {
    try (var guard = filtering(slowGuard().maxLoads(1, Duration.ofMillis(20)))) {
      Future<Optional<String>> first = untilBlocked(() -> guard.get(1L));
      assertThatThrownBy(() -> guard.get(2L)).isInstanceOf(GuardException.Overloaded.class);
      assertThat(guard.stats().overloaded()).isEqualTo(1);
      release.complete(null);
      assertThat(first.get()).contains("user1");

      users.execute("ALTER TABLE users RENAME TO away");
      assertThatThrownBy(() -> guard.get(2L))
          .isInstanceOf(GuardException.class)
          .hasCauseInstanceOf(SQLException.class);
      users.execute("ALTER TABLE away RENAME TO users");
      assertThat(guard.get(2L)).contains("user2");
    }
  }

  @Test
  void rowsExpireAndMissingIsNotCached() throws SQLException {
    try (var guard = filtering(house(users.guard().ttl(Duration.ofMillis(100))))) {
      users.execute("DELETE FROM users WHERE id = 7");
      assertThat(guard.get(7L)).isEmpty();
      users.execute("INSERT INTO users VALUES (7, 'back')");
      assertThat(guard.get(7L)).contains("back");
      users.execute("UPDATE users SET name = 'renamed' WHERE id = 7");
      Wait.until("the row expires", () -> guard.get(7L).equals(Optional.of("renamed")));
    }
  }

  @Test
  void missingIsCachedOnRequestUntilAWrite() throws SQLException {
    try (var guard = filtering(house(users.guard().cacheMissingFor(Duration.ofHours(1))))) {
      users.execute("DELETE FROM users WHERE id = 7");
      assertThat(guard.get(7L)).isEmpty();
      assertThat(guard.get(7L)).isEmpty();
      assertThat(users.queries).hasValue(1);
      users.change(guard, 7, "INSERT INTO users VALUES (7, 'back')");
      assertThat(guard.get(7L)).contains("back");
    }
  }

  @Test
  void aTransactionThatThrowsAfterItsCommitStillInvalidates() {
    try (CacheGuard<Long, String> guard = filtering(house(users.guard()))) {
      List<Transaction.Keys<Long>> escaped = new ArrayList<>();
      Transaction<Long, Void, SQLException> unlucky =
          keys -> {
            escaped.add(keys);
            keys.register(7L);
            Wait.millis(2 * Users.COMMIT_DEADLINE.toMillis());
            assertThat(guard.get(7L)).contains("user7");
            users.execute("UPDATE users SET name = 'renamed' WHERE id = 7");
            throw new SQLException("the commit's reply was lost");
          };
      assertThatThrownBy(() -> guard.write(unlucky)).hasMessage("the commit's reply was lost");
      assertThat(guard.get(7L)).contains("renamed");
      assertThatIllegalStateException().isThrownBy(() -> escaped.get(0).register(8L));
    }
  }

  @Test
  void aNormaliserMatchesACaseInsensitiveColumn() throws SQLException {
    users.execute("ALTER TABLE users ALTER COLUMN name SET DATA TYPE VARCHAR_IGNORECASE");
    users.execute("INSERT INTO users (name) VALUES ('Ada'), ('Bob'), ('Cy'), (NULL)");
    GuardBuilder<String, String> byName =
        CacheGuard.<String, String>builder(KeyType.STRING, name -> users.nameWhere("name", name))
            .batchLoader(names -> Map.of("Bob", "Bob", "Cy", "Cy"))
            .allKeys(KeySource.jdbc(users.pool, "SELECT name FROM users", row -> row.getString(1)))
            .normaliser(name -> name.toLowerCase(Locale.ROOT))
            .commitDeadline(Users.COMMIT_DEADLINE);
    try (CacheGuard<String, String> guard = filtering(house(byName))) {
      assertThat(guard.get("ADA")).contains("Ada");
      assertThat(guard.getAll(List.of("bob", "BOB", "cY")))
          .isEqualTo(Map.of("bob", "Bob", "BOB", "Bob", "cY", "Cy"));
      guard.write(
          keys -> {
            keys.registerAll(List.of("aDa", "Eve"));
            users.execute("UPDATE users SET name = 'Eve' WHERE name = 'aDa'");
            return null;
          });
      assertThat(guard.get("ADA")).isEmpty();
      assertThat(guard.get("eve")).contains("Eve");
    }
  }

  @Test
  void everyKeyTypeIsFoundAfterAScanAndAfterAWrite() {
    assertFinds(KeyType.STRING, "Zoë 😀", "");
    assertFinds(KeyType.LONG, 0x0102030405060708L, -2L);
    assertFinds(KeyType.UUID, new UUID(1, -2), new UUID(-3, 4));
    assertFinds(KeyType.BYTES, new byte[] {-1, '{', 0}, new byte[0]);
    assertFinds(KeyType.of("small", (Integer n) -> new byte[] {n.byteValue()}), 1, 2);
  }

  private <K> void assertFinds(KeyType<K> type, K scanned, K written) {
    GuardBuilder<K, String> builder =
        CacheGuard.<K, String>builder(type, key -> Optional.of(key.equals(scanned) ? "old" : "new"))
            .allKeys(sink -> sink.accept(scanned))
            .commitDeadline(Duration.ofMillis(100));
    try (var guard =
        filtering(house(builder, FilterSpec.defaults().withCapacity(1000), type.name()))) {
      guard.write(
          keys -> {
            keys.register(written);
            return null;
          });
      assertThat(guard.get(scanned)).as("%s", type).contains("old");
      assertThat(guard.get(written)).as("%s", type).contains("new");
    }
  }

  @Test
  void growsWithTheTable() throws Exception {
    FilterSpec tiny = FilterSpec.defaults().withCapacity(10);
    try (CacheGuard<Long, String> guard = filtering(house(users.guard(), tiny, "users"))) {
      awaitDenials(guard);
      for (int i = 0; i < 2000; i++) {
        assertThat(guard.get(users.insert(guard))).contains("new");
      }
      Wait.until("the filter is rebuilt", () -> guard.stats().rebuilds() >= 2);
      awaitDenials(guard);
      assertThat(guard.getAll(users.ids())).hasSize(3000);
    }
  }

  @Test
  void healsRowsWrittenBehindItsBack() throws Exception {
    try (CacheGuard<Long, String> guard = filtering(house(users.guard()))) {
      users.importRows(2000);
      List<Long> ids = users.ids();
      Wait.until("an audit finds one", () -> guard.getAll(ids).size() == 3000);
      awaitDenials(guard);
      assertThat(guard.stats().healed()).isEqualTo(1);
      assertThat(guard.getAll(ids)).hasSize(3000);
    }
  }

  @Test
  void aRebuildThatCannotHelpIsNotRepeated() {
    KeySource<Long> omitsMost = sink -> sink.accept(1L);
    List<Long> ids = LongStream.rangeClosed(2, 1000).boxed().toList();
    try (CacheGuard<Long, String> guard = filtering(house(users.guard().allKeys(omitsMost)))) {
      Wait.until(
          "a second audit begins",
          () -> {
            guard.getAll(ids);
            return guard.stats().audits() >= 2;
          });
      // Long enough for several more audits and rebuilds, were there to be any.
      for (int i = 0; i < 20; i++) {
        guard.getAll(ids);
        Wait.millis(Users.COMMIT_DEADLINE.toMillis() / 5);
      }
      assertThat(guard.stats().healed()).isEqualTo(1);
      assertThat(guard.stats().state()).isEqualTo(GuardState.FILTERING);
    }
  }

  @Test
  void aScanThatHangsIsOvertaken() {
    AtomicInteger scans = new AtomicInteger();
    KeySource<Long> hangsOnce =
        sink -> {
          if (scans.incrementAndGet() == 1) {
            release.join();
          }
          users.allIds().scan(sink);
        };
    var builder = users.guard().allKeys(hangsOnce).commitDeadline(Duration.ofMillis(100));
    try (CacheGuard<Long, String> guard = filtering(house(builder))) {
      assertThat(scans).hasValue(2);
      assertThat(guard.get(7L)).contains("user7");
    } finally {
      release.complete(null);
    }
  }

  /** The row is read after its commit but before its write returns, and so adds it again. */
  @Test
  void aTransactionThatOutlastsAWholeRebuildIsKept() throws Exception {
    try (CacheGuard<Long, String> guard = filtering(house(users.guard()))) {
      users.insert(
          guard,
          () -> {
            guard.rebuild();
            Wait.until("the filter is rebuilt", () -> guard.stats().rebuilds() == 2);
          },
          () -> assertThat(guard.get(1001L)).contains("new"));
    }
  }

  @Test
  void rebuildsBesideWritersLoseNoRow() throws Exception {
    try (CacheGuard<Long, String> guard = filtering(house(users.guard()))) {
      Future<?> writer =
          inThread(
              () -> {
                while (!release.isDone()) {
                  assertThat(guard.get(users.insert(guard))).contains("new");
                  Wait.millis(1);
                }
                return null;
              });
      for (int i = 0; i < 3; i++) {
        guard.rebuild();
        assertThat(guard.awaitFiltering(Duration.ofSeconds(30))).isTrue();
        List<Long> ids = users.ids();
        assertThat(guard.getAll(ids)).hasSize(ids.size());
      }
      release.complete(null);
      writer.get();
    }
  }

  @Test
  void aClosedGuardRefuses() {
    CacheGuard<Long, String> guard = filtering(house(users.guard()));
    guard.close();
    assertThatIllegalStateException().isThrownBy(() -> guard.get(ABSENT));
    assertThatIllegalStateException().isThrownBy(() -> users.insert(guard));
  }
}
