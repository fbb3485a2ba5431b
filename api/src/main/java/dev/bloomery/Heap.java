package dev.bloomery;

/** Refuses allocations that the heap can't hold. */
final class Heap {

  private static final long MAX_BYTES = Runtime.getRuntime().maxMemory();

  private Heap() {}

  static boolean mayFit(long bytes) {
    return bytes < MAX_BYTES;
  }

  /** Returns the end of a sentence about something that doesn't fit. */
  static String shortage(long bytes) {
    return "needs %s MiB, which is not free in a heap of %s MiB: raise -Xmx"
        .formatted((bytes >> 20) + 1, MAX_BYTES >> 20);
  }
}
