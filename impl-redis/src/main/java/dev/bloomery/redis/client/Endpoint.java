package dev.bloomery.redis.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bloomery.spi.FilterConfig;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.HostAndPort;

/** Where a server is and how to log in. No message of this class repeats a URL or a password. */
final class Endpoint {

  private static final int DEFAULT_PORT = 6379;
  private static final int DEFAULT_TIMEOUT_MILLIS = 1000;
  private static final Pattern DATABASE_PATH = Pattern.compile("/?|/\\d{1,9}");

  final List<HostAndPort> seeds = new ArrayList<>();
  final Duration timeout;
  final int database;
  final @Nullable String user;
  final @Nullable String password;
  final @Nullable SSLSocketFactory tls;

  Endpoint(FilterConfig config) {
    URI url = parse("url", config.require("url"));
    seeds.add(address(url));
    for (String node : config.get("nodes").map(s -> s.split("[\\s,]+")).orElse(new String[0])) {
      if (node.contains("@")) {
        throw new IllegalArgumentException("nodes takes no login: give it in url, or as password=");
      }
      seeds.add(address(parse("nodes", "redis://" + node)));
    }
    timeout =
        Duration.ofMillis(
            config
                .withDefault("timeoutMillis", DEFAULT_TIMEOUT_MILLIS)
                .requireLong("timeoutMillis", 10, 600_000));
    database = url.getPath().length() > 1 ? Integer.parseInt(url.getPath().substring(1)) : 0;

    // As in redis-cli, a user part without a colon is the password.
    String login = url.getRawUserInfo() == null ? "" : url.getRawUserInfo();
    int colon = login.indexOf(':');
    user = config.get("user").orElse(decode(login.substring(0, Math.max(0, colon))));
    password = config.get("password").orElse(decode(login.substring(colon + 1)));

    boolean encrypted = url.getScheme().equals("rediss");
    if (!encrypted && config.get("cacert").isPresent()) {
      throw new IllegalArgumentException("cacert is for TLS, so the url must start with rediss://");
    }
    tls =
        encrypted ? config.get("cacert").map(Endpoint::trusting).orElseGet(Endpoint::jvmTls) : null;
  }

  /** Returns a server's words without the password, which an "unknown command" error repeats. */
  String withoutPassword(String text) {
    String echoFree = text.replaceFirst("(?s), with args beginning with.*", "");
    return password == null ? echoFree : echoFree.replace(password, "...");
  }

  private static URI parse(String key, String text) {
    try {
      URI url = new URI(text).parseServerAuthority();
      if (("redis".equals(url.getScheme()) || "rediss".equals(url.getScheme()))
          && url.getHost() != null
          && url.getPort() <= 0xFFFF
          && url.getQuery() == null
          && url.getFragment() == null
          && DATABASE_PATH.matcher(url.getPath()).matches()) {
        return url;
      }
    } catch (URISyntaxException e) {
      // Reported below, without the exception, whose message holds the password.
    }
    throw new IllegalArgumentException(
        key.equals("nodes")
            ? "nodes is not valid: use host:port, with spaces between several"
            : "url is not valid: use redis://[[user]:password@]host[:port][/database], or rediss://"
                + " for TLS. Percent-encode the password, or give it as password=");
  }

  private static HostAndPort address(URI url) {
    return new HostAndPort(url.getHost(), url.getPort() < 0 ? DEFAULT_PORT : url.getPort());
  }

  private static @Nullable String decode(String text) {
    return text.isEmpty() ? null : URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
  }

  private static SSLSocketFactory jvmTls() {
    return (SSLSocketFactory) SSLSocketFactory.getDefault();
  }

  private static SSLSocketFactory trusting(String pemFile) {
    try (InputStream in = Files.newInputStream(Path.of(pemFile))) {
      KeyStore trusted = KeyStore.getInstance(KeyStore.getDefaultType());
      trusted.load(null, null);
      for (Certificate each : CertificateFactory.getInstance("X.509").generateCertificates(in)) {
        trusted.setCertificateEntry("ca" + trusted.size(), each);
      }
      if (trusted.size() == 0) {
        throw new CertificateException("it holds no certificate");
      }
      TrustManagerFactory trust =
          TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      trust.init(trusted);
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(null, trust.getTrustManagers(), null);
      return context.getSocketFactory();
    } catch (IOException | GeneralSecurityException e) {
      throw new IllegalArgumentException("cacert=" + pemFile + " can't be read: " + e, e);
    }
  }
}
