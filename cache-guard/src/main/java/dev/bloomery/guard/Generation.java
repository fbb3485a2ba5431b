package dev.bloomery.guard;

import dev.bloomery.BloomFilter;
import java.util.Arrays;
import java.util.List;

/** One filter of a guard, from its empty start until it is replaced. Its keys are normalised. */
interface Generation<K> {

  /** What a filter says of a key. */
  enum Verdict {
    ABSENT,
    MAYBE,
    UNKNOWN;

    static Verdict[] allUnknown(int keys) {
      Verdict[] verdicts = new Verdict[keys];
      Arrays.fill(verdicts, UNKNOWN);
      return verdicts;
    }
  }

  /** Whether a filter works. A broken one never will again. */
  enum Condition {
    READY,
    UNFINISHED,
    UNREACHABLE,
    BROKEN
  }

  long capacity();

  Verdict check(K key);

  Verdict[] checkAll(List<K> keys);

  /** Returns false if the filter is broken, and throws if the keys may not have been stored. */
  boolean addAll(List<K> keys);

  Condition condition();

  /** Returns whether the filter is too full to keep its rate. This reads all of its bits. */
  boolean overfull();

  /** Returns whether every write that could have missed this filter has had time to commit. */
  boolean settled();

  /** Takes or extends the right to scan. It saves work; safety doesn't depend on it. */
  boolean claimScan();

  void releaseScan();

  /** Returns the filter that a scan adds to. */
  BloomFilter<K> draft();

  /** Takes a draft that holds a complete scan, and starts to deny keys. */
  void finish(BloomFilter<K> draft);
}
