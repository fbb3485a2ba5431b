package com.example.siphash;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bloomery.BloomFilter;
import dev.bloomery.BloomFilters;
import dev.bloomery.FilterSpec;
import dev.bloomery.KeyType;
import java.io.IOException;
import java.io.InputStream;
import java.util.Properties;
import org.junit.jupiter.api.Test;

class ConfigTest {

  @Test
  void propertiesSelectThePlugin() throws IOException {
    Properties properties = new Properties();
    try (InputStream in = getClass().getResourceAsStream("/app.properties")) {
      properties.load(in);
    }
    BloomFilter<String> users =
        BloomFilters.create(FilterSpec.from(properties, "users.filter."), KeyType.STRING);
    users.add("ada");

    assertThat(users.spec().hash()).isEqualTo("siphash");
    assertThat(users.mightContain("ada")).isTrue();
  }
}
