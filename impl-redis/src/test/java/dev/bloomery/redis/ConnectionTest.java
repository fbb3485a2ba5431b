package dev.bloomery.redis;

import static dev.bloomery.redis.Filters.createStrings;
import static dev.bloomery.redis.Filters.hits;
import static dev.bloomery.redis.Filters.keys;
import static dev.bloomery.redis.Filters.local;
import static dev.bloomery.redis.Filters.open;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.bloomery.BloomFilter;
import dev.bloomery.FilterSpec;
import dev.bloomery.KeyType;
import dev.bloomery.redis.testing.Cluster;
import dev.bloomery.redis.testing.RedisServer;
import dev.bloomery.redis.testing.Wait;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ConnectionTest {

  private static final String PASSWORD = "s3cret+@/: word";
  private static final String ENCODED = "s3cret+%40%2F%3A%20word";

  @Test
  void passwordsWorkAndStayHidden() throws IOException {
    try (RedisServer server = RedisServer.start("--requirepass", PASSWORD)) {
      FilterSpec spec = server.spec("users");
      createStrings(spec.with("password", PASSWORD), 100).close();
      for (String login : List.of(":" + ENCODED, ENCODED, "default:" + ENCODED)) {
        FilterSpec inUrl = spec.with("url", server.url().replace("//", "//" + login + "@"));
        try (BloomFilter<String> filter = open(inUrl)) {
          filter.add("ada");
          assertThat(filter + " " + filter.spec()).doesNotContain("s3cret");
        }
        byte[] file = Filters.bytes(RedisFilters.download(inUrl, KeyType.STRING));
        assertThat(new String(file, ISO_8859_1)).doesNotContain("s3cret", "redis");
      }
      assertThat(failure(() -> open(spec))).contains("NOAUTH");
      assertThat(failure(() -> open(spec.with("password", "s3cret-typo"))))
          .contains("WRONGPASS")
          .doesNotContain("s3cret");
    }
  }

  @Test
  void aServerThatEchoesThePasswordDoesNotLeakIt() {
    try (RedisServer server = RedisServer.start("--rename-command", "AUTH", "")) {
      assertThat(failure(() -> open(server.spec("users").with("password", "s3cret".repeat(40)))))
          .contains("unknown command")
          .doesNotContain("s3cret");
    }
  }

  /** None of these parses, so nothing is connected to. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "redis://:s3cret word@127.0.0.1",
        "redis://:s3cret@more@127.0.0.1",
        "redis://:s3cret@127.0.0.1/users",
        "redis://:s3cret@127.0.0.1:99999",
        "redis://127.0.0.1?password=s3cret",
        "http://:s3cret@127.0.0.1",
        "s3cret@127.0.0.1:1"
      })
  void aBadUrlIsRefusedWithoutBeingRepeated(String url) {
    FilterSpec spec = FilterSpec.of("redis").with("name", "users").with("url", url);
    assertThat(failure(() -> open(spec)))
        .contains("IllegalArgumentException: url is not valid")
        .doesNotContain("s3cret");
  }

  /** The rule is the one that docs/redis.md gives. */
  @Test
  void aReaderNeedsOnlyAFewCommands() {
    try (RedisServer server = RedisServer.start()) {
      FilterSpec spec = server.spec("users").with("url", server.url() + "/3");
      RedisFilters.publish(local("capacity=100", List.of("ada")), spec);
      assertThat(server.keys("*")).as("database 0").isEmpty();
      server.run(
          "ACL",
          (Object[]) "SETUSER reader on >pw ~bloomery:* +@read +info +select".split(" ", -1));
      try (BloomFilter<String> filter = open(spec.with("user", "reader").with("password", "pw"))) {
        assertThat(filter.mightContain("bob")).isFalse();
        assertThatThrownBy(() -> filter.add("bob")).hasMessageContaining("NOPERM");

        server.run("ACL", "SETUSER", "reader", "-info");
        assertThat(filter.mightContain("bob")).isTrue();
        assertThat(RedisFilters.state(filter)).isEqualTo(RedisFilterState.UNREACHABLE);
      }
    }
  }

  @Test
  void tlsChecksTheCertificateAndTheHostName(@TempDir Path folder) throws Exception {
    Path certificate = folder.resolve("cert.pem");
    Path key = folder.resolve("key.pem");
    writeCertificateForLoopback(folder.resolve("store.p12"), certificate, key);
    int port = RedisServer.freePort();
    try (RedisServer server =
        RedisServer.start(
            "--tls-port", "" + port,
            "--tls-cert-file", "" + certificate,
            "--tls-key-file", "" + key,
            "--tls-auth-clients", "no")) {
      FilterSpec untrusting = server.spec("users").with("url", "rediss://127.0.0.1:" + port);
      FilterSpec spec = untrusting.with("cacert", certificate);
      try (BloomFilter<String> filter = createStrings(spec, 100)) {
        filter.add("ada");
        assertThat(Stream.of("ada", "bob").filter(filter::mightContain)).containsExactly("ada");
      }
      assertThat(failure(() -> open(untrusting))).contains("SSLHandshakeException");
      assertThat(failure(() -> open(spec.with("url", "rediss://localhost:" + port))))
          .contains("SSLHandshakeException", "localhost");
      assertThatIllegalArgumentException()
          .isThrownBy(() -> open(spec.with("url", server.url())))
          .withMessageContaining("rediss://");
    }
  }

  private static void writeCertificateForLoopback(Path store, Path certificate, Path key)
      throws Exception {
    String options =
        "-genkeypair -alias redis -keyalg EC -dname CN=test -ext san=ip:127.0.0.1 -storepass unused";
    ProcessBuilder keytool =
        new ProcessBuilder(
            System.getProperty("java.home") + "/bin/keytool", "-keystore", "" + store);
    keytool.command().addAll(List.of(options.split(" ", -1)));
    assertThat(keytool.start().waitFor()).isZero();
    char[] password = "unused".toCharArray();
    KeyStore keys = KeyStore.getInstance(store.toFile(), password);
    writePem(certificate, "CERTIFICATE", keys.getCertificate("redis").getEncoded());
    writePem(key, "PRIVATE KEY", keys.getKey("redis", password).getEncoded());
  }

  private static void writePem(Path file, String kind, byte[] content) throws IOException {
    String body = Base64.getMimeEncoder().encodeToString(content);
    Files.write(file, List.of("-----BEGIN " + kind + "-----", body, "-----END " + kind + "-----"));
  }

  /** Waiting 300 ms for each of 2,000 calls would overrun this class's timeout ten times. */
  @Test
  void aPausedServerIsWaitedForOnlyOnce() {
    try (RedisServer server = RedisServer.start()) {
      createStrings(server.spec("users"), 100).close();
      try (BloomFilter<String> filter = open(server.spec("users").with("timeoutMillis", 300))) {
        server.pause();
        assertThat(keys("other", 2000)).allMatch(filter::mightContain);
        assertThatThrownBy(() -> filter.add("ada"))
            .isInstanceOf(UncheckedIOException.class)
            .hasMessageContaining("didn't answer in time");

        server.resume();
        Wait.until("lookups work again", () -> !filter.mightContain("bob"));
      }
    }
  }

  @Test
  void aDroppedIdleConnectionCostsNoAnswer() {
    try (RedisServer server = RedisServer.start();
        BloomFilter<String> filter = createStrings(server.spec("users"), 100)) {
      server.run("CLIENT", "KILL", "TYPE", "normal");
      assertThat(filter.add("ada")).isTrue();
    }
  }

  @Test
  void closingReleasesTheConnections() {
    try (RedisServer server = RedisServer.start()) {
      BloomFilter<String> filter = createStrings(server.spec("users"), 100);
      filter.close();
      assertThat(catchThrowable(() -> open(server.spec("missing")))).isNotNull();
      assertThat(filter.mightContain("bob")).isTrue();
      assertThatThrownBy(() -> filter.add("ada")).isInstanceOf(UncheckedIOException.class);
      Wait.until("they are gone", () -> server.run("INFO").contains("connected_clients:1\r"));
    }
  }

  @Test
  void aFilterSpreadsOverACluster() throws IOException {
    try (Cluster cluster = new Cluster()) {
      String documentedRule = "~bloomery:* +@read +info +cluster|slots +asking +@write +eval";
      Object[] setUser = ("SETUSER writer on >pw " + documentedRule).split(" ", -1);
      cluster.primaries.forEach(node -> node.run("ACL", setUser));
      FilterSpec spec =
          cluster.primaries.get(0).spec("users").with("user", "writer").with("password", "pw");
      BloomFilter<String> source = local("capacity=200000, fpp=1e-4", keys("key", 5000));
      RedisFilters.publish(source, spec);
      try (BloomFilter<String> shared = open(spec)) {
        shared.addAll(keys("more", 2000));
        source.addAll(keys("more", 2000));
        assertThat(hits(shared, keys("more", 4000))).isEqualTo(2000);
      }
      assertThat(Filters.bytes(RedisFilters.download(spec, KeyType.STRING)))
          .isEqualTo(Filters.bytes(source));
      assertThat(cluster.primaries).noneMatch(node -> node.keys("*:bits").isEmpty());

      RedisFilters.delete(spec);
      assertThat(cluster.primaries).allMatch(node -> node.keys("*").isEmpty());

      try (RedisServer stranger = RedisServer.start()) {
        FilterSpec alone = stranger.spec("users").with("nodes", "127.0.0.1:" + stranger.port);
        assertThat(failure(() -> open(alone))).contains("cluster support disabled");

        stranger.pause();
        String member = "127.0.0.1:" + cluster.primaries.get(1).port;
        assertThat(
                RedisFilters.keyTypeName(alone.with("nodes", member).with("timeoutMillis", 2000)))
            .as("a silent seed is passed over")
            .isEmpty();
      }
    }
  }

  private static String failure(ThrowingCallable call) {
    StringWriter trace = new StringWriter();
    catchThrowable(call).printStackTrace(new PrintWriter(trace));
    return trace.toString();
  }
}
