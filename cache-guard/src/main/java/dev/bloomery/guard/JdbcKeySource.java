package dev.bloomery.guard;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.function.Consumer;
import javax.sql.DataSource;

/** Streams a query's rows in a transaction of its own, and leaves the connection as it was. */
record JdbcKeySource<K>(DataSource database, String query, Column<K> column)
    implements KeySource<K> {

  private static final int FETCH_ROWS = 10_000;

  /** MySQL's own driver reads a whole result into memory, unless it is given this fetch size. */
  private static final int MYSQL_STREAMING = Integer.MIN_VALUE;

  /** As a resource, so that a broken connection's second failure doesn't hide the first. */
  private interface Scope extends AutoCloseable {
    @Override
    void close() throws SQLException;
  }

  @Override
  public void scan(Consumer<K> sink) throws SQLException {
    // Not marked read-only, since routing data sources take that as leave to use a replica.
    try (Connection connection = database.getConnection()) {
      Scope transaction = begin(connection);
      try (transaction;
          PreparedStatement statement = connection.prepareStatement(query)) {
        askForStreaming(statement, connection.getMetaData().getDatabaseProductName());
        try (ResultSet rows = statement.executeQuery()) {
          while (rows.next()) {
            K key = column.read(rows);
            if (key != null) {
              sink.accept(key);
            }
          }
        }
      }
    }
  }

  private static Scope begin(Connection connection) throws SQLException {
    boolean autoCommit = connection.getAutoCommit();
    if (autoCommit) {
      connection.setAutoCommit(false); // PostgreSQL uses a cursor only inside a transaction.
    } else {
      connection.rollback(); // A transaction left open in the pool may not see the newest rows.
    }
    return () -> {
      connection.rollback();
      connection.setAutoCommit(autoCommit);
    };
  }

  private static void askForStreaming(PreparedStatement statement, String product)
      throws SQLException {
    if ("MySQL".equals(product)) {
      try {
        statement.setFetchSize(MYSQL_STREAMING);
        return;
      } catch (SQLException refused) {
        // MariaDB's driver also serves MySQL, and streams with an ordinary fetch size.
      }
    }
    statement.setFetchSize(FETCH_ROWS);
  }
}
