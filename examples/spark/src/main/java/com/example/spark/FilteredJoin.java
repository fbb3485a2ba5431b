package com.example.spark;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.udf;

import dev.bloomery.BloomFilters;
import dev.bloomery.FilterSpec;
import dev.bloomery.LongBloomFilter;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;

/** An inner join on a column of longs that drops most unmatched rows before they are shuffled. */
public final class FilteredJoin {

  private FilteredJoin() {}

  public static Dataset<Row> join(Dataset<Row> large, Dataset<Row> small, String key) {
    FilterSpec spec = FilterSpec.of("blocked").withCapacity(Math.max(1, small.count()));
    return preFilter(large, key, build(small, key, spec)).join(small, key);
  }

  /**
   * Builds a filter for each partition and merges them. Every part has the spec of the whole, with
   * a fixed seed, so the result has the bits that one process would have set.
   */
  public static LongBloomFilter build(Dataset<Row> rows, String key, FilterSpec spec) {
    JavaRDD<Long> keys = rows.select(key).where(col(key).isNotNull()).as(Encoders.LONG()).javaRDD();
    if (keys.getNumPartitions() == 0) {
      return BloomFilters.createForLongs(spec);
    }
    return keys.mapPartitions(part -> List.of(fill(spec, part)).iterator())
        .treeReduce(
            (union, part) -> {
              union.merge(part);
              return union;
            });
  }

  private static LongBloomFilter fill(FilterSpec spec, Iterator<Long> keys) {
    LongBloomFilter filter = BloomFilters.createForLongs(spec);
    filter.addAll(() -> keys);
    return filter;
  }

  /** Keeps the rows whose key may be in the filter, which each executor gets once. */
  public static Dataset<Row> preFilter(Dataset<Row> rows, String key, LongBloomFilter filter) {
    Broadcast<LongBloomFilter> shared =
        JavaSparkContext.fromSparkContext(rows.sparkSession().sparkContext()).broadcast(filter);
    UDF1<Long, Boolean> mayMatch = value -> value != null && shared.value().mightContain(value);
    return rows.where(udf(mayMatch, DataTypes.BooleanType).apply(col(key)));
  }
}
