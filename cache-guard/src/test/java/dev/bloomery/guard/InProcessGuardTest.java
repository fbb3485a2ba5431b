package dev.bloomery.guard;

import static dev.bloomery.guard.Guards.filtering;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.bloomery.FilterSpec;
import dev.bloomery.KeyType;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class InProcessGuardTest extends GuardContract {

  InProcessGuardTest() throws SQLException {}

  @Override
  <K> GuardBuilder<K, String> house(
      GuardBuilder<K, String> builder, FilterSpec filter, String name) {
    return builder.inProcess(filter);
  }

  @Test
  void thereIsNoDefaultHome() {
    assertThatIllegalStateException()
        .isThrownBy(() -> users.guard().build())
        .withMessageContainingAll("inRedis", "inProcess");
    assertThatIllegalStateException()
        .isThrownBy(() -> CacheGuard.builder(KeyType.LONG, users::find).inProcess().build())
        .withMessageContaining("allKeys");
  }

  @Test
  void badSettingsAreRefused() {
    for (String spec : List.of("seed=1", "type=counting", "nmae=x", "hash=no", "capacity=1e10")) {
      assertThatIllegalArgumentException()
          .as(spec)
          .isThrownBy(() -> users.guard().inProcess(FilterSpec.parse(spec)).build());
    }
    assertThatIllegalArgumentException().isThrownBy(() -> users.guard().ttl(Duration.ZERO));
    assertThatIllegalArgumentException().isThrownBy(() -> users.guard().maxLoads(0, Duration.ZERO));
  }

  @Test
  void byteKeysCompareByContentAndMayBeReused() {
    GuardBuilder<byte[], String> builder =
        CacheGuard.<byte[], String>builder(KeyType.BYTES, key -> Optional.of(Arrays.toString(key)))
            .allKeys(sink -> List.of(new byte[] {1}, new byte[] {2}).forEach(sink));
    try (CacheGuard<byte[], String> guard = filtering(builder.inProcess())) {
      byte[] reused = {1};
      assertThat(guard.get(reused)).contains("[1]");
      reused[0] = 2;
      assertThat(guard.get(reused)).contains("[2]");
      assertThat(guard.get(new byte[] {1})).contains("[1]");
      assertThat(guard.stats().cached()).isEqualTo(1);
    }
  }
}
