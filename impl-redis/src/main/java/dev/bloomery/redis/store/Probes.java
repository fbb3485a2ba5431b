package dev.bloomery.redis.store;

import dev.bloomery.redis.client.Command;
import dev.bloomery.standard.BlockedLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The probes of some hashes, sorted into one command for each shard that they touch. */
final class Probes {

  final List<Visit> visits = new ArrayList<>();
  private final long[] probes;
  private final int probesPerHash;

  /** Each probe's shard in the high half and its index in the low half, in the commands' order. */
  private final long[] order;

  Probes(Shape shape, byte[][] shardKeys, long[] hashes, int count, boolean toWrite) {
    BlockedLayout layout = shape.layout();
    probesPerHash = layout.probes();
    probes = new long[count * probesPerHash];
    order = new long[probes.length];
    for (int i = 0; i < probes.length; i++) {
      probes[i] =
          i % probesPerHash == 0
              ? hashes[i / probesPerHash]
              : BlockedLayout.nextProbe(probes[i - 1]);
      order[i] = (long) shape.shardOf(layout.firstWord(probes[i])) << 32 | i;
    }
    Arrays.sort(order);

    for (int at = 0; at < order.length; ) {
      int shard = (int) (order[at] >>> 32);
      Command command = Shard.open(shardKeys[shard], toWrite);
      for (; at < order.length && order[at] >>> 32 == shard; at++) {
        long probe = probes[(int) order[at]];
        int first = layout.firstWord(probe) - shape.firstWord(shard);
        int second = layout.secondWord(probe) - shape.firstWord(shard);
        if (toWrite) {
          Shard.setBits(command, first, BlockedLayout.firstMask(probe));
          Shard.setBits(command, second, BlockedLayout.secondMask(probe));
        } else {
          Shard.getWord(command, first);
          Shard.getWord(command, second);
        }
      }
      visits.add(new Visit(shard, command));
    }
  }

  /**
   * Gives each hash its answer. One ready shard that lacks a bit settles it, whatever the state of
   * the others, because an add succeeds only once all of its shards have stored their bits.
   *
   * @param words for each command, its reply if its shard is ready, and otherwise an empty list
   */
  Answer[] answers(List<List<?>> words) {
    Answer[] answers = new Answer[probes.length / probesPerHash];
    Arrays.fill(answers, Answer.MAYBE);
    int at = 0;
    for (List<?> read : words) {
      long shard = order[at] >>> 32;
      for (int next = Shard.HEADER_WORDS; at < order.length && order[at] >>> 32 == shard; at++) {
        int index = (int) order[at];
        int hash = index / probesPerHash;
        if (read.isEmpty()) {
          answers[hash] = answers[hash] == Answer.ABSENT ? Answer.ABSENT : Answer.UNKNOWN;
        } else if (lacksBits(probes[index], (Long) read.get(next), (Long) read.get(next + 1))) {
          answers[hash] = Answer.ABSENT;
        }
        next += 2;
      }
    }
    return answers;
  }

  private static boolean lacksBits(long probe, long first, long second) {
    return (BlockedLayout.firstMask(probe) & ~first) != 0
        || (BlockedLayout.secondMask(probe) & ~second) != 0;
  }
}
