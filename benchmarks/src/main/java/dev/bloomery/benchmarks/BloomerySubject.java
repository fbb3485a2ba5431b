package dev.bloomery.benchmarks;

import dev.bloomery.BloomFilter;
import dev.bloomery.BloomFilters;
import dev.bloomery.FilterSpec;
import dev.bloomery.KeyType;
import dev.bloomery.LongBloomFilter;
import dev.bloomery.LongCountingBloomFilter;
import java.util.Arrays;
import java.util.List;

/**
 * A Bloomery filter, through its public API. Its name is a type and then any of these, joined by
 * "+": a hash's name; {@code batch} or {@code batchN} for batch calls, of N keys each; {@code
 * grownN} for a capacity N times too small; {@code crowded} to use every other type, hash and key
 * type in the JVM first.
 */
@SuppressWarnings("NullAway.Init") // reset comes first.
final class BloomerySubject implements Subject {

  private final KeyType<Object> keyType;
  private final ThreadLocal<boolean[]> results = ThreadLocal.withInitial(() -> new boolean[0]);
  private FilterSpec spec;
  private int batch;
  private int growth = 1;
  private BloomFilter<Object> filter;
  private LongBloomFilter longs;

  @SuppressWarnings("unchecked") // The keys are of this kind.
  BloomerySubject(String name, KeyKind kind, double fpp) {
    keyType = (KeyType<Object>) kind.keyType;
    List<String> parts = List.of(name.split("\\+"));
    spec = FilterSpec.of(parts.get(0)).withFpp(fpp);
    for (String part : parts.subList(1, parts.size())) {
      if (part.startsWith("batch")) {
        batch = part.equals("batch") ? 1_000_000 : Integer.parseInt(part.substring(5));
      } else if (part.startsWith("grown")) {
        growth = Integer.parseInt(part.substring(5));
      } else if (part.equals("crowded")) {
        Crowd.useEverything();
      } else {
        spec = spec.withHash(part);
      }
    }
  }

  @Override
  public void reset(Keys members) {
    filter = BloomFilters.create(spec.withCapacity(members.size() / growth), keyType);
    if ((Object) filter instanceof LongBloomFilter unboxed) {
      longs = unboxed;
    }
  }

  @Override
  public long sizeInBits() {
    return filter.stats().sizeInBits();
  }

  @Override
  public void add(long key) {
    longs.add(key);
  }

  @Override
  public void add(Object key) {
    filter.add(key);
  }

  @Override
  public boolean contains(long key) {
    return longs.mightContain(key);
  }

  @Override
  public boolean contains(Object key) {
    return filter.mightContain(key);
  }

  @Override
  public boolean removes() {
    return batch == 0 && longs instanceof LongCountingBloomFilter;
  }

  @Override
  public void remove(long key) {
    ((LongCountingBloomFilter) longs).remove(key);
  }

  @Override
  public void addAll(Keys keys, int from, int to) {
    if (batch == 0) {
      Subject.super.addAll(keys, from, to);
      return;
    }
    for (int start = from; start < to; start += batch) {
      int length = Math.min(batch, to - start);
      if (keys.unboxed()) {
        longs.addAll(keys.longs, start, length);
      } else {
        filter.addAll(slice(keys, start, length));
      }
    }
  }

  @Override
  public boolean lookUpAll(Keys keys, int from, int to) {
    if (batch == 0) {
      return Subject.super.lookUpAll(keys, from, to);
    }
    if (results.get().length == 0) {
      results.set(new boolean[batch]);
    }
    boolean[] answers = results.get();
    int present = 0;
    for (int start = from; start < to; start += batch) {
      int length = Math.min(batch, to - start);
      present +=
          keys.unboxed()
              ? longs.mightContainAll(keys.longs, start, length, answers)
              : filter.mightContainAll(slice(keys, start, length), answers);
    }
    return present == to - from;
  }

  private static List<Object> slice(Keys keys, int start, int length) {
    return Arrays.asList(keys.objects).subList(start, start + length);
  }
}
