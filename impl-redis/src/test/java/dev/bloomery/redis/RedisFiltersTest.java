package dev.bloomery.redis;

import static dev.bloomery.redis.Filters.bytes;
import static dev.bloomery.redis.Filters.createStrings;
import static dev.bloomery.redis.Filters.hits;
import static dev.bloomery.redis.Filters.keys;
import static dev.bloomery.redis.Filters.local;
import static dev.bloomery.redis.Filters.open;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bloomery.BloomFilter;
import dev.bloomery.BloomFilters;
import dev.bloomery.FilterSpec;
import dev.bloomery.KeyType;
import dev.bloomery.redis.testing.RedisServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RedisFiltersTest {

  private static final List<String> KEYS = keys("key", 3000);
  private static final List<String> OTHERS = keys("other", 3000);

  @AutoClose private RedisServer server;
  private FilterSpec spec;

  @BeforeEach
  void startServer() {
    server = RedisServer.start();
    spec = server.spec("users");
  }

  @Test
  void aSpecOnlyOpens() {
    assertThatIllegalStateException()
        .isThrownBy(() -> open(spec.withCapacity(1000)))
        .withMessageContainingAll("'users' doesn't exist", "RedisFilters.create(spec, keyType)");
    assertThat(RedisFilters.keyTypeName(spec)).isEmpty();
    assertThat(server.keys("*")).isEmpty();
  }

  @Test
  void handlesShareKeysAndSettings() {
    FilterSpec unusual = spec.withFpp(1e-4).withHash("murmur3").with("seed", "random");
    try (BloomFilter<String> first = createStrings(unusual, 5000);
        BloomFilter<String> second = open(spec)) {
      assertThat(first.add("ada")).isTrue();
      assertThat(second.add("ada")).isFalse();
      assertThat(second.mightContain("ada")).isTrue();
      assertThat(second.mightContain("bob")).isFalse();
      assertThat(second.spec()).isEqualTo(first.spec());
      assertThat(RedisFilters.state(second)).isEqualTo(RedisFilterState.READY);
      assertThat(RedisFilters.keyTypeName(spec)).contains("string");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"capacity=2000", "fpp=0.02", "hash=murmur3", "seed=1"})
  void aSpecThatContradictsTheFilterIsRefused(String setting) {
    createStrings(spec, 1000).close();
    String[] pair = setting.split("=", 2);
    FilterSpec other = spec.withCapacity(1000).with(pair[0], pair[1]);

    assertThatIllegalArgumentException()
        .isThrownBy(() -> open(other))
        .withMessageContainingAll(pair[0] + "=", ", not " + pair[1]);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> RedisFilters.create(other, KeyType.STRING))
        .withMessageContaining(", not " + pair[1]);
  }

  @Test
  void anotherKeyTypeIsRefused() {
    createStrings(spec, 1000).close();
    assertThatIllegalArgumentException().isThrownBy(() -> BloomFilters.createForLongs(spec));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> RedisFilters.download(spec, KeyType.LONG))
        .withMessageContaining("key type is 'string'");
  }

  @Test
  void aBadSpecStoresNothing() {
    for (FilterSpec bad :
        List.of(
            spec,
            spec.withCapacity(Long.MAX_VALUE),
            spec.withCapacity(9).withHash("nope"),
            spec.withCapacity(9).with("nmae", "x"),
            spec.withCapacity(9).with("timeoutMillis", 0),
            spec.withCapacity(9).with("type", "blocked"))) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> RedisFilters.create(bad, KeyType.STRING));
    }
    assertThat(server.keys("*")).isEmpty();
  }

  @Test
  void racingCreatorsEndUpWithOneFilter() {
    List<CompletableFuture<Void>> creators =
        IntStream.range(0, 8)
            .mapToObj(
                i ->
                    CompletableFuture.runAsync(
                        () -> {
                          try (var filter = createStrings(spec.with("seed", "random"), 100_000)) {
                            filter.add("key" + i);
                          }
                        },
                        task -> new Thread(task).start()))
            .toList();
    creators.forEach(CompletableFuture::join);

    try (BloomFilter<String> filter = open(spec)) {
      assertThat(RedisFilters.state(filter)).isEqualTo(RedisFilterState.READY);
      assertThat(hits(filter, keys("key", 8))).isEqualTo(8);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"capacity=1", "capacity=3000, seed=7", "capacity=200000, fpp=1e-9"})
  void publishAddAndDownloadMatchALocalFilterBitForBit(String settings) throws IOException {
    BloomFilter<String> local = local(settings, KEYS);
    RedisFilters.publish(local, spec);
    assertThat(bytes(RedisFilters.download(spec, KeyType.STRING))).isEqualTo(bytes(local));

    try (BloomFilter<String> shared = open(spec)) {
      shared.addAll(keys("more", 500));
      local.addAll(keys("more", 500));
      assertThat(shared.add("one")).isEqualTo(local.add("one"));
      assertThat(hits(shared, KEYS)).isEqualTo(KEYS.size());
      assertThat(hits(shared, OTHERS)).isEqualTo(hits(local, OTHERS));
      assertThat(shared.stats()).isEqualTo(local.stats());
    }
    assertThat(bytes(RedisFilters.download(spec, KeyType.STRING))).isEqualTo(bytes(local));
    assertThat(server.keys("*")).allMatch(key -> server.run("TTL", key).equals("-1"));
  }

  @Test
  void onlyBlockedFiltersArePublished() {
    assertThatIllegalArgumentException()
        .isThrownBy(
            () -> RedisFilters.publish(open(FilterSpec.of("standard").withCapacity(9)), spec))
        .withMessageContainingAll("type=blocked", "type=standard");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> RedisFilters.publish(local("capacity=9", KEYS), spec.withCapacity(10)))
        .withMessageContaining("capacity=9, not 10");
  }

  @Test
  void nobodySeesHalfOfAPublish() {
    List<BloomFilter<String>> versions =
        List.of(local("capacity=200000, seed=1", KEYS), local("capacity=20000, seed=2", KEYS));
    RedisFilters.publish(versions.get(0), spec);
    CompletableFuture<Void> publisher =
        CompletableFuture.runAsync(
            () ->
                IntStream.range(1, 30)
                    .forEach(i -> RedisFilters.publish(versions.get(i % 2), spec)));
    do {
      try (BloomFilter<String> reader = open(spec)) {
        assertThat(hits(reader, KEYS)).isEqualTo(KEYS.size());
      }
    } while (!publisher.isDone());
    publisher.join();
  }

  @Test
  void aPublishThatRunsOutOfMemoryLeavesTheOldFilter() {
    RedisFilters.publish(local("capacity=3000", KEYS), spec);
    List<String> before = server.keys("*");
    server.run("CONFIG", "SET", "maxmemory", "4mb");

    assertThatThrownBy(() -> RedisFilters.publish(local("capacity=10000000", OTHERS), spec))
        .isInstanceOf(UncheckedIOException.class)
        .hasMessageContaining("OOM");
    assertThatThrownBy(() -> createStrings(server.spec("huge"), 100_000_000))
        .hasMessageContaining("OOM");

    assertThat(server.keys("*")).isEqualTo(before);
    try (BloomFilter<String> old = open(spec)) {
      assertThat(RedisFilters.state(old)).isEqualTo(RedisFilterState.READY);
      assertThat(hits(old, KEYS)).isEqualTo(KEYS.size());
    }
  }

  /** Only the manifest is lost, and the new filter has fewer shards than the old. */
  @Test
  void aHandleNeverTakesANewFilterForItsOwn() {
    try (BloomFilter<String> old = createStrings(spec, 500_000)) {
      old.addAll(KEYS);
      server.run("DEL", "bloomery:{users}:filter");
      try (BloomFilter<String> fresh = createStrings(spec, 1000)) {
        assertThatIllegalStateException()
            .isThrownBy(() -> old.addAll(OTHERS))
            .withMessageContaining("replaced");
        assertThat(hits(old, KEYS)).isEqualTo(KEYS.size());
        assertThat(hits(old, OTHERS)).isEqualTo(OTHERS.size());
        assertThat(RedisFilters.state(old)).isEqualTo(RedisFilterState.REPLACED);
        assertThat(fresh.stats().estimatedCount()).isZero();
      }
    }
  }

  @Test
  void deleteLeavesNothingBehind() {
    try (BloomFilter<String> filter = createStrings(spec, 100_000)) {
      assertThat(RedisFilters.delete(spec)).isTrue();
      assertThatIllegalStateException().isThrownBy(() -> filter.addAll(KEYS));
      assertThat(filter.stats().expectedFpp()).isEqualTo(1);
    }
    assertThat(server.keys("*")).isEmpty();
    assertThat(RedisFilters.delete(spec)).isFalse();
  }

  @Test
  void namesAreOnlyText() {
    List<String> names = List.of("a", "a:0", "a}:filter", "{a}", "*", "a b\r\n", "Ünï");
    names.forEach(
        name -> RedisFilters.publish(local("capacity=99", List.of(name)), server.spec(name)));
    for (String name : names) {
      try (BloomFilter<String> filter = open(server.spec(name))) {
        assertThat(names.stream().filter(filter::mightContain)).containsExactly(name);
      }
    }
  }

  @Test
  void aLargeBatchIsSplit() {
    try (BloomFilter<String> filter = createStrings(spec, 100)) {
      server.run("CONFIG", "RESETSTAT");
      filter.addAll(keys("key", 10 * 1024));
    }
    assertThat(server.run("INFO", "commandstats")).contains("cmdstat_bitfield:calls=10,");
  }

  @Test
  void bitsLieBeyondTwoToThe32() {
    try (BloomFilter<String> filter = createStrings(spec, 450_000_000)) {
      filter.addAll(KEYS);
      assertThat(hits(filter, KEYS)).isEqualTo(KEYS.size());
      assertThat(hits(filter, OTHERS)).isZero();
    }
    // Shards have 2^23 bits, so number 512 starts at bit 2^32. About 7% of the keys lie beyond.
    int shards = server.keys("*:bits").size();
    long beyond =
        IntStream.range(512, shards)
            .mapToLong(i -> server.ask(r -> r.bitcount("bloomery:{users:" + i + "}:bits", 24, -1)))
            .sum();
    double share = (shards - 512.0) / shards;
    double fiveSigma = 5 * Math.sqrt(KEYS.size() * share);
    assertThat(share).isGreaterThan(0.05);
    assertThat(beyond / 6.0)
        .isBetween(KEYS.size() * share - fiveSigma, KEYS.size() * share + fiveSigma);
  }
}
