package dev.bloomery.redis;

import static dev.bloomery.redis.Filters.createStrings;
import static dev.bloomery.redis.Filters.hits;
import static dev.bloomery.redis.Filters.keys;
import static dev.bloomery.redis.Filters.local;
import static dev.bloomery.redis.Filters.open;
import static dev.bloomery.redis.RedisFilterState.LOST;
import static dev.bloomery.redis.RedisFilterState.READY;
import static dev.bloomery.redis.RedisFilterState.ROLLED_BACK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bloomery.BloomFilter;
import dev.bloomery.FilterSpec;
import dev.bloomery.KeyType;
import dev.bloomery.redis.testing.Fault;
import dev.bloomery.redis.testing.Incident;
import dev.bloomery.redis.testing.RedisServer;
import dev.bloomery.redis.testing.Wait;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Whatever happens to Redis, no added key reads as absent, and the caller can see the trouble. */
class FaultTest {

  private static final List<String> EARLY = keys("early", 1000);
  private static final List<String> LATE = keys("late", 1000);
  private static final List<String> ADDED = Stream.concat(EARLY.stream(), LATE.stream()).toList();
  private static final List<String> OTHERS = keys("other", 1000);

  @ParameterizedTest
  @EnumSource
  void noAddedKeyReadsAsAbsent(Fault fault) throws Exception {
    try (Incident incident = fault.stage();
        BloomFilter<String> old = createStrings(incident.spec(), 200_000)) {
      old.addAll(EARLY);
      incident.lookAway();
      old.addAll(LATE);
      assertThat(hits(old, OTHERS)).as("the filter works at first").isZero();

      incident.strike();
      assertNoneAbsent(old, incident.spec());
      assertThat(RedisFilters.state(old)).isNotEqualTo(READY);
      if (fault != Fault.DELETED_MANIFEST) {
        assertThatThrownBy(() -> old.addAll(keys("unstored", 500)))
            .isInstanceOfAny(IllegalStateException.class, UncheckedIOException.class);
      }

      incident.recover();
      Wait.until("the state is final", () -> RedisFilters.state(old) == finalState(fault));
      assertNoneAbsent(old, incident.spec());
      if (fault != Fault.PAUSE) {
        assertPublishRepairs(incident.spec());
        assertNoneAbsent(old, incident.spec());
      }
    }
  }

  private static RedisFilterState finalState(Fault fault) {
    return switch (fault) {
      case PAUSE -> READY;
      case DELETED_SHARD, DELETED_MANIFEST, EVICTION, FLUSHALL, EMPTY_RESTART -> LOST;
      default -> ROLLED_BACK;
    };
  }

  private static void assertPublishRepairs(FilterSpec spec) {
    RedisFilters.publish(local("capacity=200000", ADDED), spec);
    try (BloomFilter<String> repaired = open(spec)) {
      assertThat(RedisFilters.state(repaired)).isEqualTo(READY);
      assertThat(hits(repaired, OTHERS)).isZero();
    }
  }

  @Test
  void deletingAnyOneKeyLosesNothing() {
    try (RedisServer server = RedisServer.start()) {
      FilterSpec spec = server.spec("users");
      BloomFilter<String> source = local("capacity=30000, fpp=1e-6", ADDED);
      RedisFilters.publish(source, spec);
      assertThat(server.keys("*")).hasSize(33);
      for (String key : server.keys("*")) {
        RedisFilters.publish(source, spec);
        try (BloomFilter<String> old = open(spec)) {
          server.run("DEL", key);
          assertNoneAbsent(old, spec);
          assertThat(RedisFilters.state(old)).isEqualTo(LOST);
          assertThat(hits(old, OTHERS)).as("the other shards still deny").isLessThan(100);
          assertThatThrownBy(() -> RedisFilters.download(spec, KeyType.STRING))
              .isInstanceOf(IllegalStateException.class);
        }
      }
    }
  }

  @Test
  void anOldShardUnderANewFiltersSealIsNotTrusted() {
    try (RedisServer server = RedisServer.start();
        BloomFilter<String> old = createStrings(server.spec("users"), 2000)) {
      String shard = "bloomery:{users:0}:bits";
      byte[] empty = server.ask(jedis -> jedis.dump(shard));
      RedisFilters.publish(local("capacity=2000", ADDED), server.spec("users"));
      server.run("DEL", shard);
      server.ask(jedis -> jedis.restore(shard, 0, empty));
      assertNoneAbsent(old, server.spec("users"));
    }
  }

  /** A new handle may be refused, but one that opens must be right. */
  private static void assertNoneAbsent(BloomFilter<String> old, FilterSpec spec) {
    assertNoneAbsent(old);
    BloomFilter<String> fresh;
    try {
      fresh = open(spec);
    } catch (IllegalStateException | UncheckedIOException refused) {
      return;
    }
    try (fresh) {
      assertNoneAbsent(fresh);
    }
  }

  private static void assertNoneAbsent(BloomFilter<String> filter) {
    assertThat(hits(filter, ADDED)).isEqualTo(ADDED.size());
    assertThat(LATE.subList(0, 100)).allMatch(filter::mightContain);
  }
}
