package com.example.spark;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bloomery.BloomFilters;
import dev.bloomery.FilterSpec;
import dev.bloomery.LongBloomFilter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.LongStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FilteredJoinTest {

  private static final long CUSTOMERS = 100_000;
  private static final long ORDERS = 2_000_000;

  @ParameterizedTest
  @ValueSource(strings = {"JavaSerializer", "KryoSerializer"})
  void partitionsMakeOneFilterThatShrinksTheJoin(String serializer) throws IOException {
    SparkSession spark = start(serializer);
    try {
      Dataset<Row> customers = spark.range(0, CUSTOMERS, 1, 16).selectExpr("id * 20 as customer");
      Dataset<Row> orders =
          spark.range(0, ORDERS, 1, 8).selectExpr("nullif(id, 1) as customer", "id as order");
      FilterSpec spec = FilterSpec.of("blocked").withCapacity(CUSTOMERS);
      LongBloomFilter serial = BloomFilters.createForLongs(spec);
      LongStream.range(0, CUSTOMERS).forEach(id -> serial.add(id * 20));

      LongBloomFilter merged = FilteredJoin.build(customers, "customer", spec);
      long kept = FilteredJoin.preFilter(orders, "customer", merged).count();

      System.out.printf("The filter kept %d of %d rows; %d match%n", kept, ORDERS, CUSTOMERS);
      assertArrayEquals(bytes(serial), bytes(merged));
      assertTrue(kept - CUSTOMERS <= (ORDERS - CUSTOMERS) / 100, "at most 1% of the rest");
      Set<Row> expected = new HashSet<>(orders.join(customers, "customer").collectAsList());
      assertEquals(CUSTOMERS, expected.size());
      assertEquals(
          expected,
          new HashSet<>(FilteredJoin.join(orders, customers, "customer").collectAsList()));
      assertEquals(0, FilteredJoin.join(orders, customers.limit(0), "customer").count());
    } finally {
      spark.stop();
    }
  }

  private static SparkSession start(String serializer) {
    return SparkSession.builder()
        .master("local[2]")
        .config("spark.ui.enabled", false)
        .config("spark.driver.host", "127.0.0.1")
        .config("spark.sql.warehouse.dir", "target/warehouse")
        .config("spark.sql.shuffle.partitions", 4)
        .config("spark.serializer", "org.apache.spark.serializer." + serializer)
        .config("spark.kryo.registrator", FilterRegistrator.class.getName())
        .getOrCreate();
  }

  private static byte[] bytes(LongBloomFilter filter) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    filter.writeTo(out);
    return out.toByteArray();
  }
}
