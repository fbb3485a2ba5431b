package dev.bloomery.conformance;

import static dev.bloomery.spi.Capability.GROW;
import static dev.bloomery.spi.Capability.MERGE;
import static dev.bloomery.spi.Capability.REMOVE;
import static dev.bloomery.spi.Capability.STORE;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import dev.bloomery.spi.Capability;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.function.Executable;
import org.opentest4j.AssertionFailedError;

/** The contract. docs/contract.md has the same table. */
enum Rule {
  F01("An added key is present, for each key type, singly and in batches."),
  F02("A key stands for the hash of its documented bytes."),
  F03("No key is lost far past the capacity."),
  F04("Any long works as a hash."),
  F05("Racing writers lose no key."),
  F06("Racing readers get the answers that a lone reader gets."),
  F07("A batch does what the same single calls do."),
  F08("add returns true exactly if the key was absent."),
  F09("A filter of 1,000 keys or more keeps its target rate."),
  F10("A small filter, down to a capacity of 1, keeps its target rate."),
  F11("The rate holds for strided, shared-prefix and short keys."),
  F12("The rate holds for any seed."),
  F13("A filter of more than 2^32 bits keeps its keys and its rate."),
  F14("Statistics are true."),
  F15("An overfilled filter has finite statistics, and says whether it is over capacity."),
  F16("A bad or impossible spec is refused, with a message that names the value."),
  F17("A filter has the spec, the size and the capabilities that its provider states."),
  F18("A loaded or copied filter keeps every key, and goes on like the original.", STORE),
  F19("A save beside writers holds every key whose add had returned.", STORE),
  F20("A filter loads through short reads, and reads only its own bytes.", STORE),
  F21("A save never writes over the old file.", STORE),
  F22("A file is refused under another key type.", STORE),
  F23("A truncated or corrupted file is refused with an IOException.", STORE),
  F24("A file of an unknown layout version, or with a false geometry, does no harm.", STORE),
  F25("A header that claims a huge size is refused before the memory is allocated.", STORE),
  F26("Keys spread over a large filter as they do over a small one.", STORE),
  F27("A merge keeps the keys of both filters, also beside writers.", MERGE),
  F28("A merged filter keeps its target rate, and has true statistics.", MERGE),
  F29("A merge of unlike filters is refused, with nothing changed.", MERGE),
  F30("Removing keys loses no other key, also under racing threads.", REMOVE),
  F31("A key stays present until it is removed as often as it was added.", REMOVE),
  F32("Removing an absent key returns false, and changes nothing.", REMOVE),
  F33("Removed keys free their room: the rate holds after the content is replaced.", REMOVE),
  F34("Growth loses no key, also under racing threads.", GROW),
  F35("A filter keeps its target rate as it grows.", GROW),
  H01("The same bytes and seed always give the same hash, and the bytes are left as they were."),
  H02("A slice hashes like a copy of it, at any offset."),
  H03("Every route gives the same hash."),
  H04("Every bit of the seed matters, and changes each key's hash in its own way."),
  H05("Every bit of a key matters, and so does its length."),
  H06("Flipping a bit of a key flips each bit of the hash 48% to 52% of the time."),
  H07("Structured keys get all 64 bits of entropy."),
  H08("Racing threads get the hashes that a lone thread gets."),
  H09("The hash equals its author's reference vectors.");

  /** Only ends an endless loop. No rule is about speed. */
  private static final Duration PATIENCE =
      Duration.ofMinutes(Effort.requested(false).pick(15, 15, 150));

  private final String statement;
  private final @Nullable Capability capability;

  Rule(String statement) {
    this(statement, null);
  }

  Rule(String statement, @Nullable Capability capability) {
    this.statement = statement;
    this.capability = capability;
  }

  String statement() {
    return statement;
  }

  /** Returns the capability that a provider must declare for this rule to apply. */
  Optional<Capability> capability() {
    return Optional.ofNullable(capability);
  }

  /** Runs a check, and turns whatever goes wrong in it into a bug report. */
  void enforce(Executable check, Supplier<String> subject) {
    try {
      assertTimeoutPreemptively(PATIENCE, () -> runWithinHeap(check));
    } catch (Throwable e) {
      String found = e instanceof AssertionError ? String.valueOf(e.getMessage()) : "it threw " + e;
      throw new AssertionFailedError(
          "Rule %s is broken: %s\n  %s\n  found: %s"
              .formatted(this, statement, subject.get(), found.strip().replace("\n", "\n    ")),
          e);
    }
  }

  /** JUnit would end the whole run on an OutOfMemoryError. */
  private static void runWithinHeap(Executable check) throws Throwable {
    try {
      check.execute();
    } catch (OutOfMemoryError e) {
      throw new AssertionError("it threw " + e, e);
    }
  }
}
