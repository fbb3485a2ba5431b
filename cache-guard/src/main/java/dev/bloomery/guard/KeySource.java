package dev.bloomery.guard;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.function.Consumer;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Lists every key in the primary database.
 *
 * @param <K> the type of the keys
 */
@FunctionalInterface
public interface KeySource<K> {

  /**
   * Gives the sink, on this thread, the key of every row that was committed before the call. If it
   * can't list them all, it must throw.
   */
  void scan(Consumer<K> sink) throws Exception;

  /**
   * Streams the rows of a query, as in {@code jdbc(pool, "SELECT id FROM users", row ->
   * row.getLong(1))}. It takes a connection for itself, and first rolls back anything left open on
   * it.
   */
  static <K> KeySource<K> jdbc(DataSource database, String query, Column<K> column) {
    return new JdbcKeySource<>(database, query, column);
  }

  /**
   * Reads the key from a query's current row.
   *
   * @param <K> the type of the keys
   */
  @FunctionalInterface
  interface Column<K> {

    /** Returns the key, or null if the row has none. */
    @Nullable K read(ResultSet row) throws SQLException;
  }
}
