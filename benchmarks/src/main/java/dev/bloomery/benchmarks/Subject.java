package dev.bloomery.benchmarks;

/**
 * One library's filter, used as its documentation says. A JVM times only one subject, so these
 * calls inline.
 */
interface Subject {

  /** Starts again with an empty filter for these keys. */
  void reset(Keys members);

  long sizeInBits();

  void add(long key);

  boolean contains(long key);

  default void add(Object key) {
    throw new UnsupportedOperationException("this filter takes only longs");
  }

  default boolean contains(Object key) {
    throw new UnsupportedOperationException("this filter takes only longs");
  }

  default boolean removes() {
    return false;
  }

  default void remove(long key) {
    throw new UnsupportedOperationException("this filter can't remove");
  }

  default void addAll(Keys keys, int from, int to) {
    if (keys.unboxed()) {
      long[] longs = keys.longs;
      for (int i = from; i < to; i++) {
        add(longs[i]);
      }
    } else {
      Object[] objects = keys.objects;
      for (int i = from; i < to; i++) {
        add(objects[i]);
      }
    }
  }

  /** Looks up every key, with no branch of its own on an answer, and returns whether all pass. */
  default boolean lookUpAll(Keys keys, int from, int to) {
    boolean all = true;
    if (keys.unboxed()) {
      long[] longs = keys.longs;
      for (int i = from; i < to; i++) {
        all &= contains(longs[i]);
      }
    } else {
      Object[] objects = keys.objects;
      for (int i = from; i < to; i++) {
        all &= contains(objects[i]);
      }
    }
    return all;
  }

  default void removeAll(Keys keys, int from, int to) {
    long[] longs = keys.longs;
    for (int i = from; i < to; i++) {
      remove(longs[i]);
    }
  }
}
