package dev.bloomery.conformance;

/** How much work a run does. It changes what a run can detect, never the risk of a false alarm. */
enum Effort {
  /** For a filter behind a network. */
  REMOTE,
  DEFAULT,
  THOROUGH;

  static final String THOROUGH_PROPERTY = "bloomery.conformance.thorough";

  static Effort requested(boolean remote) {
    if (Boolean.getBoolean(THOROUGH_PROPERTY)) {
      return THOROUGH;
    }
    return remote ? REMOTE : DEFAULT;
  }

  /** Returns the one of three amounts that goes with this effort. */
  int pick(int remote, int normal, int thorough) {
    return switch (this) {
      case REMOTE -> remote;
      case DEFAULT -> normal;
      case THOROUGH -> thorough;
    };
  }
}
