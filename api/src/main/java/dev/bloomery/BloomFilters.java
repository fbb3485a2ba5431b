package dev.bloomery;

import dev.bloomery.spi.FilterConfig;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;

/**
 * Creates and loads filters, with the plugins on the class path or module path.
 *
 * <pre>{@code
 * BloomFilter<String> users = BloomFilters.create(FilterSpec.parse("fpp=0.001"), KeyType.STRING);
 * users.add("ada");
 * users.mightContain("ada"); // true
 * }</pre>
 *
 * <p>Creating throws {@link IllegalArgumentException} for a spec that can't be honoured, or that
 * can't fit the heap. Loading throws {@link IOException} for a file that is damaged, has another
 * key type or needs a missing plugin.
 */
public final class BloomFilters {

  private BloomFilters() {}

  /** Returns an empty filter or, for a shared type, a handle on the existing one. */
  public static <T> BloomFilter<T> create(FilterSpec spec, KeyType<T> keyType) {
    return FilterFactory.installed().create(spec, keyType);
  }

  /** Returns a filter of longs. */
  public static LongBloomFilter createForLongs(FilterSpec spec) {
    return FilterFactory.installed().createForLongs(spec);
  }

  /** Returns a filter that can remove keys. The type defaults to {@code counting}. */
  public static <T> CountingBloomFilter<T> createCounting(FilterSpec spec, KeyType<T> keyType) {
    return FilterFactory.installed().createCounting(spec, keyType);
  }

  /** Returns a filter of longs that can remove them. The type defaults to {@code counting}. */
  public static LongCountingBloomFilter createCountingForLongs(FilterSpec spec) {
    return (LongCountingBloomFilter) createCounting(spec, KeyType.LONG);
  }

  /** Returns what a spec would cost, without allocating the filter. */
  public static FilterPlan plan(FilterSpec spec) {
    return FilterFactory.installed().plan(spec);
  }

  /** Loads a file that {@link BloomFilter#save} wrote. */
  public static <T> BloomFilter<T> load(Path file, KeyType<T> keyType) throws IOException {
    return FilterFactory.installed().load(file, keyType);
  }

  /** Loads a filter of longs. */
  public static LongBloomFilter loadForLongs(Path file) throws IOException {
    return (LongBloomFilter) load(file, KeyType.LONG);
  }

  /** Loads a filter that can remove keys. */
  public static <T> CountingBloomFilter<T> loadCounting(Path file, KeyType<T> keyType)
      throws IOException {
    return requireCounting(load(file, keyType));
  }

  /** Reads exactly the bytes that {@link BloomFilter#writeTo} wrote, and leaves the stream open. */
  public static <T> BloomFilter<T> readFrom(InputStream in, KeyType<T> keyType) throws IOException {
    return FilterFactory.installed().readFrom(in, keyType);
  }

  /** Reads a filter of longs. */
  public static LongBloomFilter readForLongs(InputStream in) throws IOException {
    return (LongBloomFilter) readFrom(in, KeyType.LONG);
  }

  /** Reads a filter that can remove keys. */
  public static <T> CountingBloomFilter<T> readCounting(InputStream in, KeyType<T> keyType)
      throws IOException {
    return requireCounting(readFrom(in, keyType));
  }

  /** Reads and checks only the header of a saved filter. It needs no plugin. */
  public static FilterFileInfo inspect(Path file) throws IOException {
    FilterConfig config = FilterReader.open(file, FilterReader::config);
    return new FilterFileInfo(new FilterSpec(config), config.keyType(), Header.FORMAT_VERSION);
  }

  private static <T> CountingBloomFilter<T> requireCounting(BloomFilter<T> filter)
      throws IOException {
    if (filter instanceof CountingBloomFilter<T> counting) {
      return counting;
    }
    throw new IOException(
        "the filter has type=" + filter.spec().type() + ", which can't remove keys");
  }
}
