package com.example.spark;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.serializers.JavaSerializer;
import dev.bloomery.BloomFilter;
import org.apache.spark.serializer.KryoRegistrator;

/**
 * For jobs that use Kryo, as {@code spark.kryo.registrator}. Kryo would copy a filter field by
 * field, locks and all; this sends its file format.
 */
public final class FilterRegistrator implements KryoRegistrator {

  @Override
  public void registerClasses(Kryo kryo) {
    kryo.addDefaultSerializer(BloomFilter.class, JavaSerializer.class);
  }
}
