package java.lang;

public final class Double extends Number implements Comparable<Double> {
  public static final Class<Double> TYPE = Class.primitive('D');
  public static final int SIZE = 64;
  public static final double POSITIVE_INFINITY = 1d / 0;
  public static final double NEGATIVE_INFINITY = -1d / 0;
  public static final double NaN = 0d / 0;
  public static final double MIN_VALUE = 0x1p-1074;
  public static final double MIN_NORMAL = 0x1p-1022;
  public static final double MAX_VALUE = 0x1.fffffffffffffp1023;
  private final double value;
  public Double(double value) { this.value = value; }

  public Double(String text) { this(parseDouble(text)); }

  public static Double valueOf(double value) { return new Double(value); }

  public static native double parseDouble(String text);
  public static native String toString(double value);
  public static boolean isNaN(double value) { return value != value; }

  public static boolean isInfinite(double value) { return Math.abs(value) == POSITIVE_INFINITY; }

  public static boolean isFinite(double value) { return Math.abs(value) < POSITIVE_INFINITY; }

  public boolean isNaN() { return isNaN(value); }

  public boolean isInfinite() { return isInfinite(value); }

  public boolean equals(Object other) { return other instanceof Double && compareTo((Double) other) == 0; }

  public static Double valueOf(String text) { return parseDouble(text); }

  public static native long doubleToRawLongBits(double value);
  public static native double longBitsToDouble(long bits);
  public static long doubleToLongBits(double value) {
    return value != value ? 0x7ff8L << 48 : doubleToRawLongBits(value);
  }

  public static int hashCode(double value) { return Long.hashCode(doubleToLongBits(value)); }

  public static int compare(double a, double b) {
    return a < b ? -1 : a > b ? 1 : Long.compare(doubleToLongBits(a), doubleToLongBits(b));
  }

  public static String toHexString(double value) {
    if (!isFinite(value)) {
      return toString(value);
    }
    long bits = doubleToRawLongBits(value);
    String fraction =
        Long.toHexString(bits & (1L << 52) - 1 | 1L << 52).substring(1).replaceFirst("(.)0*$", "$1");
    int exponent = value == 0 ? 0 : Math.max(Math.getExponent(value), -1022);
    return (bits < 0 ? "-0x" : "0x") + (Math.abs(value) < MIN_NORMAL ? "0." : "1.") + fraction + "p"
        + exponent;
  }

  public static double sum(double a, double b) { return a + b; }

  public static double min(double a, double b) { return Math.min(a, b); }

  public static double max(double a, double b) { return Math.max(a, b); }

  public int intValue() { return (int) value; }

  public long longValue() { return (long) value; }

  public float floatValue() { return (float) value; }

  public double doubleValue() { return value; }

  public String toString() { return toString(value); }

  public int hashCode() { return hashCode(value); }

  public int compareTo(Double other) { return compare(value, other.value); }
}
