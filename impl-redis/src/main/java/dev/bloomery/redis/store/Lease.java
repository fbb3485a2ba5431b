package dev.bloomery.redis.store;

import dev.bloomery.redis.client.Command;
import dev.bloomery.redis.client.RedisClient;
import java.time.Duration;
import java.util.List;

/** A claim that ends by itself if its holder dies, or if the server goes back in time. */
public final class Lease implements AutoCloseable {

  final byte[] token = Tokens.bytes(Tokens.next());
  private final RedisClient client;
  private final byte[] key;
  private final Duration term;

  Lease(RedisClient client, byte[] key, Duration term) {
    this.client = client;
    this.key = key;
    this.term = term;
  }

  /** Takes or extends the lease, and returns false if another holds it. */
  public boolean take() {
    return hold(true);
  }

  /** Extends the lease, and returns false if it has lapsed at any time since it was taken. */
  boolean extend() {
    return hold(false);
  }

  private boolean hold(boolean take) {
    Command hold = Command.script(Scripts.HOLD, List.of(key));
    return client.send(hold.with(token).with(term.toMillis()).with(take ? 1 : 0)).number() == 1;
  }

  /** Gives the lease up, if Redis can be told. */
  @Override
  public void close() {
    client.send(Command.script(Scripts.RELEASE, List.of(key)).with(token));
  }
}
