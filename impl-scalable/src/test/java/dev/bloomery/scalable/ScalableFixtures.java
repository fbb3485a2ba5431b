package dev.bloomery.scalable;

import dev.bloomery.BloomFilters;
import dev.bloomery.FilterSpec;
import dev.bloomery.LongBloomFilter;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

abstract class ScalableFixtures {

  static LongBloomFilter filter(String spec) {
    return BloomFilters.createForLongs(FilterSpec.parse(spec));
  }

  static long[] range(long from, long to) {
    return LongStream.range(from, to).toArray();
  }

  static int stages(LongBloomFilter filter) {
    return filter.unwrap(ScalableFilter.class).newest().chain().size();
  }

  static long room(LongBloomFilter filter) {
    return filter.unwrap(ScalableFilter.class).newest().room().get();
  }

  static byte[] bytes(LongBloomFilter filter) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    filter.writeTo(out);
    return out.toByteArray();
  }

  static LongBloomFilter reloaded(LongBloomFilter filter) throws IOException {
    return BloomFilters.readForLongs(new ByteArrayInputStream(bytes(filter)));
  }

  /** Runs a task on four threads, numbered from 0. */
  static void race(IntConsumer task) {
    IntStream.range(0, 4)
        .mapToObj(
            t -> CompletableFuture.runAsync(() -> task.accept(t), run -> new Thread(run).start()))
        .toList()
        .forEach(CompletableFuture::join);
  }
}
