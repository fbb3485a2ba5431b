package dev.bloomery.redis.testing;

import dev.bloomery.FilterSpec;
import java.util.ArrayList;
import java.util.List;

/** Servers that are set up for a {@link Fault}, and its steps, to be run in order. */
public final class Incident implements AutoCloseable {

  public static final String NAME = "users";

  private final List<AutoCloseable> parts = new ArrayList<>();
  FilterSpec spec = FilterSpec.of("redis").with("name", NAME).with("timeoutMillis", 1000);
  Runnable lookAway = () -> {};
  Runnable strike = () -> {};
  Runnable recover = () -> {};

  Incident() {}

  <T extends AutoCloseable> T own(T part) {
    parts.add(part);
    return part;
  }

  RedisServer standalone() {
    RedisServer server = own(RedisServer.start());
    reachAt(server.url());
    return server;
  }

  void reachAt(String url) {
    spec = spec.with("url", url);
  }

  public FilterSpec spec() {
    return spec;
  }

  /** From here on, a fault that goes back in time forgets what is written. */
  public void lookAway() {
    lookAway.run();
  }

  public void strike() {
    strike.run();
  }

  /** Returns once the servers work again. Nothing that was lost comes back. */
  public void recover() {
    recover.run();
  }

  @Override
  public void close() throws Exception {
    for (AutoCloseable part : parts) {
      part.close();
    }
  }
}
