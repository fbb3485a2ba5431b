package dev.bloomery.conformance.builtin;

import dev.bloomery.conformance.FilterConformance;

class BlockedTest extends FilterConformance {
  @Override
  protected String filterType() {
    return "blocked";
  }
}
