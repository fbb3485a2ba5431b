package dev.bloomery.guard;

import java.util.ArrayList;
import java.util.List;

/** Splits work, so that no one round trip or query is large. */
final class Chunks {

  /** The most keys in one query or one call to the cache. */
  static final int KEYS = 500;

  private Chunks() {}

  static <T> List<List<T>> of(List<T> all, int size) {
    List<List<T>> chunks = new ArrayList<>();
    for (int from = 0; from < all.size(); from += size) {
      chunks.add(all.subList(from, Math.min(from + size, all.size())));
    }
    return chunks;
  }
}
