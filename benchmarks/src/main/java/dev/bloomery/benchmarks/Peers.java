package dev.bloomery.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.hash.BloomFilter;
import com.google.common.hash.Funnel;
import com.google.common.hash.Funnels;
import com.google.common.hash.PrimitiveSink;
import com.google.common.io.ByteStreams;
import com.google.common.io.CountingOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.UUID;
import org.apache.commons.codec.digest.MurmurHash3;
import org.apache.commons.collections4.bloomfilter.EnhancedDoubleHasher;
import org.apache.commons.collections4.bloomfilter.Hasher;
import org.apache.commons.collections4.bloomfilter.Shape;
import org.apache.commons.collections4.bloomfilter.SimpleBloomFilter;
import org.apache.datasketches.filters.bloomfilter.BloomFilterBuilder;
import org.apache.parquet.column.values.bloomfilter.BlockSplitBloomFilter;
import org.apache.parquet.io.api.Binary;
import org.fastfilter.Filter;
import org.fastfilter.bloom.BlockedBloom;
import org.fastfilter.bloom.count.CountingBloom;
import org.jspecify.annotations.Nullable;

/** The other libraries, each sized by its own means. Only Guava is thread-safe. */
@SuppressWarnings("NullAway.Init") // reset comes first.
final class Peers {

  private Peers() {}

  /** Returns the peer of this name, or else Bloomery's filter. */
  static Subject orBloomery(String name, KeyKind kind, double fpp) {
    return switch (name) {
      case "guava" -> new Guava(kind, fpp);
      case "commons" -> new Commons(fpp);
      case "datasketches" -> new DataSketches(fpp);
      case "parquet" -> new Parquet(fpp);
      case "spark" -> new Spark(fpp);
      case "fastfilter" -> new FastFilter(false, fpp);
      case "fastfilter-counting" -> new FastFilter(true, fpp);
      default -> new BloomerySubject(name, kind, fpp);
    };
  }

  private static byte[] bytes(Object key) {
    if (key instanceof String text) {
      return text.getBytes(UTF_8);
    }
    if (key instanceof UUID id) {
      return ByteBuffer.allocate(16)
          .putLong(id.getMostSignificantBits())
          .putLong(id.getLeastSignificantBits())
          .array();
    }
    return (byte[]) key;
  }

  private static final class Guava implements Subject {
    private final Funnel<Object> funnel;
    private final double fpp;
    private BloomFilter<Object> filter;

    @SuppressWarnings("unchecked") // The keys are of this kind.
    Guava(KeyKind kind, double fpp) {
      Funnel<?> chosen =
          switch (kind) {
            case LONG -> Funnels.longFunnel();
            case UUID -> (Funnel<UUID>) Guava::putUuid;
            case BYTES -> Funnels.byteArrayFunnel();
            case STRING, STRING200, UNICODE -> Funnels.stringFunnel(UTF_8);
          };
      this.funnel = (Funnel<Object>) chosen;
      this.fpp = fpp;
    }

    private static void putUuid(@Nullable UUID id, PrimitiveSink sink) {
      sink.putLong(requireNonNull(id).getMostSignificantBits());
      sink.putLong(id.getLeastSignificantBits());
    }

    @Override
    public void reset(Keys members) {
      filter = BloomFilter.create(funnel, members.size(), fpp);
    }

    @Override
    public long sizeInBits() {
      CountingOutputStream out = new CountingOutputStream(ByteStreams.nullOutputStream());
      try {
        filter.writeTo(out);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      return out.getCount() / Long.BYTES * Long.SIZE;
    }

    @Override
    public void add(long key) {
      filter.put(key);
    }

    @Override
    public void add(Object key) {
      filter.put(key);
    }

    @Override
    public boolean contains(long key) {
      return filter.mightContain(key);
    }

    @Override
    public boolean contains(Object key) {
      return filter.mightContain(key);
    }
  }

  /** Commons Collections leaves hashing to the caller; its guide uses commons-codec's Murmur3. */
  private static final class Commons implements Subject {
    private final double fpp;
    private SimpleBloomFilter filter;

    Commons(double fpp) {
      this.fpp = fpp;
    }

    @Override
    public void reset(Keys members) {
      filter = new SimpleBloomFilter(Shape.fromNP(members.size(), fpp));
    }

    @Override
    public long sizeInBits() {
      return filter.getShape().getNumberOfBits();
    }

