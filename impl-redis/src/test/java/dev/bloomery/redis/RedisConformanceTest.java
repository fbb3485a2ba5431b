package dev.bloomery.redis;

import dev.bloomery.BloomFilter;
import dev.bloomery.FilterSpec;
import dev.bloomery.KeyType;
import dev.bloomery.conformance.FilterConformance;
import dev.bloomery.redis.testing.RedisServer;
import java.util.UUID;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;

class RedisConformanceTest extends FilterConformance {

  @AutoClose private RedisServer server;

  @BeforeAll
  void startServer() {
    server = RedisServer.start();
  }

  @Override
  protected String filterType() {
    return "redis";
  }

  @Override
  protected boolean isRemote() {
    return true;
  }

  @Override
  protected <T> BloomFilter<T> newFilter(FilterSpec spec, KeyType<T> keyType) {
    FilterSpec stored =
        spec.with("url", server.url())
            .with("name", UUID.randomUUID())
            .with("timeoutMillis", 10_000);
    return RedisFilters.create(stored, keyType, factory());
  }

  @Override
  protected void discard(BloomFilter<?> filter) {
    filter.close();
    RedisFilters.delete(filter.spec());
  }
}
