package dev.bloomery.guard;

import java.time.Duration;

/**
 * The periods that follow from the commit deadline.
 *
 * @param commitDeadline how long a scan waits for the writes that were open when its filter began
 */
record Timing(Duration commitDeadline) {

  private static final Duration LONGEST_TICK = Duration.ofMillis(250);

  /** Returns the time between checks. Many fit in the deadline, to carry open writes over. */
  Duration tick() {
    Duration tenth = commitDeadline.dividedBy(10);
    return tenth.compareTo(LONGEST_TICK) < 0 ? tenth : LONGEST_TICK;
  }

  /** Returns how long a scan may go without a key before another is started beside it. */
  Duration scanStall() {
    return commitDeadline.multipliedBy(30);
  }

  /** Returns how long the others wait for a rebuilder that has gone quiet. */
  Duration scanLease() {
    return tick().multipliedBy(20);
  }
}
