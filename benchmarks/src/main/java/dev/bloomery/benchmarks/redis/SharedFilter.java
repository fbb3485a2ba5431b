package dev.bloomery.benchmarks.redis;

import dev.bloomery.BloomFilter;
import dev.bloomery.BloomFilters;
import dev.bloomery.FilterSpec;
import dev.bloomery.KeyType;
import dev.bloomery.redis.RedisFilters;
import java.util.List;
import org.redisson.Redisson;
import org.redisson.api.RBloomFilter;
import org.redisson.api.RedissonClient;
import org.redisson.client.codec.StringCodec;
import org.redisson.config.Config;

/** A library's filter in Redis, for a million strings at 1%, each used in its fastest way. */
interface SharedFilter extends AutoCloseable {

  int CAPACITY = 1_000_000;

  static SharedFilter of(String library, LocalRedis server) {
    return library.equals("redisson") ? new OnRedisson(server) : new OnBloomery(server.spec());
  }

  boolean add(String key);

  boolean contains(String key);

  void addAll(List<String> keys);

  long countHits(List<String> keys);

  /** Replaces the filter with one of these keys, ready to be used. */
  void load(List<String> keys);

  @Override
  void close();

  final class OnBloomery implements SharedFilter {
    private final FilterSpec spec;
    private BloomFilter<String> filter;

    OnBloomery(FilterSpec spec) {
      this.spec = spec;
      filter = RedisFilters.create(spec.withCapacity(CAPACITY), KeyType.STRING);
    }

    @Override
    public boolean add(String key) {
      return filter.add(key);
    }

    @Override
    public boolean contains(String key) {
      return filter.mightContain(key);
    }

    @Override
    public void addAll(List<String> keys) {
      filter.addAll(keys);
    }

    @Override
    public long countHits(List<String> keys) {
      return filter.mightContainAll(keys, new boolean[keys.size()]);
    }

    @Override
    public void load(List<String> keys) {
      BloomFilter<String> local =
          BloomFilters.create(FilterSpec.of("blocked").withCapacity(CAPACITY), KeyType.STRING);
      local.addAll(keys);
      RedisFilters.publish(local, spec);
      filter.close();
      filter = BloomFilters.create(spec, KeyType.STRING);
    }

    @Override
    public void close() {
      filter.close();
    }
  }

  final class OnRedisson implements SharedFilter {
    private static final int LOAD_BATCH = 10_000;

    private final RedissonClient client;
    private final RBloomFilter<String> filter;

    OnRedisson(LocalRedis server) {
      Config config = new Config();
      config.useSingleServer().setAddress(server.url);
      client = Redisson.create(config);
      filter = client.getBloomFilter("benchmark", StringCodec.INSTANCE);
      filter.tryInit(CAPACITY, 0.01);
    }

    @Override
    public boolean add(String key) {
      return filter.add(key);
    }

    @Override
    public boolean contains(String key) {
      return filter.contains(key);
    }

    @Override
    public void addAll(List<String> keys) {
      filter.add(keys);
    }

    @Override
    public long countHits(List<String> keys) {
      return filter.contains(keys);
    }

    @Override
    public void load(List<String> keys) {
      filter.delete();
      filter.tryInit(CAPACITY, 0.01);
      for (int from = 0; from < keys.size(); from += LOAD_BATCH) {
        filter.add(keys.subList(from, Math.min(from + LOAD_BATCH, keys.size())));
      }
    }

    @Override
    public void close() {
      client.shutdown();
    }
  }
}
