package dev.bloomery.spi;

/** Something that only some filter types can do. A provider declares its own. */
public enum Capability {
  /** Save, load, copy and Java serialization. Filters implement {@link HashFilter.Storable}. */
  STORE(HashFilter.Storable.class),

  /** Merging. Filters implement {@link HashFilter.Mergeable}. */
  MERGE(HashFilter.Mergeable.class),

  /** Removing keys. Filters implement {@link HashFilter.Removable}. */
  REMOVE(HashFilter.Removable.class),

  /** Keeping the target rate past the capacity, by growing. */
  GROW(HashFilter.class);

  private final Class<? extends HashFilter> filterInterface;

  Capability(Class<? extends HashFilter> filterInterface) {
    this.filterInterface = filterInterface;
  }

  /** Returns the interface that filters with this capability implement. */
  public Class<? extends HashFilter> filterInterface() {
    return filterInterface;
  }
}
