package dev.bloomery.standard;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongPredicate;

/** What both layouts' sizing shares: the promise's margins, the search and a cache. */
final class Sizing<L> {

  /** The promise is a mean rate of 0.95 p. The last hundredth covers the models' rounding. */
  private static final double MEAN_SHARE = 0.94;

  private static final int CACHE_LIMIT = 1024;

  private final Map<Request, L> cache = new ConcurrentHashMap<>();
  private final Search<L> search;

  Sizing(Search<L> search) {
    this.search = search;
  }

  /** Returns the smallest layout that keeps the promise. */
  L layoutFor(long n, double p) {
    Request request = new Request(n, p);
    L layout = cache.get(request);
    if (layout == null) {
      double floor = hashFloor(n);
      if (floor >= MEAN_SHARE * p) {
        throw new IllegalArgumentException(
            ("capacity=%s with fpp=%s is impossible: a 64-bit hash alone confuses that many keys"
                    + " at a rate of %.2g. Raise fpp or lower the capacity")
                .formatted(n, p, floor));
      }
      layout = search.smallest(n, target(p, floor));
      if (cache.size() >= CACHE_LIMIT) {
        cache.clear();
      }
      cache.put(request, layout);
    }
    return layout;
  }

  static Target target(double p, double floor) {
    return new Target(p, MEAN_SHARE * p - floor, p - floor);
  }

  /** Returns the chance that a new key has the same 64-bit hash as one of n others. */
  static double hashFloor(long n) {
    return n * 0x1p-64;
  }

  /** Returns the least size from 1 to {@code max} that is enough, or -1 if even that is not. */
  static long least(long max, LongPredicate enough) {
    if (!enough.test(max)) {
      return -1;
    }
    long tooSmall = 0;
    long least = max;
    while (least - tooSmall > 1) {
      long middle = (tooSmall + least) >>> 1;
      if (enough.test(middle)) {
        least = middle;
      } else {
        tooSmall = middle;
      }
    }
    return least;
  }

  static IllegalArgumentException unlikeGeometry(Object mine, Object theirs) {
    return new IllegalArgumentException(
        ("can't merge filters that differ in size (%s here, %s in the other): build both with the"
                + " same capacity and fpp")
            .formatted(mine, theirs));
  }

  /** The rates that a layout's bits may give: on average, and in 99.9% of filters. */
  record Target(double p, double mean, double quantile) {}

  @FunctionalInterface
  interface Search<L> {
    L smallest(long n, Target target);
  }

  /** Not a record: starting up a record's equals and hashCode costs a short process 30 ms. */
  private static final class Request {
    final long n;
    final double p;

    Request(long n, double p) {
      this.n = n;
      this.p = p;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Request that && n == that.n && p == that.p;
    }

    @Override
    public int hashCode() {
      return 31 * Long.hashCode(n) + Double.hashCode(p);
    }
  }
}
