package dev.bloomery.counting;

import dev.bloomery.spi.Snapshot;
import dev.bloomery.spi.SnapshotReader;
import dev.bloomery.standard.BlockedLayout;
import dev.bloomery.standard.Words;
import dev.bloomery.standard.WriteGate;
import java.io.IOException;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;

/**
 * How counters are stored. docs/format.md specifies it.
 *
 * <p>Writers go on during a save. A number's three planes must be read at one moment, so they are
 * copied under the gate, a chunk at a time. A count's three parts needn't be: each grows with the
 * count, so their sum is at least the lowest that the count was during the save.
 */
final class CounterFormat {

  private static final int LAYOUT_VERSION = 1;
  private static final int CHUNK_LONGS = 4096 * Planes.COUNT;

  private CounterFormat() {}

  static Snapshot write(BlockedLayout layout, Counters counters, WriteGate gate) {
    List<Supplier<LongBuffer>> parts = new ArrayList<>();
    parts.add(() -> Words.view(counters.flags()));

    long[] planes = counters.planes();
    long[] chunk = new long[Math.min(CHUNK_LONGS, planes.length)];
    for (long next = Words.PADDING; next < planes.length; next += CHUNK_LONGS) {
      int start = (int) next;
      int length = Math.min(CHUNK_LONGS, planes.length - start);
      parts.add(() -> gate.read(() -> LongBuffer.wrap(chunk).put(planes, start, length).flip()));
    }

    SortedMap<Integer, long[]> pages = gate.read(() -> new TreeMap<>(counters.spill().pages()));
    pages.forEach(
        (number, page) -> {
          parts.add(() -> LongBuffer.wrap(new long[] {number}));
          parts.add(() -> LongBuffer.wrap(gate.read(page::clone)));
        });

    List<Long> geometry = new ArrayList<>(layout.geometry());
    geometry.add((long) pages.size());
    long words = (long) Counters.BITS * layout.words() + pages.size() * (1L + Spill.PAGE_LONGS);
    return new Snapshot(
        LAYOUT_VERSION, geometry, words, () -> parts.stream().map(Supplier::get).iterator());
  }

  static BlockedLayout readLayout(SnapshotReader stored) throws IOException {
    stored.requireLayoutVersion(LAYOUT_VERSION);
    if (stored.geometry().size() != 3) {
      throw new IOException("the filter is damaged: its geometry is " + stored.geometry());
    }
    return BlockedLayout.of(stored.geometry().subList(0, 2));
  }

  static Counters read(BlockedLayout layout, SnapshotReader stored) throws IOException {
    long[] flags = Words.read(stored, layout.words());
    long[] planes = Words.read(stored, Math.multiplyExact(Planes.COUNT, layout.words()));
    Spill spill = new Spill();
    for (long left = stored.geometry().get(2); left > 0; left--) {
      long number = stored.read(0, 1)[0];
      if (number < 0 || number > (layout.words() - 1) / Spill.PAGE_WORDS) {
        throw new IOException(
            "the filter is damaged: it has a page of counters numbered " + number);
      }
      spill.pages().put((int) number, stored.read(0, Spill.PAGE_LONGS));
    }
    return new Counters(flags, planes, spill);
  }
}
