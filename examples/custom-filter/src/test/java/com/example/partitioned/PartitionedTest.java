package com.example.partitioned;

import dev.bloomery.conformance.FilterConformance;

class PartitionedTest extends FilterConformance {

  @Override
  protected String filterType() {
    return "partitioned";
  }
}
