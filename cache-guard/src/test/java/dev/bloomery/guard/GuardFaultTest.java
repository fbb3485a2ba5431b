package dev.bloomery.guard;

import static dev.bloomery.guard.Guards.awaitDenials;
import static dev.bloomery.guard.Guards.filtering;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bloomery.redis.testing.Fault;
import dev.bloomery.redis.testing.Incident;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Two instances read and write while Redis suffers each fault. */
class GuardFaultTest {

  @ParameterizedTest
  @EnumSource
  void noRowIsDeniedAndFilteringResumes(Fault fault) throws Exception {
    try (Incident incident = fault.stage();
        Users users = new Users(300);
        CacheGuard<Long, String> first = filtering(users.guardIn(incident.spec()));
        CacheGuard<Long, String> second = filtering(users.guardIn(incident.spec()))) {
      List<CacheGuard<Long, String>> guards = List.of(first, second);
      try (Traffic traffic = new Traffic(users, guards)) {
        traffic.awaitWrites();
        incident.lookAway();
        traffic.awaitWrites();
        incident.strike();
        traffic.awaitReads();
        incident.recover();
        traffic.awaitWrites();
        guards.forEach(Guards::awaitDenials);
        traffic.awaitWrites();
      }
      List<Long> ids = users.ids();
      for (CacheGuard<Long, String> guard : guards) {
        awaitDenials(guard);
        assertThat(guard.getAll(ids)).hasSize(ids.size());
        assertThat(guard.stats().healed()).as("no audit had to step in").isZero();
      }
    }
  }
}
