package dev.bloomery.conformance.builtin;

import dev.bloomery.conformance.FilterConformance;

class ScalableTest extends FilterConformance {
  @Override
  protected String filterType() {
    return "scalable";
  }
}
