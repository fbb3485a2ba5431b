package dev.bloomery.guard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.sql.DataSource;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JdbcKeySourceTest {

  private static final String QUERY = "SELECT id FROM users";

  @AutoClose private final Users users = new Users(2);
  @AutoClose private final Connection connection = users.pool.getConnection();
  private final List<Long> ids = new ArrayList<>();

  JdbcKeySourceTest() throws SQLException {}

  @Test
  void aTransactionLeftOpenInThePoolHidesNoRow() throws Exception {
    connection.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
    connection.setAutoCommit(false);
    try (Statement earlier = connection.createStatement()) {
      earlier.execute(QUERY);
    }
    users.importRows(1);

    sourceOn(connection).scan(ids::add);
    assertThat(ids).containsExactlyInAnyOrder(1L, 2L, 3L);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void itReadsInATransactionAndRestoresAutoCommit(boolean autoCommit) throws Exception {
    connection.setAutoCommit(autoCommit);
    List<Boolean> during = new ArrayList<>();
    KeySource.jdbc(poolOf(connection), QUERY, row -> connection.getAutoCommit()).scan(during::add);

    assertThat(during).containsExactly(false, false);
    assertThat(connection.getAutoCommit()).isEqualTo(autoCommit);
  }

  @Test
  void aFailedRollbackDoesNotHideTheCause() {
    KeySource<Long> source =
        KeySource.jdbc(
            poolOf(connection),
            QUERY,
            row -> {
              connection.close();
              throw new SQLException("the cause");
            });
    assertThatThrownBy(() -> source.scan(ids::add)).hasMessage("the cause");
  }

  /** H2 refuses a negative fetch size, as MariaDB's driver does. */
  @Test
  void mySqlIsAskedToStreamInEitherDriversWay() throws Exception {
    List<Object> sizes = new ArrayList<>();
    DatabaseMetaData mySql =
        with(DatabaseMetaData.class, null, Map.of("getDatabaseProductName", unused -> "MySQL"));
    PreparedStatement real = connection.prepareStatement(QUERY);
    Answer noteSize =
        arguments -> {
          sizes.add(arguments[0]);
          real.setFetchSize((int) arguments[0]);
          return null;
        };
    PreparedStatement noting =
        with(PreparedStatement.class, real, Map.of("setFetchSize", noteSize));
    Map<String, Answer> driver =
        Map.of("getMetaData", unused -> mySql, "prepareStatement", unused -> noting);

    sourceOn(with(Connection.class, connection, driver)).scan(ids::add);
    assertThat(sizes).containsExactly(Integer.MIN_VALUE, 10_000);
    assertThat(ids).hasSize(2);
  }

  private static KeySource<Long> sourceOn(Connection connection) {
    return KeySource.jdbc(poolOf(connection), QUERY, row -> row.getLong(1));
  }

  /** Returns a pool that resets nothing. */
  private static DataSource poolOf(Connection connection) {
    Connection kept = with(Connection.class, connection, Map.of("close", unused -> null));
    return with(DataSource.class, null, Map.of("getConnection", unused -> kept));
  }

  private interface Answer {
    Object to(Object[] arguments) throws SQLException;
  }

  /** Returns an object with some of its methods replaced. */
  private static <T> T with(Class<T> type, T real, Map<String, Answer> replaced) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, arguments) -> {
              Answer answer = replaced.get(method.getName());
              try {
                return answer != null ? answer.to(arguments) : method.invoke(real, arguments);
              } catch (InvocationTargetException e) {
                throw e.getCause();
              }
            }));
  }
}
