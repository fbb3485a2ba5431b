package dev.bloomery;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;

/** A filter's serialized form: its key type, then the bytes of its file. */
final class SerializedFilter implements Serializable {
  private static final long serialVersionUID = 1;

  private transient BloomFilter<?> filter;

  SerializedFilter(BloomFilter<?> filter) {
    this.filter = filter;
  }

  private void writeObject(ObjectOutputStream out) throws IOException {
    out.defaultWriteObject();
    out.writeObject(filter.keyType());
    filter.writeTo(out);
  }

  private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
    in.defaultReadObject();
    KeyType<?> keyType = (KeyType<?>) in.readObject();
    filter = FilterFactory.installed().readFrom(in, keyType);
  }

  private Object readResolve() {
    return filter;
  }
}
