package dev.bloomery.redis.store;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.bloomery.redis.client.Command;
import dev.bloomery.redis.client.Reply;
import dev.bloomery.standard.BlockedBits;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.time.Duration;
import java.util.List;

/** The bytes of one shard, and the BITFIELD commands that reach into them. */
final class Shard {
  /*
   * A shard is a string of big-endian 64-bit words: the filter's id, the server's history when the
   * shard was made, the state, and then the bits. Every command reads that header along with the
   * bits, so there is no moment between a check and a use.
   */

  static final int HEADER_WORDS = 3;
  static final int HEADER_BYTES = HEADER_WORDS * Long.BYTES;
  static final long UNFINISHED = 0;
  static final long READY = 1;

  private static final byte[] GET = ascii("GET");
  private static final byte[] SET = ascii("SET");
  private static final byte[] WORD = ascii("i64");
  private static final byte[] BIT = ascii("u1");
  private static final byte[] ONE = ascii("1");
  private static final byte[][] HEADER_OFFSETS = {ascii("0"), ascii("64"), ascii("128")};

  private Shard() {}

  /** Starts a command that reads the header, and to which words or bits can be appended. */
  static Command open(byte[] key, boolean toWrite) {
    Command command = Command.of(toWrite ? "BITFIELD" : "BITFIELD_RO", key);
    for (byte[] offset : HEADER_OFFSETS) {
      command.with(GET).with(WORD).with(offset);
    }
    return command;
  }

  static void getWord(Command command, int word) {
    command.with(GET).with(WORD).with(bitOffset(word));
  }

  /** Redis has no OR of a word, so each bit is set by itself, counting from the word's top. */
  static void setBits(Command command, int word, long mask) {
    for (long rest = mask; rest != 0; rest &= rest - 1) {
      long offset = bitOffset(word) + Long.SIZE - 1 - Long.numberOfTrailingZeros(rest);
      command.with(SET).with(BIT).with(offset).with(ONE);
    }
  }

  private static long bitOffset(int word) {
    return (long) (HEADER_WORDS + word) * Long.SIZE;
  }

  /** Judges the reply to a command from {@link #open}. */
  static Health judge(Reply reply, long id) {
    if (!reply.succeeded()) {
      return judgeFailure(reply);
    }
    List<?> words = reply.list();
    return judge((Long) words.get(0), (Long) words.get(1), (Long) words.get(2), reply, id);
  }

  /** Judges the reply to a GETRANGE of a whole shard with this many words of bits. */
  static Health judgeWhole(Reply reply, long id, int words) {
    if (!reply.succeeded()) {
      return judgeFailure(reply);
    }
    byte[] bytes = reply.bytes();
    if (bytes == null || bytes.length != length(words)) {
      return Health.LOST;
    }
    LongBuffer header = ByteBuffer.wrap(bytes).asLongBuffer();
    return judge(header.get(0), header.get(1), header.get(2), reply, id);
  }

  static Health judgeFailure(Reply reply) {
    return reply.wrongType() ? Health.LOST : Health.UNREACHABLE;
  }

  private static Health judge(long storedId, long history, long state, Reply reply, long id) {
    if (storedId == 0) {
      return Health.LOST;
    } else if (history != reply.history()) {
      return Health.ROLLED_BACK;
    } else if (storedId != id) {
      return Health.REPLACED;
    }
    return state == READY ? Health.READY : Health.UNFINISHED;
  }

  static int length(int words) {
    return HEADER_BYTES + words * Long.BYTES;
  }

  /** Returns a shard's part of some bits, under a header that has nothing but the ready state. */
  static byte[] cut(BlockedBits bits, Shape shape, int shard) {
    ByteBuffer bytes = ByteBuffer.allocate(length(shape.words(shard)));
    LongBuffer all = bits.view();
    LongBuffer part = all.slice(all.position() + shape.firstWord(shard), shape.words(shard));
    bytes.asLongBuffer().put(0).put(0).put(READY).put(part);
    return bytes.array();
  }

  /** Returns the time allowed for sending a whole shard: the usual, and a second for each MB. */
  static Duration transferTime(Duration timeout, int words) {
    return timeout.plusMillis(length(words) / 1000);
  }

  private static byte[] ascii(String text) {
    return text.getBytes(US_ASCII);
  }
}
