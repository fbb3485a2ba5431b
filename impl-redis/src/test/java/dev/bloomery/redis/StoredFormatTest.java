package dev.bloomery.redis;

import static dev.bloomery.redis.Filters.hits;
import static dev.bloomery.redis.Filters.keys;
import static dev.bloomery.redis.Filters.local;
import static dev.bloomery.redis.Filters.open;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.bloomery.BloomFilter;
import dev.bloomery.redis.testing.RedisServer;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Pins format 1, which every later release must open. Never change these values. */
class StoredFormatTest {

  private static final String MANIFEST_KEY = "bloomery:{app%3Ausers}:filter";
  private static final String ID = "0123456789abcdef";
  private static final String READY = "0000000000000001";
  private static final List<String> KEYS = keys("key", 20);

  private static final Map<String, String> SETTINGS =
      Map.of("capacity", "50", "fpp", "0.01", "hash", "xxh3", "seed", "-7", "keyType", "string");

  private static final Map<String, String> FORMAT =
      Map.of("format", "1", "layout", "1", "lines", "2", "probes", "1", "owner", "user");

  private static final List<String> LINES =
      List.of(
          "20000900000040120000040000000480100220002c1010410000110000000002"
              + "100010200000000010000402202c9020080000002040000080800000c0001010",
          "40000000002030445564d2802000102108004000000000010200800060380420"
              + "e2c00100021000002442400400490c18001080020004204b0000000001600000");

  @AutoClose private RedisServer server;

  @BeforeEach
  void startServer() {
    server = RedisServer.start();
  }

  /** Each line is a shard here, which also shows that the shape is read and not worked out. */
  @Test
  void aStoredFilterOpens() {
    store();
    try (BloomFilter<String> filter = open(server.spec("app:users"))) {
      assertThat(RedisFilters.state(filter)).isEqualTo(RedisFilterState.READY);
      assertThat(hits(filter, KEYS)).isEqualTo(KEYS.size());
      assertThat(hits(filter, keys("other", 20))).isZero();
      assertThat(filter.spec().seed()).isEqualTo(-7);
    }
  }

  @Test
  void aPublishedFilterHasTheDocumentedBytes() {
    RedisFilters.publish(local("capacity=50, seed=-7", KEYS), server.spec("app:users"));

    Map<String, String> manifest = server.ask(jedis -> jedis.hgetAll(MANIFEST_KEY));
    assertThat(manifest).isEqualTo(manifest(manifest.get("id"), 64));
    assertThat(HexFormat.of().formatHex(server.ask(jedis -> jedis.get(key(0, "bits")))))
        .isEqualTo(manifest.get("id") + history() + READY + String.join("", LINES));
    assertThat(HexFormat.of().formatHex(server.ask(jedis -> jedis.get(key(0, "seal")))))
        .isEqualTo(manifest.get("id"));
    assertThat(server.keys("*")).hasSize(3);
  }

  @Test
  void aLaterOrDamagedManifestIsRefused() {
    Map.of(
            "format", "format version 2000, but this release reads version 1",
            "layout", "layout version 2000",
            "probes", "damaged manifest",
            "fpp", "damaged manifest")
        .forEach(
            (field, message) -> {
              store();
              server.run("HSET", MANIFEST_KEY, field, 2000);
              assertThatIllegalStateException()
                  .isThrownBy(() -> open(server.spec("app:users")))
                  .withMessageContaining(message);
            });
  }

  private void store() {
    server.ask(jedis -> jedis.hset(MANIFEST_KEY, manifest(ID, 1)));
    for (int i = 0; i < LINES.size(); i++) {
      byte[] key = key(i, "bits");
      byte[] seal = key(i, "seal");
      byte[] shard = HexFormat.of().parseHex(ID + history() + READY + LINES.get(i));
      server.ask(jedis -> jedis.set(key, shard));
      server.ask(jedis -> jedis.setrange(seal, 0, HexFormat.of().parseHex(ID)));
    }
  }

  private static Map<String, String> manifest(String id, int shardLines) {
    Map<String, String> fields = new HashMap<>(Map.of("id", id, "shardLines", "" + shardLines));
    fields.putAll(SETTINGS);
    fields.putAll(FORMAT);
    return fields;
  }

  private static byte[] key(int shard, String part) {
    return ("bloomery:{app%3Ausers:" + shard + "}:" + part).getBytes(UTF_8);
  }

  private String history() {
    return server.run("INFO", "replication").replaceFirst("(?s).*master_replid:(.{16}).*", "$1");
  }
}
