package dev.bloomery.redis.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bloomery.redis.client.Command;
import dev.bloomery.redis.client.Reply;
import dev.bloomery.spi.FilterConfig;
import dev.bloomery.standard.BlockedLayout;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/**
 * The description of a stored filter. It never changes: a filter that takes over the name has
 * another id.
 *
 * @param settings capacity, fpp, hash, seed and the key type, and nothing about the connection
 * @param scanned whether a guard fills it from a scan, so that it starts unfinished
 */
record Manifest(long id, FilterConfig settings, Shape shape, boolean scanned) {

  static final List<String> SETTINGS = List.of("capacity", "fpp", "hash", "seed");

  private static final String FORMAT_VERSION = "1";

  static Manifest describe(FilterConfig resolved, BlockedLayout layout, boolean scanned) {
    FilterConfig settings = FilterConfig.EMPTY.withKeyType(resolved.keyType());
    for (String key : SETTINGS) {
      settings = settings.with(key, resolved.require(key));
    }
    return new Manifest(Tokens.next(), settings, Shape.of(layout), scanned);
  }

  /** Appends the fields as HSET takes them. */
  Command appendTo(Command command) {
    command.with("id").with(HexFormat.of().toHexDigits(id));
    command.with("format").with(FORMAT_VERSION).with("layout").with(BlockedLayout.VERSION);
    command.with("lines").with(shape.layout().lines());
    command.with("probes").with(shape.layout().probes());
    command.with("shardLines").with(shape.shardLines());
    command.with("keyType").with(settings.keyType());
    command.with("owner").with(scanned ? "guard" : "user");
    SETTINGS.forEach(key -> command.with(key).with(settings.require(key)));
    return command;
  }

  /** Judges the reply to an HGET of the id. */
  Health judgeStoredId(Reply reply) {
    if (!reply.succeeded()) {
      return Shard.judgeFailure(reply);
    }
    byte[] stored = reply.bytes();
    if (stored == null) {
      return Health.LOST;
    }
    boolean same = new String(stored, UTF_8).equals(HexFormat.of().toHexDigits(id));
    return same ? Health.READY : Health.REPLACED;
  }

  /** Reads the reply to HGETALL. */
  static Manifest parse(Keys keys, List<?> reply) {
    Map<String, String> fields = new HashMap<>();
    for (int i = 0; i < reply.size(); i += 2) {
      fields.put(
          new String((byte[]) reply.get(i), UTF_8), new String((byte[]) reply.get(i + 1), UTF_8));
    }
    try {
      requireVersion(keys, fields, "format", FORMAT_VERSION);
      requireVersion(keys, fields, "layout", Integer.toString(BlockedLayout.VERSION));
      FilterConfig settings = FilterConfig.EMPTY.withKeyType(field(fields, "keyType"));
      for (String key : SETTINGS) {
        settings = settings.with(key, field(fields, key));
      }
      BlockedLayout layout = new BlockedLayout(number(fields, "lines"), number(fields, "probes"));
      return new Manifest(
          HexFormat.fromHexDigitsToLong(field(fields, "id")),
          settings,
          new Shape(layout, number(fields, "shardLines")),
          field(fields, "owner").equals("guard"));
    } catch (IllegalArgumentException e) {
      throw new IllegalStateException(keys + " has a damaged manifest: " + e.getMessage(), e);
    }
  }

  private static void requireVersion(
      Keys keys, Map<String, String> fields, String of, String known) {
    if (!field(fields, of).equals(known)) {
      throw new IllegalStateException(
          "%s has %s version %s, but this release reads version %s; upgrade to open it"
              .formatted(keys, of, fields.get(of), known));
    }
  }

  private static int number(Map<String, String> fields, String name) {
    return Integer.parseInt(field(fields, name));
  }

  private static String field(Map<String, String> fields, String name) {
    String value = fields.get(name);
    if (value == null) {
      throw new IllegalArgumentException("it has no " + name);
    }
    return value;
  }
}
