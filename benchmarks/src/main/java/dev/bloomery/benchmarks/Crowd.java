package dev.bloomery.benchmarks;

import dev.bloomery.BloomFilter;
import dev.bloomery.BloomFilters;
import dev.bloomery.FilterSpec;
import dev.bloomery.KeyType;
import dev.bloomery.LongBloomFilter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/** Gives Bloomery's call sites the mixed type profiles that a large application would. */
final class Crowd {

  private Crowd() {}

  static void useEverything() {
    List<Runnable> uses = new ArrayList<>();
    long[] ids = new SplittableRandom(1).longs(32).toArray();
    for (KeyKind kind : KeyKind.values()) {
      for (String hash : List.of("xxh3", "murmur3")) {
        for (String type : List.of("standard", "blocked", "counting", "scalable")) {
          FilterSpec spec = FilterSpec.of(type).withHash(hash).withCapacity(1000);
          uses.add(use(spec, kind, ids));
        }
      }
    }
    // In turns, so that each profile has seen every class before the JIT reads it.
    for (int round = 0; round < 2000; round++) {
      uses.forEach(Runnable::run);
    }
  }

  @SuppressWarnings("unchecked") // The keys are of this kind.
  private static Runnable use(FilterSpec spec, KeyKind kind, long[] ids) {
    BloomFilter<Object> filter = BloomFilters.create(spec, (KeyType<Object>) kind.keyType);
    Object[] keys = Arrays.stream(ids).mapToObj(kind.maker).toArray();
    boolean[] results = new boolean[ids.length];
    return () -> {
      for (Object key : keys) {
        filter.mightContain(key);
        filter.add(key);
      }
      filter.addAll(keys);
      filter.mightContainAll(keys, results);
      if ((Object) filter instanceof LongBloomFilter longs) {
        for (long id : ids) {
          longs.mightContain(id);
          longs.add(id);
        }
        longs.addAll(ids);
        longs.mightContainAll(ids, results);
      }
    };
  }
}
