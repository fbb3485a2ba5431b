package dev.bloomery.redis.store;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.bloomery.redis.client.Command;
import dev.bloomery.redis.client.Reply;
import java.util.Arrays;
import java.util.List;

/** A small key beside each shard, which shows that the two have never been copied. */
final class Seal {
  /*
   * A shard that leaves a server and later returns, out of date, still bears that server's history,
   * and no byte in it can tell. The seal holds the filter's id and is written with SETRANGE, which
   * leaves it in the "raw" encoding. Redis gives so short a string a compact encoding whenever it
   * loads one from a dump, so a seal that has been moved or restored is broken for good.
   *
   * Only a slot's owner makes a seal, and no server keeps keys of a slot that it has given up. So
   * every later filter was installed on the server that holds a whole seal, and removed that seal.
   * A Cluster's epoch is no substitute: a server takes a new one only once an import has ended,
   * and answers for the imported keys before that.
   */

  private static final byte[] WHOLE = "raw".getBytes(US_ASCII);

  private Seal() {}

  /** Returns the commands to send after one on the shard. GET also keeps the seal from idling. */
  static List<Command> reads(byte[] key) {
    return List.of(Command.of("OBJECT", "ENCODING", key), Command.of("GET", key));
  }

  /** Judges the replies to {@link #reads}, for a shard whose header was found valid. */
  static Health judge(Reply encoding, Reply content, long id, long history) {
    if (!encoding.succeeded() || !content.succeeded()) {
      return Shard.judgeFailure(content);
    } else if (encoding.bytes() == null || content.bytes() == null) {
      return Health.LOST;
    } else if (encoding.history() != history
        || content.history() != history
        || !Arrays.equals(encoding.bytes(), WHOLE)) {
      return Health.ROLLED_BACK;
    }
    return Arrays.equals(content.bytes(), Tokens.bytes(id)) ? Health.READY : Health.REPLACED;
  }
}
