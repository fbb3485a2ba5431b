package dev.bloomery.guard;

import org.jspecify.annotations.Nullable;

/** A load or a registration failed. It says nothing about whether a row exists. */
public class GuardException extends RuntimeException {
  private static final long serialVersionUID = 1;

  GuardException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  /** The database was already running as many loads as it may, for as long as a caller may wait. */
  public static final class Overloaded extends GuardException {
    private static final long serialVersionUID = 1;

    Overloaded(String message) {
      super(message, null);
    }
  }
}
