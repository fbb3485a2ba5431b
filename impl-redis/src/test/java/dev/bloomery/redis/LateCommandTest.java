package dev.bloomery.redis;

import static dev.bloomery.redis.Filters.createStrings;
import static dev.bloomery.redis.Filters.hits;
import static dev.bloomery.redis.Filters.keys;
import static dev.bloomery.redis.Filters.local;
import static dev.bloomery.redis.Filters.open;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bloomery.BloomFilter;
import dev.bloomery.FilterSpec;
import dev.bloomery.redis.testing.Proxy;
import dev.bloomery.redis.testing.RedisServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A connection breaks while a filter is installed, and what was sent on it arrives much later. */
class LateCommandTest {

  private static final List<String> KEYS = keys("key", 100);

  @Test
  void aLateStartDoesNotBringALostShardBackEmpty() throws IOException {
    try (RedisServer server = RedisServer.start();
        Proxy proxy = new Proxy(server)) {
      FilterSpec spec = server.spec("users").with("url", proxy.url());
      Runnable deliverStart = proxy.delayNext("SETRANGE");
      withOneRetry(() -> createStrings(spec, 100).close());
      try (BloomFilter<String> filter = open(spec)) {
        filter.addAll(KEYS);
        assertThat(server.run("DEL", "bloomery:{users:0}:bits")).isEqualTo("1");
        deliverStart.run();
        assertThat(hits(filter, KEYS)).isEqualTo(KEYS.size());
      }
    }
  }

  @Test
  void aLateUploadAndRenameDoNotUndoAdds() throws IOException {
    try (RedisServer server = RedisServer.start();
        Proxy proxy = new Proxy(server)) {
      FilterSpec spec = server.spec("users").with("url", proxy.url());
      Runnable deliverUpload = proxy.delayNext(":staged:");
      Runnable deliverRename = proxy.delayNext("RENAME");
      withOneRetry(() -> RedisFilters.publish(local("capacity=100", List.of()), spec));
      try (BloomFilter<String> filter = open(spec)) {
        filter.addAll(KEYS);
        deliverUpload.run();
        deliverRename.run();
        assertThat(hits(filter, KEYS)).isEqualTo(KEYS.size());
        assertThat(RedisFilters.state(filter)).isEqualTo(RedisFilterState.READY);
      }
    }
  }

  private static void withOneRetry(Runnable install) {
    try {
      install.run();
    } catch (UncheckedIOException broken) {
      install.run();
    }
  }
}
