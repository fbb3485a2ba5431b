package dev.bloomery.guard;

import dev.bloomery.FilterSpec;
import dev.bloomery.KeyType;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import org.h2.jdbcx.JdbcConnectionPool;

/** A table in H2, with generated ids. */
final class Users implements AutoCloseable {

  static final Duration COMMIT_DEADLINE = Duration.ofMillis(300);

  /** No row ever has an id this high. */
  static final long ABSENT = 1L << 40;

  final String name;
  final JdbcConnectionPool pool;
  final AtomicLong queries = new AtomicLong();

  /** Creates the table, with ids from 1. */
  Users(int rows) throws SQLException {
    this("jdbc:h2:", UUID.randomUUID().toString());
    execute("CREATE TABLE users (id BIGINT AUTO_INCREMENT PRIMARY KEY, name VARCHAR)");
    importRows(rows);
  }

  Users(String urlStart, String name) {
    this.name = name;
    pool = JdbcConnectionPool.create(urlStart + "mem:" + name, "", "");
    pool.setMaxConnections(40);
  }

  /** Inserts rows without telling any guard. */
  void importRows(int rows) throws SQLException {
    execute("INSERT INTO users (name) SELECT 'user' || x FROM SYSTEM_RANGE(1, " + rows + ")");
  }

  void execute(String sql) throws SQLException {
    try (Connection connection = pool.getConnection();
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  Optional<String> find(long id) throws SQLException {
    queries.incrementAndGet();
    return nameWhere("id", id);
  }

  Optional<String> nameWhere(String column, Object value) throws SQLException {
    try (Connection connection = pool.getConnection();
        PreparedStatement query =
            connection.prepareStatement("SELECT name FROM users WHERE " + column + " = ?")) {
      query.setObject(1, value);
      try (ResultSet row = query.executeQuery()) {
        return row.next() ? Optional.of(row.getString(1)) : Optional.empty();
      }
    }
  }

  KeySource<Long> allIds() {
    return KeySource.jdbc(pool, "SELECT id FROM users", row -> row.getLong(1));
  }

  List<Long> ids() throws Exception {
    List<Long> ids = new ArrayList<>();
    allIds().scan(ids::add);
    return ids;
  }

  GuardBuilder<Long, String> guard() {
    return guard(this::find);
  }

  GuardBuilder<Long, String> guard(Loader<Long, String> loader) {
    return CacheGuard.builder(KeyType.LONG, loader)
        .allKeys(allIds())
        .commitDeadline(COMMIT_DEADLINE);
  }

  GuardBuilder<Long, String> guardIn(FilterSpec redis) {
    return guard().inRedis(redis, Codec.STRING);
  }

  long insert(CacheGuard<Long, String> guard) throws SQLException {
    return insert(guard, () -> {}, () -> {});
  }

  long insert(CacheGuard<Long, String> guard, Runnable beforeCommit, Runnable afterCommit)
      throws SQLException {
    return guard.write(
        keys -> {
          // The pool rolls back whatever is left open.
          try (Connection connection = pool.getConnection();
              Statement insert = connection.createStatement()) {
            connection.setAutoCommit(false);
            insert.execute("INSERT INTO users (name) VALUES ('new')", new String[] {"ID"});
            ResultSet generated = insert.getGeneratedKeys();
            generated.next();
            long id = generated.getLong(1);
            keys.register(id);
            beforeCommit.run();
            connection.commit();
            afterCommit.run();
            return id;
          }
        });
  }

  /** Runs one statement on one row, through a guard. */
  void change(CacheGuard<Long, String> guard, long id, String sql) throws SQLException {
    guard.write(
        keys -> {
          keys.register(id);
          execute(sql);
          return null;
        });
  }

  @Override
  public void close() {
    pool.dispose();
  }
}
