package java.lang;

public final class Float extends Number implements Comparable<Float> {
  public static final Class<Float> TYPE = Class.primitive('F');
  public static final int SIZE = 32;
  public static final float POSITIVE_INFINITY = 1f / 0;
  public static final float NEGATIVE_INFINITY = -1f / 0;
  public static final float NaN = 0f / 0;
  public static final float MIN_VALUE = 0x1p-149f;
  public static final float MIN_NORMAL = 0x1p-126f;
  public static final float MAX_VALUE = 0x1.fffffep127f;
  private final float value;
  public Float(float value) { this.value = value; }

  public Float(String text) { this(parseFloat(text)); }

  public Float(double value) { this((float) value); }

  public static Float valueOf(float value) { return new Float(value); }

  public static native float parseFloat(String text);
  public static native String toString(float value);
  public static boolean isNaN(float value) { return value != value; }

  public static boolean isInfinite(float value) { return Math.abs(value) == POSITIVE_INFINITY; }

  public static boolean isFinite(float value) { return Math.abs(value) < POSITIVE_INFINITY; }

  public boolean isNaN() { return isNaN(value); }

  public boolean isInfinite() { return isInfinite(value); }

  public boolean equals(Object other) { return other instanceof Float && compareTo((Float) other) == 0; }

  public static Float valueOf(String text) { return parseFloat(text); }

  public static native int floatToRawIntBits(float value);
  public static native float intBitsToFloat(int bits);
  public static int floatToIntBits(float value) {
    return value != value ? 0x7fc00000 : floatToRawIntBits(value);
  }

  public static int hashCode(float value) { return floatToIntBits(value); }

  public static int compare(float a, float b) { return Double.compare(a, b); }

  public static String toHexString(float value) {
    // Scaled to a subnormal double, a subnormal float has the same digits.
    return value != 0 && Math.abs(value) < MIN_NORMAL
        ? Double.toHexString(value * 0x1p-896).replace("p-1022", "p-126")
        : Double.toHexString(value);
  }

  public static float sum(float a, float b) { return a + b; }

  public static float min(float a, float b) { return Math.min(a, b); }

  public static float max(float a, float b) { return Math.max(a, b); }

  public int intValue() { return (int) value; }

  public long longValue() { return (long) value; }

  public float floatValue() { return value; }

  public double doubleValue() { return value; }

  public String toString() { return toString(value); }

  public int hashCode() { return hashCode(value); }

  public int compareTo(Float other) { return compare(value, other.value); }
}
