package com.example.quickstart;

import dev.bloomery.BloomFilter;
import dev.bloomery.BloomFilters;
import dev.bloomery.FilterSpec;
import dev.bloomery.KeyType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** For each spec given as an argument, fills a filter, saves it, loads it and asks it. */
public final class Quickstart {

  private Quickstart() {}

  public static void main(String[] specs) throws IOException {
    Path file = Files.createTempFile("users", ".bloom");
    for (String spec : specs) {
      BloomFilter<String> users = BloomFilters.create(FilterSpec.parse(spec), KeyType.STRING);
      users.add("ada");
      users.save(file);

      BloomFilter<String> loaded = BloomFilters.load(file, KeyType.STRING);
      System.out.printf(
          "%s %s: ada %s, bob %s%n",
          loaded.spec().type(),
          loaded.spec().hash(),
          loaded.mightContain("ada"),
          loaded.mightContain("bob"));
    }
    Files.delete(file);
  }
}
