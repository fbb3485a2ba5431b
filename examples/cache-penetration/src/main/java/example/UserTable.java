package example;

import dev.bloomery.guard.Transaction;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Optional;
import javax.sql.DataSource;
import org.h2.jdbcx.JdbcConnectionPool;

/** Ordinary JDBC code on H2. Only {@link #insert} knows of the guard. */
final class UserTable {

  static final int ROWS = 100_000;

  final DataSource pool = JdbcConnectionPool.create("jdbc:h2:mem:shop", "", "");

  UserTable() throws SQLException {
    execute("CREATE TABLE users (id BIGINT AUTO_INCREMENT PRIMARY KEY, name VARCHAR)");
    execute("INSERT INTO users (name) SELECT 'user' || x FROM SYSTEM_RANGE(1, " + ROWS + ")");
  }

  Optional<String> findName(long id) throws SQLException {
    try (Connection connection = pool.getConnection();
        PreparedStatement query =
            connection.prepareStatement("SELECT name FROM users WHERE id = ?")) {
      query.setLong(1, id);
      ResultSet row = query.executeQuery();
      return row.next() ? Optional.of(row.getString(1)) : Optional.empty();
    }
  }

  long insert(String name, Transaction.Keys<Long> keys) throws SQLException {
    try (Connection connection = pool.getConnection();
        PreparedStatement insert =
            connection.prepareStatement(
                "INSERT INTO users (name) VALUES (?)", Statement.RETURN_GENERATED_KEYS)) {
      connection.setAutoCommit(false);
      try {
        insert.setString(1, name);
        insert.execute();
        ResultSet generated = insert.getGeneratedKeys();
        generated.next();
        long id = generated.getLong(1);
        keys.register(id); // Before the commit.
        connection.commit();
        return id;
      } catch (SQLException | RuntimeException e) {
        connection.rollback();
        throw e;
      }
    }
  }

  /** Makes H2 count its queries from zero. */
  void startCounting() throws SQLException {
    execute("SET QUERY_STATISTICS FALSE");
    execute("SET QUERY_STATISTICS TRUE");
  }

  /** Returns H2's own count of the queries on the table. */
  long queries() throws SQLException {
    try (Connection connection = pool.getConnection();
        Statement statement = connection.createStatement()) {
      ResultSet sum =
          statement.executeQuery(
              "SELECT SUM(execution_count) FROM information_schema.query_statistics"
                  + " WHERE sql_statement LIKE 'SELECT % FROM users%'");
      sum.next();
      return sum.getLong(1);
    }
  }

  private void execute(String sql) throws SQLException {
    try (Connection connection = pool.getConnection();
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }
}
