package dev.bloomery.spi;

import java.io.IOException;
import java.util.Set;

/**
 * A filter type, chosen by the spec key {@code type}. Methods that take a config throw {@link
 * IllegalArgumentException} for one that the type can't honour.
 */
public interface FilterProvider {

  /** Returns the name stored with every filter of this type. */
  String name();

  /** Returns the spec keys that this type takes beyond the five that every type does. */
  default Set<String> options() {
    return Set.of();
  }

  /** Returns what filters of this type can do beyond adding and looking up. */
  default Set<Capability> capabilities() {
    return Set.of();
  }

  /**
   * Fills in what the user left out. The result goes to {@link #cost} and {@link #create}. A type
   * that opens a filter stored elsewhere returns its argument, to see what the user really gave.
   */
  default FilterConfig resolve(FilterConfig given) {
    return given.withDefaults();
  }

  /** Returns what {@link #create} would make, without allocating it. */
  Cost cost(FilterConfig config);

  /** Returns a filter. */
  HashFilter create(FilterConfig config);

  /**
   * Rebuilds a filter from its {@link HashFilter.Storable#snapshot}, for {@link Capability#STORE}.
   * Take the geometry from the reader, and never size again: sizing may change between releases.
   */
  default HashFilter restore(FilterConfig config, SnapshotReader stored) throws IOException {
    throw new IOException("filters of type " + name() + " can't be loaded");
  }

  /**
   * What a new filter takes and gives.
   *
   * @param sizeInBits the size of its bits or counters
   * @param hashes how many bits or counters a key sets
   * @param expectedFpp its mean false-positive rate when filled to its capacity
   * @param onHeap whether those bits live in this process, so that they must fit its heap
   */
  record Cost(long sizeInBits, int hashes, double expectedFpp, boolean onHeap) {

    /** The cost of a filter that lives in this process. */
    public Cost(long sizeInBits, int hashes, double expectedFpp) {
      this(sizeInBits, hashes, expectedFpp, true);
    }
  }
}
