package dev.bloomery.conformance.builtin;

import dev.bloomery.conformance.FilterConformance;

class CountingTest extends FilterConformance {
  @Override
  protected String filterType() {
    return "counting";
  }
}
