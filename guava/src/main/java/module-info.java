import org.jspecify.annotations.NullMarked;

/** Guava's funnels as key types, and its hash functions as hash plugins. */
@NullMarked
module dev.bloomery.guava {
  requires transitive com.google.common;
  requires transitive dev.bloomery;

  exports dev.bloomery.guava;
}
