package dev.bloomery.counting;

/**
 * Arithmetic on 64 numbers from 0 to 7 at once. They lie in three longs from index {@code at}: bit
 * j of the first is the lowest bit of number j. A mask picks the numbers to work on.
 */
final class Planes {

  static final int COUNT = 3;

  private Planes() {}

  /** Adds 1, and returns the numbers that couldn't take it because they are 7. */
  static long increment(long[] planes, int at, long mask) {
    long twos = planes[at + 1];
    long ones = planes[at];
    long intoFours = mask & ones & twos;
    long full = 0;
    // Numbers above 3 are rare, and leaving their plane alone saves a tenth of an add's time.
    if (intoFours != 0) {
      full = intoFours & planes[at + 2];
      planes[at + 2] |= intoFours;
      mask ^= full;
    }
    planes[at] = ones ^ mask;
    planes[at + 1] = twos ^ (mask & ones);
    return full;
  }

  /** Subtracts 1, and returns the numbers that couldn't give it because they are 0. */
  static long decrement(long[] planes, int at, long mask) {
    long large = mask & planes[at + 2];
    long ones = planes[at];
    long twos = planes[at + 1];
    long borrow = mask & (ones | twos);
    if (large != 0) {
      planes[at + 2] ^= large & ~borrow;
      borrow |= large;
    }
    planes[at] = ones ^ borrow;
    planes[at + 1] = twos ^ (borrow & ~ones);
    return mask ^ borrow;
  }

  /** Adds another 64 numbers, and 1 where {@code carry} says, unless a sum would pass 7. */
  static boolean tryAdd(long[] planes, long[] other, int at, long carry) {
    long ones = planes[at] ^ other[at] ^ carry;
    carry = majority(planes[at], other[at], carry);
    long twos = planes[at + 1] ^ other[at + 1] ^ carry;
    carry = majority(planes[at + 1], other[at + 1], carry);
    long fours = planes[at + 2] ^ other[at + 2] ^ carry;
    if (majority(planes[at + 2], other[at + 2], carry) != 0) {
      return false;
    }
    planes[at] = ones;
    planes[at + 1] = twos;
    planes[at + 2] = fours;
    return true;
  }

  private static long majority(long a, long b, long c) {
    return (a & b) | (c & (a ^ b));
  }

  /** Returns the numbers that are 7. */
  static long full(long[] planes, int at) {
    return planes[at] & planes[at + 1] & planes[at + 2];
  }

  /** Returns one number. */
  static int get(long[] planes, int at, int bit) {
    int value = 0;
    for (int plane = 0; plane < COUNT; plane++) {
      value |= (int) (planes[at + plane] >>> bit & 1) << plane;
    }
    return value;
  }
}
