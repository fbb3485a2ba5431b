package dev.bloomery.guard;

import dev.bloomery.FilterSpec;
import dev.bloomery.redis.testing.Wait;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.time.Duration;

/** A guard in a process of its own, which says how far it has come and waits to be killed. */
final class Victim {

  private Victim() {}

  /** Takes its role, the Redis spec, the database's URL start and name, and the deadline. */
  public static void main(String[] args) throws SQLException {
    Users users = new Users(args[2], args[3]);
    GuardBuilder<Long, String> builder =
        users.guardIn(FilterSpec.parse(args[1])).commitDeadline(Duration.parse(args[4]));
    switch (args[0]) {
      case "rebuilder" -> {
        builder.allKeys(sink -> users.allIds().scan(sink.andThen(Victim::stopHalfWay))).build();
        Wait.millis(60_000);
      }
      case "inserter" ->
          users.insert(
              Guards.filtering(builder), () -> stop("registered"), () -> stop("committed"));
      case "updater" ->
          Guards.filtering(builder)
              .write(
                  keys -> {
                    keys.register(7L);
                    stop("registered");
                    users.execute("UPDATE users SET name = 'renamed' WHERE id = 7");
                    stop("committed");
                    return null;
                  });
      default -> throw new IllegalArgumentException(args[0]);
    }
  }

  private static void stopHalfWay(long id) {
    if (id == 150) {
      stop("scanning");
    }
  }

  private static void stop(String stage) {
    System.out.println(stage);
    try {
      if (System.in.read() < 0) {
        Runtime.getRuntime().halt(1);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
