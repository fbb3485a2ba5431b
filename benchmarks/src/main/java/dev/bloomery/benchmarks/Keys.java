package dev.bloomery.benchmarks;

import java.util.Arrays;

/** Keys made in advance: unboxed for {@link KeyKind#LONG}, and objects for every other kind. */
final class Keys {

  final long[] longs;
  final Object[] objects;

  Keys(KeyKind kind, long[] ids) {
    boolean unboxed = kind == KeyKind.LONG;
    this.longs = unboxed ? ids : new long[0];
    this.objects = unboxed ? new Object[0] : Arrays.stream(ids).mapToObj(kind.maker).toArray();
  }

  boolean unboxed() {
    return longs.length > 0;
  }

  int size() {
    return longs.length + objects.length;
  }
}
