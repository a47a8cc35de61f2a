package java.util;

import java.io.Serializable;

/** The generator that Java's specification fixes, so a seed gives the same numbers everywhere. */
public class Random implements Serializable {
  private static final long MULTIPLIER = 0x5deece66dL;
  private static long unseeded;
  private long state;
  private double spareGaussian = Double.NaN;
  /** Takes the next of a fixed series of seeds, which keeps runs repeatable. */
  public Random() { this(unseeded += 0x9e3779b97f4a7c15L); }

  public Random(long seed) { setSeed(seed); }

  public void setSeed(long seed) {
    state = seed ^ MULTIPLIER;
    spareGaussian = Double.NaN;
  }

  protected int next(int bits) {
    state = state * MULTIPLIER + 11;
    return (int) (state << 16 >>> 64 - bits);
  }

  public int nextInt() { return next(32); }

  public int nextInt(int bound) {
    if (bound <= 0) {
      throw new IllegalArgumentException("bound must be positive");
    }
    if (Integer.bitCount(bound) == 1) {
      return (int) ((long) bound * next(31) >> 31);
    }
    while (true) {
      int drawn = next(31);
      // The last, partial run of remainders would favour the small ones.
      if (drawn - drawn % bound <= Integer.MAX_VALUE - (bound - 1)) {
        return drawn % bound;
      }
    }
  }

  public long nextLong() { return ((long) next(32) << 32) + next(32); }

  public boolean nextBoolean() { return next(1) == 1; }

  public float nextFloat() { return next(24) * 0x1p-24f; }

  public double nextDouble() { return (((long) next(26) << 27) + next(27)) * 0x1p-53; }

  public void nextBytes(byte[] bytes) {
    for (int i = 0, word = 0; i < bytes.length; i++) {
      word = i % 4 == 0 ? nextInt() : word >> 8;
      bytes[i] = (byte) word;
    }
  }

  public double nextGaussian() {
    double result = spareGaussian;
    spareGaussian = Double.NaN;
    while (result != result) {
      double x = 2 * nextDouble() - 1;
      double y = 2 * nextDouble() - 1;
      double square = x * x + y * y;
      if (square > 0 && square < 1) {
        double scale = Math.sqrt(-2 * Math.log(square) / square);
        result = x * scale;
        spareGaussian = y * scale;
      }
    }
    return result;
  }
}
