import org.jspecify.annotations.NullMarked;

/** The filter type {@code redis}: one filter shared by many processes. */
@NullMarked
@SuppressWarnings({
  "module",
  "requires-automatic"
}) // The guard is built later; Jedis has no module.
module dev.bloomery.redis {
  requires transitive dev.bloomery;
  requires dev.bloomery.standard;
  requires redis.clients.jedis;

  exports dev.bloomery.redis;
  exports dev.bloomery.redis.client to
      dev.bloomery.guard;
  exports dev.bloomery.redis.store to
      dev.bloomery.guard;

  provides dev.bloomery.spi.FilterProvider with
      dev.bloomery.redis.RedisProvider;
}
