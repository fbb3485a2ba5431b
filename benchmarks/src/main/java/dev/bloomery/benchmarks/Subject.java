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

  default int countPresent(Keys keys, int from, int to) {
    int present = 0;
    if (keys.unboxed()) {
      long[] longs = keys.longs;
      for (int i = from; i < to; i++) {
        present += contains(longs[i]) ? 1 : 0;
      }
    } else {
      Object[] objects = keys.objects;
      for (int i = from; i < to; i++) {
        present += contains(objects[i]) ? 1 : 0;
      }
    }
    return present;
  }

  default void removeAll(Keys keys, int from, int to) {
    long[] longs = keys.longs;
    for (int i = from; i < to; i++) {
      remove(longs[i]);
    }
  }
}
