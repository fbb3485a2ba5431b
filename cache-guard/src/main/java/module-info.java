import org.jspecify.annotations.NullMarked;

/** Stops cache penetration: asks a filter, then a cache, then the database. */
@NullMarked
module dev.bloomery.guard {
  requires transitive dev.bloomery;
  requires transitive java.sql;
  requires com.github.benmanes.caffeine;
  requires dev.bloomery.standard;
  requires static dev.bloomery.redis;

  exports dev.bloomery.guard;
}
