package dev.bloomery.scalable;

import dev.bloomery.scalable.Schedule.Shape;
import dev.bloomery.standard.BatchLookup;
import dev.bloomery.standard.BlockedBits;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One blocked filter of the chain. Only the newest takes keys. It holds about half of them, so
 * lookups start there.
 */
@SuppressWarnings("ArrayRecordComponent") // A flat array makes a lookup's loop shortest.
record Stage(
    Shape shape, BlockedBits bits, Room room, @Nullable Stage older, BlockedBits[] chainBits) {

  Stage(Shape shape, BlockedBits bits, Room room, @Nullable Stage older) {
    this(
        shape,
        bits,
        room,
        older,
        Stream.concat(Stream.of(bits), older == null ? Stream.empty() : Stream.of(older.chainBits))
            .toArray(BlockedBits[]::new));
  }

  /** Returns a stage that follows others, or throws if the heap has no room for it. */
  Stage followedBy(Shape next) {
    long bytes = next.layout().sizeInBits() / Byte.SIZE;
    long held = chain().stream().mapToLong(stage -> stage.shape.layout().sizeInBits()).sum();
    try {
      // A hopeless allocation isn't tried, since some JVMs are set to exit when one fails.
      if (bytes + held / Byte.SIZE < Runtime.getRuntime().maxMemory()) {
        return empty(next, this);
      }
    } catch (OutOfMemoryError e) {
      // Reported below.
    }
    throw new IllegalStateException(
        ("the filter must grow by %s MiB, which is not free in the heap. It takes no new key, but"
                + " every earlier one is still there. Raise -Xmx")
            .formatted((bytes >> 20) + 1));
  }

  static Stage empty(Shape shape, @Nullable Stage older) {
    return new Stage(shape, new BlockedBits(shape.layout()), new Room(shape.capacity()), older);
  }

  /** Returns this stage and all before it, oldest first. */
  List<Stage> chain() {
    List<Stage> chain = older == null ? new ArrayList<>() : older.chain();
    chain.add(this);
    return chain;
  }

  /** Returns whether this stage or one before it has the hash. */
  boolean chainContains(long hash) {
    // Apart, so that a filter of one stage has no branch on its answer.
    if (older == null) {
      return bits.contains(hash);
    }
    return BlockedBits.anyContains(chainBits, 0, hash);
  }

  boolean olderContains(long hash) {
    return older != null && BlockedBits.anyContains(chainBits, 1, hash);
  }

  /** Moves the hashes that no earlier stage has to the front, and returns how many they are. */
  int dropThoseInOlder(long[] hashes, int count) {
    if (older == null) {
      return count;
    }
    boolean[] found = new boolean[count];
    BatchLookup.inAny(older.chainBits, hashes.clone(), count, found, 0);
    int kept = 0;
    for (int i = 0; i < count; i++) {
      hashes[kept] = hashes[i];
      kept += found[i] ? 0 : 1;
    }
    return kept;
  }
}
