package dev.bloomery.guard;

import static dev.bloomery.guard.Guards.awaitDenials;
import static dev.bloomery.guard.Guards.filtering;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bloomery.FilterSpec;
import dev.bloomery.redis.testing.Proxy;
import dev.bloomery.redis.testing.RedisServer;
import dev.bloomery.redis.testing.Wait;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import org.h2.tools.Server;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A third instance, in another process, is killed in the middle of its work. */
@Timeout(value = 90, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class InstanceDeathTest {

  /** Long enough for the victim to commit within it on a busy machine. */
  private static final Duration DEADLINE = Duration.ofSeconds(2);

  @AutoClose private RedisServer redis;
  @AutoClose private Users users;

  @AutoClose("stop")
  private Server database;

  private FilterSpec spec;
  private Process victim;

  @BeforeEach
  void startServers() throws SQLException {
    redis = RedisServer.start();
    spec = redis.spec("users");
    users = new Users(300);
    database = Server.createTcpServer("-tcpPort", "" + RedisServer.freePort()).start();
  }

  @AfterEach
  void kill() {
    if (victim != null) {
      victim.destroyForcibly().onExit().join();
    }
  }

  @Test
  void anotherInstanceTakesOverFromAKilledRebuilder() throws Exception {
    startVictim("rebuilder", spec, Users.COMMIT_DEADLINE);
    expect("scanning");
    try (CacheGuard<Long, String> first = users.guardIn(spec).build();
        CacheGuard<Long, String> second = users.guardIn(spec).build()) {
      try (Traffic traffic = new Traffic(users, List.of(first, second))) {
        traffic.awaitWrites();
        kill();
        awaitDenials(first);
        awaitDenials(second);
        traffic.awaitWrites();
      }
      List<Long> ids = users.ids();
      assertThat(first.getAll(ids)).hasSize(ids.size());
    }
  }

  /**
   * The victim's add is flushed, it can't reach the new filter, and it never adds again. Only the
   * rebuilder's wait keeps its row.
   */
  @Test
  void aWriterThatDiesJustAfterItsCommitKeepsItsRow() throws Exception {
    try (Proxy link = new Proxy(redis);
        var first = filtering(users.guardIn(spec).commitDeadline(DEADLINE));
        var second = filtering(users.guardIn(spec).commitDeadline(DEADLINE))) {
      startVictim("inserter", spec.with("url", link.url()), DEADLINE);
      expect("registered");
      try (Traffic traffic = new Traffic(users, List.of(first, second))) {
        link.cut();
        redis.run("FLUSHALL");
        Wait.millis(DEADLINE.toMillis() / 3);
        proceedUntil("committed");
        kill();
        awaitDenials(first);
        awaitDenials(second);
        traffic.awaitWrites();
      }
      assertThat(first.get(301L)).contains("new");
      assertThat(second.get(301L)).contains("new");
    }
  }

  @Test
  void aWriterThatDiesBeforeItInvalidatesLeavesNoOldRow() throws Exception {
    try (CacheGuard<Long, String> guard = filtering(users.guardIn(spec))) {
      assertThat(guard.get(7L)).contains("user7");
      startVictim("updater", spec, Duration.ofSeconds(30));
      expect("registered");
      assertThat(guard.get(7L)).contains("user7");
      proceedUntil("committed");
      kill();
      assertThat(guard.get(7L)).contains("renamed");
    }
  }

  private void startVictim(String role, FilterSpec filter, Duration deadline) throws IOException {
    victim =
        new ProcessBuilder(
                System.getProperty("java.home") + "/bin/java",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Victim.class.getName(),
                role,
                filter.toString(),
                "jdbc:h2:tcp://" + RedisServer.HOST + ":" + database.getPort() + "/",
                users.name,
                deadline.toString())
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
  }

  private void proceedUntil(String stage) throws IOException {
    victim.getOutputStream().write('\n');
    victim.getOutputStream().flush();
    expect(stage);
  }

  private void expect(String stage) throws IOException {
    assertThat(victim.inputReader(UTF_8).readLine()).isEqualTo(stage);
  }
}
