package dev.bloomery.conformance;

import static dev.bloomery.conformance.Kit.assertBreaks;

import dev.bloomery.BloomFilter;
import dev.bloomery.FilterFactory;
import dev.bloomery.FilterSpec;
import dev.bloomery.KeyType;
import dev.bloomery.LongBloomFilter;
import dev.bloomery.conformance.Kit.Suite;
import dev.bloomery.spi.FilterConfig;
import dev.bloomery.spi.FilterProvider;
import dev.bloomery.spi.HashFilter;
import dev.bloomery.spi.Snapshot;
import dev.bloomery.spi.SnapshotReader;
import java.io.ByteArrayInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Faults of saving and loading. Those that only the API could have are put in around it. */
class StoreFaultsTest {

  @Test
  void stateIsLostInSaveAndLoad() {
    FilterProvider unsavedCount =
        new SlicedProvider(parts -> new BehaviourFaultsTest.CountsAdds(parts, false));
    assertBreaks(new Suite(unsavedCount), Rule.F18, "stats after a load");
  }

  @Test
  void snapshotIsCached() {
    FilterProvider caching =
        new SlicedProvider(
            parts ->
                new Sliced(parts) {
                  long[] cached;

                  @Override
                  public synchronized Snapshot snapshot() {
                    cached = cached == null ? words.clone() : cached;
                    return new Snapshot(
                        1, super.snapshot().geometry(), List.of(LongBuffer.wrap(cached)));
                  }
                });
    assertBreaks(new Suite(caching), Rule.F19, "from a save beside writers");
  }

  @Test
  void wrongKeyTypeIsStored() {
    FilterProvider forgetful =
        new SlicedProvider(
            parts ->
                new Sliced(parts) {
                  @Override
                  public FilterConfig config() {
                    return usage().estimatedCount() == 0 ? config : config.withKeyType("long");
                  }
                });
    assertBreaks(new Suite(forgetful), Rule.F22, "string keys loaded as long was accepted");
  }

  @Test
  void truncationThrowsUnchecked() {
    FilterProvider unchecked =
        new SlicedProvider() {
          @Override
          long[] read(SnapshotReader stored, int words) {
            try {
              return stored.read(0, words);
            } catch (IOException e) {
              throw new UncheckedIOException(e);
            }
          }
        };
    assertBreaks(new Suite(unchecked), Rule.F23, "a file cut to");
  }

  @Test
  void layoutVersionIsIgnored() {
    FilterProvider careless =
        new SlicedProvider() {
          @Override
          void checkVersion(SnapshotReader stored) {}
        };
    assertBreaks(new Suite(careless), Rule.F24, "layout version");
  }

  @Test
  void geometryIsTrusted() {
    FilterProvider trusting =
        new SlicedProvider() {
          @Override
          public HashFilter restore(FilterConfig config, SnapshotReader stored) throws IOException {
            Sliced sized = (Sliced) create(config);
            checkVersion(stored);
            LongBuffer words = LongBuffer.wrap(stored.read(0, sized.words.length));
            return new Sliced(
                new Sliced.Parts(config, sized.slices, stored.geometry().get(1), words));
          }
        };
    assertBreaks(new Suite(trusting), Rule.F24, "the refusal of the geometry");
  }

  @Test
  void claimedSizeIsAllocated() {
    FilterProvider eager =
        new SlicedProvider() {
          @Override
          long[] read(SnapshotReader stored, int words) throws IOException {
            return LongBuffer.allocate(words).put(stored.read(0, words)).array();
          }
        };
    assertBreaks(new Suite(eager), Rule.F25, "bytes allocated");
  }

  @Test
  void payloadIsNotChecked() {
    Suite unchecked =
        readingThrough(
            in -> {
              ByteBuffer file = ByteBuffer.wrap(in.readAllBytes()).order(ByteOrder.LITTLE_ENDIAN);
              int start = file.limit() >= 16 ? file.getInt(12) : -1;
              int end = file.limit() - Integer.BYTES;
              if (start >= 0 && start <= end) {
                CRC32C crc = new CRC32C();
                crc.update(file.array(), start, end - start);
                file.putInt(end, (int) crc.getValue());
              }
              return new ByteArrayInputStream(file.array());
            });
    assertBreaks(unchecked, Rule.F23, "flipped");
  }

  @Test
  void shortReadIsTakenForAFullOne() {
    Suite hasty =
        readingThrough(
            source ->
                new FilterInputStream(source) {
                  @Override
                  public int read(byte[] bytes, int offset, int length) throws IOException {
                    return super.read(bytes, offset, length) < 0 ? -1 : length;
                  }
                });
    assertBreaks(hasty, Rule.F20, "IOException");
  }

  @Test
  void saveWritesInPlace(@TempDir Path folder) {
    Suite inPlace =
        new Suite(new SlicedProvider()) {
          @Override
          @SuppressWarnings("unchecked") // The rule uses only longs.
          protected <T> BloomFilter<T> newFilter(FilterSpec spec, KeyType<T> keyType) {
            BloomFilter<T> real = super.newFilter(spec, keyType);
            InvocationHandler handler =
                (proxy, method, arguments) ->
                    method.getName().equals("save")
                        ? Files.write((Path) arguments[0], Trial.bytesOf(real))
                        : method.invoke(real, arguments);
            Class<?>[] front = {LongBloomFilter.class};
            return (BloomFilter<T>)
                Proxy.newProxyInstance(front[0].getClassLoader(), front, handler);
          }
        };
    assertBreaks(inPlace, Rule.F21, "the old file intact", folder);
  }

  private static Suite readingThrough(StreamFault fault) {
    return new Suite(new SlicedProvider()) {
      @Override
      <T> BloomFilter<T> read(FilterFactory factory, InputStream in, KeyType<T> keyType)
          throws IOException {
        return factory.readFrom(fault.wrap(in), keyType);
      }
    };
  }

  private interface StreamFault {
    InputStream wrap(InputStream in) throws IOException;
  }
}
