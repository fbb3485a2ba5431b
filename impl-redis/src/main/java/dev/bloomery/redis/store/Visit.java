package dev.bloomery.redis.store;

import dev.bloomery.redis.client.Command;
import dev.bloomery.redis.client.Reply;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** A command that reads a shard's header. It is always sent with a look at the shard's seal. */
record Visit(int shard, Command command) {

  private static final int REPLIES = 3;

  /** How far a shard can be trusted, and its reply or else the failure. */
  record Outcome(Health health, Reply reply) {}

  static List<Command> pipeline(List<Visit> visits, byte[][] sealKeys) {
    List<Command> commands = new ArrayList<>(visits.size() * REPLIES);
    for (Visit visit : visits) {
      commands.add(visit.command);
      commands.addAll(Seal.reads(sealKeys[visit.shard]));
    }
    return commands;
  }

  /** Reads the replies to a {@link #pipeline}. */
  static List<Outcome> outcomes(List<Reply> replies, long id, Function<Reply, Health> judgeHeader) {
    List<Outcome> outcomes = new ArrayList<>(replies.size() / REPLIES);
    for (int at = 0; at < replies.size(); at += REPLIES) {
      Reply reply = replies.get(at);
      Health health = judgeHeader.apply(reply);
      if (health.writable()) {
        Reply encoding = replies.get(at + 1);
        Reply content = replies.get(at + 2);
        health = health.orWorse(Seal.judge(encoding, content, id, reply.history()));
        if (health == Health.UNREACHABLE) {
          reply = encoding.succeeded() ? content : encoding;
        }
      }
      outcomes.add(new Outcome(health, reply));
    }
    return outcomes;
  }
}
