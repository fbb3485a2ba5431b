package dev.bloomery.redis.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.HexFormat;

/** The Redis keys of one name. Keys that one script uses together share a {hash tag}. */
public final class Keys {

  private final String name;

  /** Has no brace or colon, so no name can reach another's keys or choose their slots. */
  private final String escaped;

  Keys(String name) {
    this.name = name;
    this.escaped = URLEncoder.encode(name, UTF_8);
  }

  byte[] manifest() {
    return key("{" + escaped + "}:filter");
  }

  byte[] lock() {
    return key("{" + escaped + "}:lock");
  }

  byte[] scanLease(long id) {
    return key("{" + escaped + "}:scan:" + HexFormat.of().toHexDigits(id));
  }

  byte[] shard(int index) {
    return key("{" + escaped + ":" + index + "}:bits");
  }

  byte[] seal(int index) {
    return key("{" + escaped + ":" + index + "}:seal");
  }

  byte[] staged(int index, long id) {
    return key("{" + escaped + ":" + index + "}:staged:" + HexFormat.of().toHexDigits(id));
  }

  /** Returns what the keys of a guard's cached values start with. */
  public byte[] cachePrefix() {
    return key(escaped + ":cache:");
  }

  private static byte[] key(String rest) {
    return ("bloomery:" + rest).getBytes(UTF_8);
  }

  @Override
  public String toString() {
    return "the Redis filter '" + name + "'";
  }
}
