package dev.bloomery;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bloomery.spi.FilterConfig;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32C;

/** The header of a saved filter. docs/format.md specifies its bytes. */
record Header(FilterConfig config, int layoutVersion, List<Long> geometry, long payloadWords) {

  static final int FORMAT_VERSION = 1;

  private static final byte[] MAGIC = {(byte) 0x89, 'B', 'L', 'O', 'O', 'M', '\r', '\n'};
  private static final int PREFIX_BYTES = 16;
  private static final int FIXED_BYTES = 40;
  private static final int ALIGNMENT = 64;
  private static final int MAX_BYTES = 1 << 16;
  private static final long MAX_PAYLOAD_WORDS = 1L << 56;

  byte[] toBytes() throws IOException {
    FilterConfig rest = config.without("type").without("hash").without("seed");
    List<byte[]> texts = new ArrayList<>();
    int used = FIXED_BYTES + Long.BYTES * geometry.size() + Integer.BYTES;
    for (String text : List.of(config.type(), config.hash(), config.keyType(), rest.toString())) {
      byte[] bytes = text.getBytes(UTF_8);
      texts.add(bytes);
      used += Short.BYTES + bytes.length;
    }
    if (used > MAX_BYTES) {
      throw new IOException("the spec and geometry take " + used + " bytes, over " + MAX_BYTES);
    }
    int length = (used + ALIGNMENT - 1) & -ALIGNMENT;

    byte[] header = new byte[length];
    ByteBuffer out = littleEndian(header);
    out.put(MAGIC).putInt(FORMAT_VERSION).putInt(length);
    out.putLong(payloadWords).putLong(config.seed()).putInt(layoutVersion).putInt(geometry.size());
    geometry.forEach(out::putLong);
    texts.forEach(text -> out.putShort((short) text.length).put(text));
    out.putInt(length - Integer.BYTES, checksum(header));
    return header;
  }

  /** Reads a header's bytes, and no more, and checks their checksum. */
  static byte[] readBytes(InputStream in) throws IOException {
    byte[] prefix = in.readNBytes(PREFIX_BYTES);
    int magicRead = Math.min(prefix.length, MAGIC.length);
    if (!Arrays.equals(prefix, 0, magicRead, MAGIC, 0, magicRead)) {
      throw new IOException("not a Bloomery filter: it doesn't start with the magic number");
    }
    if (prefix.length < PREFIX_BYTES) {
      throw truncated(prefix.length);
    }
    int version = littleEndian(prefix).getInt(MAGIC.length);
    if (version != FORMAT_VERSION) {
      throw new IOException(
          "the filter is damaged or from a later release: its format version is %s, not %s"
              .formatted(Integer.toUnsignedString(version), FORMAT_VERSION));
    }
    int length = littleEndian(prefix).getInt(MAGIC.length + Integer.BYTES);
    if (length < ALIGNMENT || length > MAX_BYTES || length % ALIGNMENT != 0) {
      throw new IOException("the filter is damaged: its header length is " + length);
    }
    byte[] bytes = Arrays.copyOf(prefix, length);
    int read = PREFIX_BYTES + in.readNBytes(bytes, PREFIX_BYTES, length - PREFIX_BYTES);
    if (read < length) {
      throw truncated(read);
    }
    if (littleEndian(bytes).getInt(length - Integer.BYTES) != checksum(bytes)) {
      throw new IOException("the filter is damaged: its header doesn't match its checksum");
    }
    return bytes;
  }

  static Header parse(byte[] bytes) throws IOException {
    ByteBuffer in = littleEndian(bytes).position(PREFIX_BYTES).limit(bytes.length - Integer.BYTES);
    try {
      long payloadWords = in.getLong();
      if (payloadWords < 0 || payloadWords > MAX_PAYLOAD_WORDS) {
        throw new IOException("the filter is damaged: its payload length is " + payloadWords);
      }
      long seed = in.getLong();
      int layoutVersion = in.getInt();
      List<Long> geometry = new ArrayList<>();
      for (long left = Integer.toUnsignedLong(in.getInt()); left > 0; left--) {
        geometry.add(in.getLong());
      }
      String type = text(in);
      String hash = text(in);
      String keyType = text(in);
      FilterConfig config =
          FilterConfig.parse(text(in)).with("type", type).with("hash", hash).with("seed", seed);
      return new Header(
          config.withKeyType(keyType), layoutVersion, List.copyOf(geometry), payloadWords);
    } catch (BufferUnderflowException | IllegalArgumentException e) {
      throw new IOException("the filter is damaged: its header is malformed (" + e + ")", e);
    }
  }

  static ByteBuffer littleEndian(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  private static String text(ByteBuffer in) {
    byte[] bytes = new byte[Short.toUnsignedInt(in.getShort())];
    in.get(bytes);
    return new String(bytes, UTF_8);
  }

  private static int checksum(byte[] header) {
    CRC32C crc = new CRC32C();
    crc.update(header, 0, header.length - Integer.BYTES);
    return (int) crc.getValue();
  }

  private static EOFException truncated(int bytesRead) {
    return new EOFException(
        "the filter is truncated: it ends inside its header, after " + bytesRead + " bytes");
  }
}
