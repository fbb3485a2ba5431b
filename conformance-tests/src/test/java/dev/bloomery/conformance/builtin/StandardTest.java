package dev.bloomery.conformance.builtin;

import dev.bloomery.conformance.FilterConformance;

class StandardTest extends FilterConformance {
  @Override
  protected String filterType() {
    return "standard";
  }
}
