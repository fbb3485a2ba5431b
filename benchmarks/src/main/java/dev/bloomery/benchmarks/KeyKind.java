package dev.bloomery.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bloomery.KeyType;
import java.util.HexFormat;
import java.util.Locale;
import java.util.function.LongFunction;

/** The shapes of key that are timed. Each makes a distinct key from a random long. */
enum KeyKind {
  LONG(KeyType.LONG, id -> id),
  UUID(KeyType.UUID, id -> new java.util.UUID(id, id * 0x9E3779B97F4A7C15L)),
  BYTES(KeyType.BYTES, id -> text("user:", id).getBytes(UTF_8)),
  STRING(KeyType.STRING, id -> text("user:", id)),
  STRING200(KeyType.STRING, id -> text("https://example.org/" + "path/".repeat(32) + "?id=", id)),
  UNICODE(KeyType.STRING, id -> text("用户é:", id));

  // Both are immutable in fact.
  @SuppressWarnings("ImmutableEnumChecker")
  final KeyType<?> keyType;

  @SuppressWarnings("ImmutableEnumChecker")
  final LongFunction<Object> maker;

  KeyKind(KeyType<?> keyType, LongFunction<Object> maker) {
    this.keyType = keyType;
    this.maker = maker;
  }

  static KeyKind named(String name) {
    return valueOf(name.toUpperCase(Locale.ROOT));
  }

  private static String text(String prefix, long id) {
    return prefix + HexFormat.of().toHexDigits(id);
  }
}
