package dev.bloomery.redis;

import dev.bloomery.BloomFilter;
import dev.bloomery.BloomFilters;
import dev.bloomery.FilterSpec;
import dev.bloomery.KeyType;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;

/** What several tests do with filters. */
final class Filters {

  private Filters() {}

  static List<String> keys(String prefix, int count) {
    return IntStream.range(0, count).mapToObj(i -> prefix + i).toList();
  }

  static BloomFilter<String> open(FilterSpec spec) {
    return BloomFilters.create(spec, KeyType.STRING);
  }

  static BloomFilter<String> createStrings(FilterSpec spec, long capacity) {
    return RedisFilters.create(spec.withCapacity(capacity), KeyType.STRING);
  }

  static BloomFilter<String> local(String settings, List<String> keys) {
    BloomFilter<String> filter = open(FilterSpec.parse("type=blocked, " + settings));
    filter.addAll(keys);
    return filter;
  }

  static int hits(BloomFilter<String> filter, List<String> keys) {
    return filter.mightContainAll(keys, new boolean[keys.size()]);
  }

  static byte[] bytes(BloomFilter<?> filter) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    filter.writeTo(out);
    return out.toByteArray();
  }
}
