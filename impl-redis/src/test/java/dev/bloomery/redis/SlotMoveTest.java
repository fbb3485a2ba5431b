package dev.bloomery.redis;

import static dev.bloomery.redis.Filters.hits;
import static dev.bloomery.redis.Filters.keys;
import static dev.bloomery.redis.Filters.local;
import static dev.bloomery.redis.Filters.open;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bloomery.BloomFilter;
import dev.bloomery.FilterSpec;
import dev.bloomery.redis.testing.Cluster;
import dev.bloomery.redis.testing.RedisServer;
import dev.bloomery.redis.testing.Wait;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

/** Slots move in a Cluster, and the server that they leave keeps its replication id. */
class SlotMoveTest {

  private static final List<String> KEYS = keys("key", 1000);

  private static Cluster shared;

  /** Started by the first test, so that without a server each one shows as skipped. */
  private static Cluster cluster() {
    if (shared == null) {
      shared = new Cluster();
    }
    shared.primaries.forEach(node -> node.run("FLUSHALL"));
    return shared;
  }

  @AfterAll
  static void stopCluster() {
    if (shared != null) {
      shared.close();
    }
  }

  @Test
  void shardsThatComeHomeOutOfDateAreNotTrusted() {
    Cluster cluster = cluster();
    RedisServer home = cluster.primaries.get(0);
    RedisServer away = cluster.primaries.get(1);
    FilterSpec spec = home.spec("users");
    RedisFilters.publish(local("capacity=200000", List.of()), spec);
    assertThat(home.keys("*:bits")).isNotEmpty();
    try (BloomFilter<String> old = open(spec)) {
      cluster.startMovingFilters(home, away).run();
      away.run("SAVE");
      RedisFilters.publish(local("capacity=200000", KEYS), spec);
      away.restart();
      cluster.primaries.forEach(Cluster::awaitOk);

      Runnable endMove = cluster.startMovingFilters(away, home);
      assertThat(hits(old, KEYS)).as("while the slots are imported").isEqualTo(KEYS.size());
      endMove.run();
      assertThat(hits(old, KEYS)).isEqualTo(KEYS.size());
      for (String key : KEYS.subList(0, 100)) {
        assertThatIllegalStateException().isThrownBy(() -> old.add(key));
      }
    }
    RedisFilters.publish(local("capacity=200000", KEYS), spec);
    assertFilters(spec);
  }

  @Test
  void aFilterIsInstalledOnlyOnceItsSlotsHaveMoved() {
    Cluster cluster = cluster();
    RedisServer from = cluster.primaries.get(2);
    FilterSpec spec = from.spec("orders");
    BloomFilter<String> source = local("capacity=200000", KEYS);
    RedisFilters.publish(source, spec);

    Runnable endMove = cluster.startMovingFilters(from, cluster.primaries.get(1));
    assertThatThrownBy(() -> RedisFilters.publish(source, spec.with("timeoutMillis", 1000)))
        .hasMessageContaining("is moving a slot");

    from.run("CONFIG", "RESETSTAT");
    var patient = CompletableFuture.runAsync(() -> RedisFilters.publish(source, spec));
    Wait.until(
        "it has been turned away ten times",
        () ->
            from.run("INFO", "commandstats")
                .matches("(?s).*cmdstat_eval:[^\n]*rejected_calls=\\d\\d.*"));
    endMove.run();
    patient.join();
    assertFilters(spec);
  }

  private static void assertFilters(FilterSpec spec) {
    try (BloomFilter<String> filter = open(spec)) {
      assertThat(RedisFilters.state(filter)).isEqualTo(RedisFilterState.READY);
      assertThat(hits(filter, keys("key", 2000))).isEqualTo(KEYS.size());
    }
  }
}
