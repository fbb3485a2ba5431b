package dev.bloomery.conformance;

import static dev.bloomery.conformance.Trial.bytesOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.sun.management.ThreadMXBean;
import dev.bloomery.KeyType;
import dev.bloomery.LongBloomFilter;
import dev.bloomery.spi.HashFilter;
import dev.bloomery.spi.Snapshot;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;

/** Loading files that are damaged, or whose checksums are right and whose content is not. */
final class DamageChecks {

  /** Far more than reading a header takes, and far less than the headers here claim. */
  private static final long MAX_ALLOCATION = 16 << 20;

  private DamageChecks() {}

  static void truncationsAndFlips(Trial trial) throws IOException {
    byte[] file = bytesOf(trial.filled(20, 50));
    // Every byte of a small file, and an even sample of a type whose smallest file is large.
    for (int at = 0; at < file.length; at += 1 + file.length / 2_048) {
      requireRefused(trial, Arrays.copyOf(file, at), "a file cut to " + at + " bytes");
      for (int bit = 0; bit < Byte.SIZE; bit++) {
        byte[] flipped = file.clone();
        flipped[at] = (byte) (flipped[at] ^ 1 << bit);
        requireRefused(trial, flipped, "a file with bit " + bit + " of byte " + at + " flipped");
      }
    }
  }

  static void falseContent(Trial trial) throws IOException {
    LongBloomFilter filter = trial.filled(1_000, 1_000);
    byte[] later =
        forge(trial, filter, s -> new Snapshot(1 << 30, s.geometry(), s.words(), s.payload()));
    requireRefused(trial, later, "a file of layout version 2^30");

    List<Long> geometry = filter.unwrap(HashFilter.Storable.class).snapshot().geometry();
    List<List<Long>> lies = new ArrayList<>(List.of(List.of()));
    for (int i = 0; i < geometry.size(); i++) {
      for (long lie : new long[] {0, -1, Long.MIN_VALUE, Long.MAX_VALUE, 2 * geometry.get(i)}) {
        lies.add(replaced(geometry, i, lie));
      }
    }
    for (List<Long> lie : lies) {
      byte[] file =
          forge(trial, filter, s -> new Snapshot(s.layoutVersion(), lie, s.words(), s.payload()));
      // Some lies describe another sound filter, which then has to work.
      Throwable thrown = catchThrowable(() -> use(trial.read(file)));
      if (thrown != null) {
        assertThat(thrown)
            .as("the refusal of the geometry %s in place of %s", lie, geometry)
            .isInstanceOf(IOException.class);
      }
    }
  }

  private static void use(LongBloomFilter filter) {
    filter.addAll(Keys.range(0, 1_000));
    Trial.requirePresent(filter, 0, 1_000, "from a filter with a false geometry");
  }

  static void hugeClaims(Trial trial) throws IOException {
    // A real header, whose 50 MB or more of payload is missing. An empty filter may have none.
    LongBloomFilter large = trial.filled(40_000_000, 1);
    List<LongBuffer> none = List.of();
    List<byte[]> files = new ArrayList<>();
    files.add(forge(trial, large, s -> new Snapshot(s.layoutVersion(), s.geometry(), none)));
    trial.discardFilters();

    LongBloomFilter small = trial.filled(1_000, 1_000);
    List<Long> geometry = small.unwrap(HashFilter.Storable.class).snapshot().geometry();
    for (int i = 0; i < geometry.size(); i++) {
      for (int shift = 22; shift <= 40; shift += 3) {
        List<Long> lie = replaced(geometry, i, 1L << shift);
        files.add(forge(trial, small, s -> new Snapshot(s.layoutVersion(), lie, none)));
      }
    }

    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    for (byte[] file : files) {
      long before = threads.getCurrentThreadAllocatedBytes();
      requireRefused(trial, file, "a file with no payload");
      assertThat(threads.getCurrentThreadAllocatedBytes() - before)
          .as("bytes allocated to read a file of %s bytes", file.length)
          .isLessThan(MAX_ALLOCATION);
    }
  }

  private static void requireRefused(Trial trial, byte[] file, String what) {
    Trial.requireRefused(IOException.class, what, () -> trial.read(file));
  }

  private static List<Long> replaced(List<Long> geometry, int index, long value) {
    List<Long> changed = new ArrayList<>(geometry);
    changed.set(index, value);
    return changed;
  }

  /** Returns a file, with right checksums, of a changed snapshot. */
  private static byte[] forge(Trial trial, LongBloomFilter filter, UnaryOperator<Snapshot> change)
      throws IOException {
    HashFilter.Storable real = filter.unwrap(HashFilter.Storable.class);
    InvocationHandler forger =
        (proxy, method, arguments) ->
            method.getName().equals("snapshot")
                ? change.apply(real.snapshot())
                : method.invoke(real, arguments);
    Class<?>[] everyCapability = {
      HashFilter.Storable.class, HashFilter.Mergeable.class, HashFilter.Removable.class
    };
    Object forged =
        Proxy.newProxyInstance(HashFilter.class.getClassLoader(), everyCapability, forger);
    return bytesOf(trial.factory.wrap((HashFilter) forged, KeyType.LONG));
  }
}
