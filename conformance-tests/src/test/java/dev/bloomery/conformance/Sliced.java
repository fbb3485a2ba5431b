package dev.bloomery.conformance;

import dev.bloomery.spi.FilterConfig;
import dev.bloomery.spi.HashFilter;
import dev.bloomery.spi.Snapshot;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.List;

/**
 * A sound filter for faulty ones to extend. A key sets one bit in each of k slices, so the mean
 * rate is known exactly, at any size.
 */
class Sliced implements HashFilter.Storable, HashFilter.Mergeable {

  private static final VarHandle WORD = MethodHandles.arrayElementVarHandle(long[].class);

  final FilterConfig config;
  final int slices;
  final long sliceBits;
  final long[] words;

  Sliced(Parts parts) {
    this.config = parts.config();
    this.slices = parts.slices();
    this.sliceBits = parts.sliceBits();
    this.words = parts.words().array();
  }

  /** The finalizer of SplitMix64. */
  static long mix(long x) {
    x = (x ^ x >>> 30) * 0xBF58476D1CE4E5B9L;
    x = (x ^ x >>> 27) * 0x94D049BB133111EBL;
    return x ^ x >>> 31;
  }

  long bits() {
    return slices * sliceBits;
  }

  long position(long hash, int slice) {
    long draw = mix(hash + slice * 0x9E3779B97F4A7C15L);
    return slice * sliceBits + Math.multiplyHigh(draw >>> 1, sliceBits << 1);
  }

  /** Returns the word as it was. */
  long or(int word, long mask) {
    return (long) WORD.getAndBitwiseOr(words, word, mask);
  }

  boolean isSet(long bit) {
    return ((long) WORD.getVolatile(words, (int) (bit >> 6)) >>> bit & 1) != 0;
  }

  @Override
  public FilterConfig config() {
    return config;
  }

  @Override
  public boolean add(long hash) {
    long changed = 0;
    for (int slice = 0; slice < slices; slice++) {
      long bit = position(hash, slice);
      changed |= ~or((int) (bit >> 6), 1L << bit) & 1L << bit;
    }
    return changed != 0;
  }

  @Override
  public boolean mightContain(long hash) {
    int slice = 0;
    while (slice < slices && isSet(position(hash, slice))) {
      slice++;
    }
    return slice == slices;
  }

  @Override
  public void merge(HashFilter other) {
    Sliced source = (Sliced) other;
    if (source.slices != slices || source.sliceBits != sliceBits) {
      throw new IllegalArgumentException("the sizes differ");
    }
    for (int word = 0; word < words.length; word++) {
      or(word, source.words[word]);
    }
  }

  @Override
  public Usage usage() {
    double fill = (double) Arrays.stream(words).map(Long::bitCount).sum() / bits();
    double keys = -sliceBits * Math.log1p(-Math.min(fill, 1 - 0.5 / bits()));
    double rate = Math.pow(fill, slices);
    return new Usage(bits(), Math.round(keys), rate, rate > config.fpp());
  }

  @Override
  public Snapshot snapshot() {
    return new Snapshot(1, List.of((long) slices, sliceBits), List.of(LongBuffer.wrap(words)));
  }

  record Parts(FilterConfig config, int slices, long sliceBits, LongBuffer words) {}
}
