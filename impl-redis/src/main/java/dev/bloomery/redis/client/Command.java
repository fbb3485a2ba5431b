package dev.bloomery.redis.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.Protocol;
import redis.clients.jedis.args.Rawable;

/** A command and the key that routes it. It may run twice, unless it is {@link #atMostOnce}. */
public final class Command {

  final byte[] key;
  final CommandArguments arguments;
  boolean onlyAtOwner;
  boolean repeatable = true;

  private Command(Protocol.Command name, byte[] key) {
    this.key = key;
    this.arguments = new CommandArguments(name);
  }

  /** Returns a command whose first argument is its key. */
  public static Command of(String name, byte[] key) {
    return new Command(Protocol.Command.valueOf(name), key).with(key);
  }

  /** Returns a command whose key follows a subcommand. */
  public static Command of(String name, String subcommand, byte[] key) {
    return new Command(Protocol.Command.valueOf(name), key).with(subcommand).with(key);
  }

  /** Returns a call of a Lua script, on keys that share a hash slot. */
  public static Command script(String source, List<byte[]> keys) {
    Command call = new Command(Protocol.Command.EVAL, keys.get(0)).with(source).with(keys.size());
    keys.forEach(call::with);
    return call;
  }

  /** Keeps this from a server that is still importing the key's slot, as the move may be undone. */
  public Command onlyAtOwner() {
    onlyAtOwner = true;
    return this;
  }

  /** Makes this fail if its connection breaks. Were it sent again, the first could still arrive. */
  public Command atMostOnce() {
    repeatable = false;
    return this;
  }

  /** Appends an argument, without copying it. */
  public Command with(byte[] argument) {
    arguments.add((Rawable) () -> argument);
    return this;
  }

  /** Appends an argument. */
  public Command with(String argument) {
    return with(argument.getBytes(UTF_8));
  }

  /** Appends an argument. */
  public Command with(long argument) {
    return with(Long.toString(argument));
  }
}
