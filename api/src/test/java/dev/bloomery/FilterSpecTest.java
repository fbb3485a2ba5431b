package dev.bloomery;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringReader;
import java.util.Map;
import java.util.Properties;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FilterSpecTest {

  @Test
  void everyRouteGivesTheSameSpec() {
    Properties defaults = new Properties();
    defaults.setProperty("users.filter.type", "blocked");
    defaults.setProperty("users.filter.fpp", "0.5");
    Properties properties = new Properties(defaults);
    properties.putAll(Map.of("users.filter.capacity", 1_000_000, "users.filter.fpp", "1e-3 "));
    properties.setProperty("orders.filter.type", "standard");

    assertThat(FilterSpec.of("blocked").withCapacity(1_000_000).withFpp(0.001))
        .isEqualTo(FilterSpec.parse(" fpp = 0.0010,type=blocked,\r\n capacity=1_000_000, "))
        .isEqualTo(FilterSpec.from(properties, "users.filter."))
        .isEqualTo(FilterSpec.from(Map.of("type", "blocked", "capacity", 1e6, "fpp", 0.001)))
        .hasToString("type=blocked, capacity=1000000, fpp=0.001");
  }

  @Test
  void defaultsAreAScalableFilterAtOnePercent() {
    FilterSpec spec = FilterSpec.parse("");
    assertThat(spec.type()).isEqualTo("scalable");
    assertThat(spec.fpp()).isEqualTo(0.01);
    assertThat(spec.hash()).isEqualTo("xxh3");
    assertThat(spec.seed()).isZero();
  }

  @Test
  void aTextbookSizeClaimsNoTargetRate() {
    assertThatIllegalArgumentException()
        .isThrownBy(FilterSpec.parse("type=standard, bits=18, hashes=3")::fpp)
        .withMessageContaining("BloomFilters.plan");
  }

  @ParameterizedTest
  @CsvSource({
    "fpp, 2, 1e-12 to 0.5",
    "fpp, 0, 1e-12 to 0.5",
    "fpp, NaN, 1e-12 to 0.5",
    "fpp, 1%, 1e-12 to 0.5",
    "fpp, 1e-999999999, 1e-12 to 0.5",
    "capacity, 0, whole number from 1",
    "capacity, -1, whole number from 1",
    "capacity, 1.5, whole number from 1",
    "capacity, 1e999999999, whole number from 1",
    "capacity, 9223372036854775808, whole number from 1",
    "seed, 18446744073709551616, random",
    "seed, any, random"
  })
  void aBadValueIsNamedWithTheChoices(String key, String value, String choices) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> FilterSpec.parse(key + "=" + value))
        .withMessageContainingAll(key + "=" + value, choices);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "fpp=0.1, fpp=0.2 | fpp twice (0.1 and 0.2)",
        "blocked | 'blocked' is not a key=value pair",
        "capacity=1,000 | '000' is not a key=value pair",
        "name=\"open | is not a key=value pair",
        "capacity= | capacity needs a value",
        "type=blocked capacity=10 | put a comma between settings",
        ".type=blocked | '.type' is not a spec key"
      })
  void malformedTextNamesTheCause(String text, String cause) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> FilterSpec.parse(text))
        .withMessageContaining(cause);
  }

  @Test
  void aSeedTakesAll64Bits() {
    assertThat(FilterSpec.parse("seed=18446744073709551615").seed()).isEqualTo(-1);
    assertThat(FilterSpec.parse("seed=0x8000_0000_0000_0000").seed()).isEqualTo(Long.MIN_VALUE);
    assertThat(FilterSpec.parse("seed=-2").seed()).isEqualTo(-2);
  }

  @Test
  void anyValueAndAnyRateParseBack() {
    Random random = new Random(1);
    String alphabet = "a\",= \n\t;é日\\";
    for (int i = 0; i < 5000; i++) {
      StringBuilder value = new StringBuilder();
      random
          .ints(1 + random.nextInt(6), 0, alphabet.length())
          .forEach(c -> value.append(alphabet.charAt(c)));
      FilterSpec spec =
          FilterSpec.defaults()
              .with("name", value)
              .with("other", "x")
              .withFpp(0.5 * Math.pow(10, -11 * random.nextDouble()));
      assertThat(FilterSpec.parse(spec.toString())).isEqualTo(spec);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "url=redis://:hunter2@db:6379",
        "url=redis://hunter2@db:6379",
        "url=redis://ada:x@hunter2/?#@db:6379",
        "url=\"redis://ada:a,b=hunter2@db:6379\"",
        "url=redis://db:6379?password=hunter2",
        "url=redis://db:6379, password=hunter2"
      })
  void textHoldsNoSecret(String text) {
    assertThat(FilterSpec.parse(text)).hasToString("url=redis://db:6379");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "url=redis://:hunter2,x@db",
        "url=redis://:hunter2,x=y@db",
        "url=redis://:x,hunter2=y@db",
        "password=x,hunter2",
        "password=hunter2, password=hunter2",
        "redis://:hunter2@db",
        "redis://:hunter2=@db",
        "redis://:hunter2@db?x=y",
        "type=redis://:hunter2@db",
        "type=redis url=redis://:hunter2@db",
        "type=redis password=hunter2",
        "capacity=1 password=hunter2",
        "capacity=1 url=redis://:hunter2@db"
      })
  void errorsHoldNoSecret(String text) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> FilterSpec.parse(text))
        .withMessageNotContaining("hunter2");
  }

  @Test
  void anAtSignInASecretQueryHidesTheWholeUrl() {
    assertThat(FilterSpec.parse("url=redis://db?password=p@ssw0rd")).hasToString("url=...");
  }

  @Test
  void aLoginAmongNodesIsHidden() {
    assertThat(FilterSpec.parse("nodes=:hunter2@db:7001")).hasToString("nodes=db:7001");
  }

  @Test
  void aByteOrderMarkLosesNoSetting() throws IOException {
    String text = "\uFEFFusers.fpp=1e-6\r\n";
    Properties decoded = new Properties();
    decoded.load(new StringReader(text));
    Properties undecoded = new Properties();
    undecoded.load(new ByteArrayInputStream(text.getBytes(UTF_8)));

    assertThat(FilterSpec.defaults().withFpp(1e-6))
        .isEqualTo(FilterSpec.from(decoded, "users."))
        .isEqualTo(FilterSpec.from(undecoded, "users."))
        .isEqualTo(FilterSpec.parse(text.replace("users.", "")));
  }

  @Test
  void anAtSignInALaterSettingIsNotAPassword() {
    assertThat(FilterSpec.parse("url=redis://db:6379, name=a@b").get("name")).contains("a@b");
  }
}
