package dev.bloomery.guard;

/** What a guard's filter is doing. Answers are right in every state. */
public enum GuardState {

  /** It denies absent keys. */
  FILTERING,

  /** It is waiting for a complete scan, and lets every request through. */
  BUILDING,

  /** Some of it can't be reached or used. Those requests go through, and those writes throw. */
  UNAVAILABLE
}
