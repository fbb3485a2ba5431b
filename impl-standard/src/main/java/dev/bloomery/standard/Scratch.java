package dev.bloomery.standard;

/** An array for each thread. A new one for each batch would push the filter out of the cache. */
final class Scratch {

  private final ThreadLocal<long[]> arrays = ThreadLocal.withInitial(() -> new long[0]);

  /** Returns this thread's array, which holds nothing of use. */
  long[] atLeast(int length) {
    long[] array = arrays.get();
    if (array.length < length) {
      array = new long[length];
      arrays.set(array);
    }
    return array;
  }
}
