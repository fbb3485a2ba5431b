package dev.bloomery.bundle;

import dev.bloomery.BloomFilter;
import dev.bloomery.BloomFilters;
import dev.bloomery.FilterSpec;
import dev.bloomery.KeyType;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One small filter of each type. This is the recipe of the golden files. */
final class Samples {

  /** The repeated key makes a counting filter spill. */
  static final List<String> KEYS =
      Stream.of(
              List.of("", "ada", "Ångström", "日本語", "😀"),
              IntStream.range(0, 95).mapToObj(i -> "key-" + i).toList(),
              Collections.nCopies(10, "ada"))
          .flatMap(List::stream)
          .toList();

  private Samples() {}

  static List<String> types() {
    return List.of("standard", "blocked", "counting", "scalable");
  }

  static BloomFilter<String> filter(String type) {
    String settings =
        switch (type) {
          case "standard" -> "capacity=100, hash=murmur3, seed=42";
          case "blocked" -> "capacity=100, fpp=1e-4, seed=-1";
          case "counting" -> "capacity=100";
          default -> "capacity=10, growth=3";
        };
    BloomFilter<String> filter =
        BloomFilters.create(FilterSpec.parse(settings).with("type", type), KeyType.STRING);
    filter.addAll(KEYS);
    return filter;
  }

  static byte[] bytes(BloomFilter<?> filter) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    filter.writeTo(out);
    return out.toByteArray();
  }
}
