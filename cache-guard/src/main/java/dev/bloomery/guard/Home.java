package dev.bloomery.guard;

import dev.bloomery.FilterSpec;
import org.jspecify.annotations.Nullable;

/** Where a guard's filters and cache live. */
interface Home<K, V> extends AutoCloseable {

  /** Returns the filter after this one: another instance's, or else a new, unfinished one. */
  Generation<K> successor(@Nullable Generation<K> old, FilterSpec spec);

  /** Returns an unfinished filter that was made after this call began. */
  Generation<K> restart(FilterSpec spec);

  ValueCache<V> cache();

  @Override
  void close();
}
