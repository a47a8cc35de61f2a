/** Every arithmetic instruction, over the values where implementations go wrong. */
public class Arithmetic {
  static final int[] INTS = {0, 1, -1, 7, -7, 31, 32, 33, 255, 65535, 1 << 24 | 1, Integer.MAX_VALUE, Integer.MIN_VALUE};
  static final long[] LONGS = {0, 1, -1, 63, 64, -7, 1L << 32, (1L << 53) + 1, 0x7fffffbfffffffffL, Long.MAX_VALUE, Long.MIN_VALUE};
  static final double[] DOUBLES = {0.0, -0.0, 1, -1.5, 2.5, 0.1, 1e10, -1e19, 2147483647.5, -2147483648.9, 0.49999999999999994,
      Double.MIN_VALUE, Double.MAX_VALUE, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY};

  static long digest;

  static void mix(long... values) {
    for (long value : values) digest = (digest ^ value) * 0x100000001b3L + (digest >>> 29);
  }

  static void mix(boolean... values) {
    for (boolean value : values) mix(value ? 1L : 0L);
  }

  static void mixReals(double... values) {
    for (double value : values) mix(Double.doubleToLongBits(value));
  }

  static void show(Object label) {
    System.out.println(label + " " + Long.toHexString(digest));
    digest = 0;
  }

  static void ints(int a) {
    mix(-a, ~a, (byte) a, (short) a, (char) a, a + 100, 100 - a, a * 100, a / 100, a % 100, a & 100, a | 100, a ^ 100);
    mix(a + 1000, 1000 - a, a * -1000, a / -1000, a % 1000, a & -1000, a | 1000, a ^ 1000, a << 3, a >> 3, a >>> 3, a / -1, a % -1);
    mix(Integer.bitCount(a), Integer.reverse(a), Integer.reverseBytes(a), Integer.highestOneBit(a), Integer.signum(a),
        Integer.numberOfLeadingZeros(a), Integer.numberOfTrailingZeros(a), Math.abs(a));
    mix(a == 0, a != 0, a < 0, a <= 0, a > 0, a >= 0);
    mixReals((float) a, a);
    for (int b : INTS) {
      mix(a + b, a - b, a * b, a & b, a | b, a ^ b, a << b, a >> b, a >>> b, Integer.rotateLeft(a, b), Integer.compareUnsigned(a, b));
      mix(a == b, a != b, a < b, a <= b, a > b, a >= b, a + b < 0, (a << b) == 0);
      try {
        mix(a / b, a % b, Math.floorDiv(a, b), Math.floorMod(a, b), Integer.divideUnsigned(a, b), Math.multiplyExact(a, b));
      } catch (ArithmeticException e) {
        mix(42L);
      }
    }
    show(a);
  }

  static void longs(long a) {
    mix(-a, ~a, (int) a, Long.bitCount(a), Long.reverse(a), Long.highestOneBit(a), Long.hashCode(a));
    mixReals((float) a, (double) a);
    for (long b : LONGS) {
      mix(a + b, a - b, a * b, a & b, a | b, a ^ b, a << b, a >> b, a >>> b, Long.compare(a, b), Long.rotateRight(a, (int) b));
      try {
        mix(Math.addExact(a, b));
        mix(Math.subtractExact(a, b));
        mix(a / b, a % b, Math.floorMod(a, b), Long.divideUnsigned(a, b), Long.remainderUnsigned(a, b));
        mix(Math.multiplyExact(a, b));
      } catch (ArithmeticException e) {
        mix(42L);
      }
    }
    show(a);
  }

  static void reals(double a) {
    float x = (float) a;
    mix((int) a, (long) a, (int) x, (long) x, (char) a, Math.round(a), Math.round(x), Math.getExponent(a), Double.hashCode(a));
    mixReals(-a, -x, x, Math.abs(a), Math.abs(x), Math.floor(a), Math.ceil(a), Math.rint(a), Math.sqrt(a), Math.signum(a),
        Math.ulp(a), Math.ulp(x), Math.nextUp(a), Math.nextDown(x), Math.scalb(a, -3));
    for (double b : DOUBLES) {
      float y = (float) b;
      mixReals(a + b, a - b, a * b, a / b, a % b, x + y, x - y, x * y, x / y, x % y, Math.min(a, b), Math.max(x, y),
          Math.IEEEremainder(a, b), Math.nextAfter(x, b));
      mix(a == b, a != b, a < b, a <= b, a > b, a >= b, x == y, x < y, x >= y, Double.valueOf(a).equals(b));
      mix(Double.compare(a, b), Float.compare(x, y));
    }
    show(a + " " + x);
  }

  public static void main(String[] args) {
    for (int a : INTS) ints(a);
    for (long a : LONGS) longs(a);
    for (double a : DOUBLES) reals(a);
    System.out.println(Math.pow(10, 15) + " " + Math.pow(2, 0.5) + " " + Math.pow(-2, 63) + " " + Math.pow(1, Double.NaN) + " " + Math.pow(10, -5));
    System.out.println(Math.log10(1000) + " " + Math.log(Math.E) + " " + Math.cbrt(-27) + " " + Math.hypot(3, 4) + " " + Math.exp(1));
    System.out.println(Math.sin(Math.PI) + " " + Math.cos(1e22) + " " + Math.tan(Math.PI / 4) + " " + Math.atan2(-0.0, -1) + " " + Math.asin(2));
  }
}
