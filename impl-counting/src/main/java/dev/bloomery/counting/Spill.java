package dev.bloomery.counting;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * The part of each count above 8, from 0 to 7. With distinct keys, about one counter in 100 million
 * gets there, so a page of them exists only while it holds something. Needs the filter's gate.
 */
final class Spill {

  /** How many words of the plain filter a page covers. */
  static final int PAGE_WORDS = 64;

  static final int PAGE_LONGS = PAGE_WORDS * Planes.COUNT;

  private final Map<Integer, long[]> pages = new HashMap<>();

  /** Adds 1 to the masked counters of a word, except those at their top. */
  void increment(int word, long mask) {
    long[] page = pages.computeIfAbsent(word / PAGE_WORDS, number -> new long[PAGE_LONGS]);
    Planes.increment(page, at(word), mask);
  }

  /** Subtracts 1, except at the top, and returns the counters that had nothing here. */
  long decrement(int word, long mask) {
    long[] page = pages.get(word / PAGE_WORDS);
    if (page == null) {
      return mask;
    }
    long empty = Planes.decrement(page, at(word), mask & ~Planes.full(page, at(word)));
    if (Arrays.stream(page).allMatch(plane -> plane == 0)) {
      pages.remove(word / PAGE_WORDS);
    }
    return empty;
  }

  boolean covers(int word) {
    return pages.containsKey(word / PAGE_WORDS);
  }

  int get(int word, int bit) {
    long[] page = pages.get(word / PAGE_WORDS);
    return page == null ? 0 : Planes.get(page, at(word), bit);
  }

  long countSaturated() {
    long saturated = 0;
    for (long[] page : pages.values()) {
      for (int at = 0; at < PAGE_LONGS; at += Planes.COUNT) {
        saturated += Long.bitCount(Planes.full(page, at));
      }
    }
    return saturated;
  }

  long sizeInBits() {
    return (long) pages.size() * PAGE_LONGS * Long.SIZE;
  }

  /** Returns the live pages, by number. */
  Map<Integer, long[]> pages() {
    return pages;
  }

  private static int at(int word) {
    return word % PAGE_WORDS * Planes.COUNT;
  }
}