    @Override
    public void add(long key) {
      add(ByteBuffer.allocate(Long.BYTES).putLong(key).array());
    }

    @Override
    public void add(Object key) {
      filter.merge(hasher(key));
    }

    @Override
    public boolean contains(long key) {
      return contains(ByteBuffer.allocate(Long.BYTES).putLong(key).array());
    }

    @Override
    public boolean contains(Object key) {
      return filter.contains(hasher(key));
    }

    private static Hasher hasher(Object key) {
      long[] hash = MurmurHash3.hash128x64(bytes(key));
      return new EnhancedDoubleHasher(hash[0], hash[1]);
    }
  }

  private static final class DataSketches implements Subject {
    private final double fpp;
    private org.apache.datasketches.filters.bloomfilter.BloomFilter filter;

    DataSketches(double fpp) {
      this.fpp = fpp;
    }

    @Override
    public void reset(Keys members) {
      filter = BloomFilterBuilder.createByAccuracy(members.size(), fpp, 1);
    }

    @Override
    public long sizeInBits() {
      return filter.getCapacity();
    }

    @Override
    public void add(long key) {
      filter.update(key);
    }

    @Override
    public void add(Object key) {
      filter.update(bytes(key));
    }

    @Override
    public boolean contains(long key) {
      return filter.query(key);
    }

    @Override
    public boolean contains(Object key) {
      return filter.query(bytes(key));
    }
  }

  private static final class Parquet implements Subject {
    private final double fpp;
    private BlockSplitBloomFilter filter;

    Parquet(double fpp) {
      this.fpp = fpp;
    }

    @Override
    public void reset(Keys members) {
      int bytes = BlockSplitBloomFilter.optimalNumOfBits(members.size(), fpp) / Byte.SIZE;
      filter = new BlockSplitBloomFilter(bytes, BlockSplitBloomFilter.UPPER_BOUND_BYTES);
    }

    @Override
    public long sizeInBits() {
      return (long) filter.getBitsetSize() * Byte.SIZE;
    }

    @Override
    public void add(long key) {
      filter.insertHash(filter.hash(key));
    }

    @Override
    public void add(Object key) {
      filter.insertHash(filter.hash(Binary.fromConstantByteArray(bytes(key))));
    }

    @Override
    public boolean contains(long key) {
      return filter.findHash(filter.hash(key));
    }

    @Override
    public boolean contains(Object key) {
      return filter.findHash(filter.hash(Binary.fromConstantByteArray(bytes(key))));
    }
  }

  private static final class Spark implements Subject {
    private final double fpp;
    private org.apache.spark.util.sketch.BloomFilter filter;

    Spark(double fpp) {
      this.fpp = fpp;
    }

    @Override
    public void reset(Keys members) {
      filter = org.apache.spark.util.sketch.BloomFilter.create(members.size(), fpp);
    }

    @Override
    public long sizeInBits() {
      return filter.bitSize();
    }

    @Override
    public void add(long key) {
      filter.putLong(key);
    }

    @Override
    public void add(Object key) {
      filter.putBinary(bytes(key));
    }

    @Override
    public boolean contains(long key) {
      return filter.mightContainLong(key);
    }

    @Override
    public boolean contains(Object key) {
      return filter.mightContainBinary(bytes(key));
    }
  }

  /** It takes bits per key, not a rate, and can only be made with its keys in it. */
  private static final class FastFilter implements Subject {
    private final boolean counting;
    private Filter filter;

    FastFilter(boolean counting, double fpp) {
      if (fpp != 0.01) {
        throw new IllegalArgumentException("FastFilter is sized here for fpp=0.01 only");
      }
      this.counting = counting;
    }

    @Override
    public void reset(Keys members) {}

    @Override
    public void addAll(Keys keys, int from, int to) {
      filter =
          counting
              ? CountingBloom.construct(keys.longs, 10)
              : BlockedBloom.construct(keys.longs, 11);
    }

    @Override
    public long sizeInBits() {
      return filter.getBitCount();
    }

    @Override
    public void add(long key) {
      filter.add(key);
    }

    @Override
    public boolean contains(long key) {
      return filter.mayContain(key);
    }

    @Override
    public boolean removes() {
      return counting;
    }

    @Override
    public void remove(long key) {
      filter.remove(key);
    }
  }
}
