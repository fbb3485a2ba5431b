package dev.bloomery.conformance;

import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.fail;

import dev.bloomery.BloomFilter;
import dev.bloomery.FilterFactory;
import dev.bloomery.FilterSpec;
import dev.bloomery.KeyType;
import dev.bloomery.LongBloomFilter;
import dev.bloomery.spi.Capability;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** One rule's run on one filter type with one hash. It makes the filters, and discards them. */
final class Trial implements AutoCloseable {

  /** The seed of the filters' hashes and of every random choice. */
  static final long SEED = Long.decode(System.getProperty("bloomery.conformance.seed", "0"));

  /** No check adds a sequential key from here on. */
  static final long ABSENT = 1L << 40;

  final FilterFactory factory;
  final Effort effort;
  final Rule rule;
  final String hash;
  final RateReport report;

  private final FilterConformance suite;
  private final Deque<BloomFilter<?>> open = new ArrayDeque<>();
  private volatile FilterSpec latest;

  Trial(FilterConformance suite, FilterFactory factory, Rule rule, String hash, RateReport report) {
    this.suite = suite;
    this.factory = factory;
    this.effort = suite.effort();
    this.rule = rule;
    this.hash = hash;
    this.report = report;
    this.latest = FilterSpec.of(suite.filterType()).withHash(hash).withSeed(SEED);
  }

  boolean declares(Capability capability) {
    return factory.type(suite.filterType()).capabilities().contains(capability);
  }

  FilterSpec spec(long capacity, double fpp) {
    return FilterSpec.of(suite.filterType())
        .withCapacity(capacity)
        .withFpp(fpp)
        .withHash(hash)
        .withSeed(SEED);
  }

  /** Returns whether the type takes a spec. A layout may refuse a rate below 1e-6. */
  boolean accepts(long capacity, double fpp) {
    try {
      longs(capacity, fpp);
      return true;
    } catch (IllegalArgumentException refusal) {
      return false;
    }
  }

  /** Returns an empty filter, which a failure will be reported against. */
  <T> BloomFilter<T> create(FilterSpec spec, KeyType<T> keyType) {
    blame(spec);
    BloomFilter<T> filter = suite.newFilter(spec, keyType);
    open.add(filter);
    return filter;
  }

  LongBloomFilter longs(long capacity, double fpp) {
    return (LongBloomFilter) create(spec(capacity, fpp), KeyType.LONG);
  }

  /** Returns a filter at 1% that holds the keys from 0 to before {@code keys}. */
  LongBloomFilter filled(long capacity, long keys) {
    LongBloomFilter filter = longs(capacity, 0.01);
    Keys.SEQUENTIAL.add(filter, 0, keys);
    return filter;
  }

  <T> BloomFilter<T> read(InputStream in, KeyType<T> keyType) throws IOException {
    return adopt(suite.read(factory, in, keyType));
  }

  LongBloomFilter read(byte[] file) throws IOException {
    return (LongBloomFilter) read(new ByteArrayInputStream(file), KeyType.LONG);
  }

  /** Takes on the discarding of a filter that was loaded or copied. */
  <F extends BloomFilter<?>> F adopt(F filter) {
    open.add(filter);
    return filter;
  }

  void blame(FilterSpec spec) {
    latest = spec;
  }

  String describe() {
    return "spec: " + latest;
  }

  /** Discards every filter made so far. The trial can go on making others. */
  void discardFilters() {
    while (!open.isEmpty()) {
      suite.discard(open.remove());
    }
  }

  @Override
  public void close() {
    discardFilters();
  }

  static byte[] bytesOf(BloomFilter<?> filter) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    filter.writeTo(out);
    return out.toByteArray();
  }

  static boolean[] answers(LongBloomFilter filter, long[] keys) {
    boolean[] answers = new boolean[keys.length];
    filter.mightContainAll(keys, answers);
    return answers;
  }

  /** Fails unless a range of sequential keys is present. */
  static void requirePresent(BloomFilter<Long> filter, long from, long count, String when) {
    requireNone(count - Keys.SEQUENTIAL.hits(filter, from, count), count, "keys absent " + when);
  }

  /** Fails unless two lists of answers are the same. */
  static void requireSame(boolean[] expected, boolean[] actual, String what) {
    int different = 0;
    for (int i = 0; i < expected.length; i++) {
      different += expected[i] == actual[i] ? 0 : 1;
    }
    requireNone(different, expected.length, "answers differ " + what);
  }

  /** Fails unless an action throws the given kind of exception, which it returns. */
  static Throwable requireRefused(
      Class<? extends Exception> refusal, String what, ThrowingCallable action) {
    Throwable thrown = catchThrowable(action);
    if (!refusal.isInstance(thrown)) {
      String outcome = thrown == null ? "was accepted" : "gave " + thrown;
      throw new AssertionError(
          "%s %s; allowed: an %s".formatted(what, outcome, refusal.getSimpleName()), thrown);
    }
    return thrown;
  }

  static void requireNone(long measured, long outOf, String what) {
    if (measured != 0) {
      fail("%s of %s %s; allowed: 0", measured, outOf, what);
    }
  }
}
