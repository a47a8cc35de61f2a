package java.util;

import java.io.Serializable;
import java.lang.reflect.Array;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;

/** Each overload passes its array to one body that serves all element types. */
public final class Arrays {
  private Arrays() {}

  private static native void fillPrimitives(Object array, int from, int to, long bits);
  private static native void sortPrimitives(Object array, int from, int to);
  /** Compares an element with a key as the boxes do. */
  private static native int comparePrimitive(Object array, int index, long keyBits);
  private static native boolean equalPrimitives(Object a, Object b);
  private static Object element(Object array, int i) {
    if (array instanceof Object[]) {
      return ((Object[]) array)[i];
    }
    if (array instanceof int[]) {
      return ((int[]) array)[i];
    }
    if (array instanceof long[]) {
      return ((long[]) array)[i];
    }
    if (array instanceof double[]) {
      return ((double[]) array)[i];
    }
    if (array instanceof float[]) {
      return ((float[]) array)[i];
    }
    if (array instanceof char[]) {
      return ((char[]) array)[i];
    }
    if (array instanceof byte[]) {
      return ((byte[]) array)[i];
    }
    if (array instanceof short[]) {
      return ((short[]) array)[i];
    }
    return ((boolean[]) array)[i];
  }

  private static boolean isArray(Object value) { return value != null && value.getClass().isArray(); }

  private static void checkRange(int length, int from, int to) {
    if (from > to) {
      throw new IllegalArgumentException("fromIndex(" + from + ") > toIndex(" + to + ")");
    }
    if (from < 0 || to > length) {
      throw new ArrayIndexOutOfBoundsException(from < 0 ? from : to);
    }
  }

  private static Object slice(Object array, int from, int to) {
    if (from > to) {
      throw new IllegalArgumentException(from + " > " + to);
    }
    return copyInto(array, from, array.getClass(), to - from);
  }

  private static Object copyInto(Object array, int from, Class<?> type, int length) {
    Object copy = Array.newInstance(type.getComponentType(), length);
    System.arraycopy(array, from, copy, 0, Math.min(length, Array.getLength(array) - from));
    return copy;
  }

  private static void fillRange(Object array, int from, int to, long bits) {
    checkRange(Array.getLength(array), from, to);
    fillPrimitives(array, from, to, bits);
  }

  private static void sortRange(Object array, int from, int to) {
    checkRange(Array.getLength(array), from, to);
    sortPrimitives(array, from, to);
  }

  private static int search(Object array, int from, int to, long keyBits) {
    checkRange(Array.getLength(array), from, to);
    return bisect(from, to, i -> comparePrimitive(array, i, keyBits));
  }

  static int bisect(int from, int to, IntUnaryOperator orderAt) {
    while (from < to) {
      int middle = from + to - 1 >>> 1;
      int order = orderAt.applyAsInt(middle);
      if (order == 0) {
        return middle;
      }
      if (order < 0) {
        from = middle + 1;
      } else {
        to = middle;
      }
    }
    return -from - 1;
  }

  private static int hash(Object array, boolean deep) {
    if (array == null) {
      return 0;
    }
    int hash = 1;
    for (int i = 0, n = Array.getLength(array); i < n; i++) {
      Object item = element(array, i);
      hash = 31 * hash + (deep && isArray(item) ? hash(item, true) : Objects.hashCode(item));
    }
    return hash;
  }

  /** Goes into nested arrays if there is a list of the enclosing ones. */
  private static String text(Object array, ArrayList<Object> enclosing) {
    if (array == null) {
      return "null";
    }
    if (enclosing != null) {
      if (enclosing.contains(array)) {
        return "[...]";
      }
      enclosing.add(array);
    }
    StringJoiner text = new StringJoiner(", ", "[", "]");
    for (int i = 0, n = Array.getLength(array); i < n; i++) {
      Object item = element(array, i);
      text.add(enclosing != null && isArray(item) ? text(item, enclosing) : String.valueOf(item));
    }
    if (enclosing != null) {
      enclosing.remove(array);
    }
    return text.toString();
  }

  private static boolean equalObjects(Object[] a, Object[] b, boolean deep) {
    if (a == b || a == null || b == null || a.length != b.length) {
      return a == b;
    }
    for (int i = 0; i < a.length; i++) {
      if (!(deep ? deeplyEqual(a[i], b[i]) : Objects.equals(a[i], b[i]))) {
        return false;
      }
    }
    return true;
  }

  static boolean deeplyEqual(Object a, Object b) {
    if (a instanceof Object[] && b instanceof Object[]) {
      return equalObjects((Object[]) a, (Object[]) b, true);
    }
    return isArray(a) ? equalPrimitives(a, b) : Objects.equals(a, b);
  }

  private static <T> void mergeSort(
      T[] items, Object[] spare, int from, int to, Comparator<? super T> order) {
    if (to - from < 2) {
      return;
    }
    int middle = from + to >>> 1;
    mergeSort(items, spare, from, middle, order);
    mergeSort(items, spare, middle, to, order);
    if (order.compare(items[middle], items[middle - 1]) >= 0) {
      return;
    }
    int leftCount = middle - from;
    System.arraycopy(items, from, spare, 0, leftCount);
    for (int left = 0, right = middle, at = from; left < leftCount; at++) {
      boolean takeRight = right < to && order.compare(items[right], (T) spare[left]) < 0;
      items[at] = takeRight ? items[right++] : (T) spare[left++];
    }
  }

  private static final class ArrayView<T> extends AbstractList<T> implements RandomAccess, Serializable {
    private final T[] items;
    ArrayView(T[] items) { this.items = Objects.requireNonNull(items); }
    public int size() { return items.length; }
    public T get(int index) { return items[index]; }
    public Iterator<T> iterator() { return new CollectionView.Reader<>(super.iterator()); }
    public T set(int index, T item) {
      T old = items[index];
      items[index] = item;
      return old;
    }
  }

  public static <T> List<T> asList(T... items) { return new ArrayView<>(items); }

  public static <T> T[] copyOf(T[] a, int length) { return (T[]) copyInto(a, 0, a.getClass(), length); }

  public static <T, U> T[] copyOf(U[] a, int length, Class<? extends T[]> type) {
    return (T[]) copyInto(a, 0, type, length);
  }

  public static <T> T[] copyOfRange(T[] a, int from, int to) { return (T[]) slice(a, from, to); }

  public static void fill(Object[] a, Object value) { fill(a, 0, a.length, value); }

  public static void fill(Object[] a, int from, int to, Object value) {
    checkRange(a.length, from, to);
    for (int i = from; i < to; i++) {
      a[i] = value;
    }
  }

  public static <T> void setAll(T[] a, IntFunction<? extends T> source) {
    Objects.requireNonNull(source);
    for (int i = 0; i < a.length; i++) {
      a[i] = source.apply(i);
    }
  }

  public static void setAll(int[] a, IntUnaryOperator source) {
    Objects.requireNonNull(source);
    for (int i = 0; i < a.length; i++) {
      a[i] = source.applyAsInt(i);
    }
  }

  public static void sort(Object[] a) { sort(a, null); }

  public static void sort(Object[] a, int from, int to) { sort(a, from, to, null); }

  public static <T> void sort(T[] a, Comparator<? super T> order) { sort(a, 0, a.length, order); }

  public static <T> void sort(T[] a, int from, int to, Comparator<? super T> order) {
    checkRange(a.length, from, to);
    mergeSort(a, new Object[(to - from) / 2], from, to, Collections.orNatural(order));
  }

  public static int binarySearch(Object[] a, Object key) { return binarySearch(a, key, null); }

  public static <T> int binarySearch(T[] a, T key, Comparator<? super T> order) {
    return Collections.binarySearch(asList(a), key, order);
  }

  public static boolean equals(Object[] a, Object[] b) { return equalObjects(a, b, false); }

  public static boolean deepEquals(Object[] a, Object[] b) { return equalObjects(a, b, true); }

  public static int hashCode(Object[] a) { return hash(a, false); }

  public static int deepHashCode(Object[] a) { return hash(a, true); }

  public static String toString(Object[] a) { return text(a, null); }

  public static String deepToString(Object[] a) { return text(a, new ArrayList<>()); }

  public static int[] copyOf(int[] a, int length) { return (int[]) copyInto(a, 0, int[].class, length); }

  public static int[] copyOfRange(int[] a, int from, int to) { return (int[]) slice(a, from, to); }

  public static void fill(int[] a, int value) { fill(a, 0, a.length, value); }

  public static void fill(int[] a, int from, int to, int value) { fillRange(a, from, to, value); }

  public static boolean equals(int[] a, int[] b) { return equalPrimitives(a, b); }

  public static int hashCode(int[] a) { return hash(a, false); }

  public static String toString(int[] a) { return text(a, null); }

  public static void sort(int[] a) { sortRange(a, 0, a.length); }

  public static void sort(int[] a, int from, int to) { sortRange(a, from, to); }

  public static int binarySearch(int[] a, int value) { return binarySearch(a, 0, a.length, value); }

  public static int binarySearch(int[] a, int from, int to, int value) { return search(a, from, to, value); }

  public static long[] copyOf(long[] a, int length) { return (long[]) copyInto(a, 0, long[].class, length); }

  public static long[] copyOfRange(long[] a, int from, int to) { return (long[]) slice(a, from, to); }

  public static void fill(long[] a, long value) { fill(a, 0, a.length, value); }

  public static void fill(long[] a, int from, int to, long value) { fillRange(a, from, to, value); }

  public static boolean equals(long[] a, long[] b) { return equalPrimitives(a, b); }

  public static int hashCode(long[] a) { return hash(a, false); }

  public static String toString(long[] a) { return text(a, null); }

  public static void sort(long[] a) { sortRange(a, 0, a.length); }

  public static void sort(long[] a, int from, int to) { sortRange(a, from, to); }

  public static int binarySearch(long[] a, long value) { return binarySearch(a, 0, a.length, value); }

  public static int binarySearch(long[] a, int from, int to, long value) {
    return search(a, from, to, value);
  }

  public static double[] copyOf(double[] a, int length) {
    return (double[]) copyInto(a, 0, double[].class, length);
  }

  public static double[] copyOfRange(double[] a, int from, int to) { return (double[]) slice(a, from, to); }

  public static void fill(double[] a, double value) { fill(a, 0, a.length, value); }

  public static void fill(double[] a, int from, int to, double value) {
    fillRange(a, from, to, Double.doubleToRawLongBits(value));
  }

  public static boolean equals(double[] a, double[] b) { return equalPrimitives(a, b); }

  public static int hashCode(double[] a) { return hash(a, false); }

  public static String toString(double[] a) { return text(a, null); }

  public static void sort(double[] a) { sortRange(a, 0, a.length); }

  public static void sort(double[] a, int from, int to) { sortRange(a, from, to); }

  public static int binarySearch(double[] a, double value) { return binarySearch(a, 0, a.length, value); }

  public static int binarySearch(double[] a, int from, int to, double value) {
    return search(a, from, to, Double.doubleToRawLongBits(value));
  }

  public static float[] copyOf(float[] a, int length) {
    return (float[]) copyInto(a, 0, float[].class, length);
  }

  public static float[] copyOfRange(float[] a, int from, int to) { return (float[]) slice(a, from, to); }

  public static void fill(float[] a, float value) { fill(a, 0, a.length, value); }

  public static void fill(float[] a, int from, int to, float value) {
    fillRange(a, from, to, Float.floatToRawIntBits(value));
  }

  public static boolean equals(float[] a, float[] b) { return equalPrimitives(a, b); }

  public static int hashCode(float[] a) { return hash(a, false); }

  public static String toString(float[] a) { return text(a, null); }

  public static void sort(float[] a) { sortRange(a, 0, a.length); }

  public static void sort(float[] a, int from, int to) { sortRange(a, from, to); }

  public static int binarySearch(float[] a, float value) { return binarySearch(a, 0, a.length, value); }

  public static int binarySearch(float[] a, int from, int to, float value) {
    return search(a, from, to, Float.floatToRawIntBits(value));
  }

  public static char[] copyOf(char[] a, int length) { return (char[]) copyInto(a, 0, char[].class, length); }

  public static char[] copyOfRange(char[] a, int from, int to) { return (char[]) slice(a, from, to); }

  public static void fill(char[] a, char value) { fill(a, 0, a.length, value); }

  public static void fill(char[] a, int from, int to, char value) { fillRange(a, from, to, value); }

  public static boolean equals(char[] a, char[] b) { return equalPrimitives(a, b); }

  public static int hashCode(char[] a) { return hash(a, false); }

  public static String toString(char[] a) { return text(a, null); }

  public static void sort(char[] a) { sortRange(a, 0, a.length); }

  public static void sort(char[] a, int from, int to) { sortRange(a, from, to); }

  public static int binarySearch(char[] a, char value) { return binarySearch(a, 0, a.length, value); }

  public static int binarySearch(char[] a, int from, int to, char value) {
    return search(a, from, to, value);
  }

  public static byte[] copyOf(byte[] a, int length) { return (byte[]) copyInto(a, 0, byte[].class, length); }

  public static byte[] copyOfRange(byte[] a, int from, int to) { return (byte[]) slice(a, from, to); }

  public static void fill(byte[] a, byte value) { fill(a, 0, a.length, value); }

  public static void fill(byte[] a, int from, int to, byte value) { fillRange(a, from, to, value); }

  public static boolean equals(byte[] a, byte[] b) { return equalPrimitives(a, b); }

  public static int hashCode(byte[] a) { return hash(a, false); }

  public static String toString(byte[] a) { return text(a, null); }

  public static void sort(byte[] a) { sortRange(a, 0, a.length); }

  public static void sort(byte[] a, int from, int to) { sortRange(a, from, to); }

  public static int binarySearch(byte[] a, byte value) { return binarySearch(a, 0, a.length, value); }

  public static int binarySearch(byte[] a, int from, int to, byte value) {
    return search(a, from, to, value);
  }

  public static short[] copyOf(short[] a, int length) {
    return (short[]) copyInto(a, 0, short[].class, length);
  }

  public static short[] copyOfRange(short[] a, int from, int to) { return (short[]) slice(a, from, to); }

  public static void fill(short[] a, short value) { fill(a, 0, a.length, value); }

  public static void fill(short[] a, int from, int to, short value) { fillRange(a, from, to, value); }

  public static boolean equals(short[] a, short[] b) { return equalPrimitives(a, b); }

  public static int hashCode(short[] a) { return hash(a, false); }

  public static String toString(short[] a) { return text(a, null); }

  public static void sort(short[] a) { sortRange(a, 0, a.length); }

  public static void sort(short[] a, int from, int to) { sortRange(a, from, to); }

  public static int binarySearch(short[] a, short value) { return binarySearch(a, 0, a.length, value); }

  public static int binarySearch(short[] a, int from, int to, short value) {
    return search(a, from, to, value);
  }

  public static boolean[] copyOf(boolean[] a, int length) {
    return (boolean[]) copyInto(a, 0, boolean[].class, length);
  }

  public static boolean[] copyOfRange(boolean[] a, int from, int to) {
    return (boolean[]) slice(a, from, to);
  }

  public static void fill(boolean[] a, boolean value) { fill(a, 0, a.length, value); }

  public static void fill(boolean[] a, int from, int to, boolean value) {
    fillRange(a, from, to, value ? 1 : 0);
  }

  public static boolean equals(boolean[] a, boolean[] b) { return equalPrimitives(a, b); }

  public static int hashCode(boolean[] a) { return hash(a, false); }

  public static String toString(boolean[] a) { return text(a, null); }

  public static int binarySearch(Object[] a, int from, int to, Object key) {
    return binarySearch(a, from, to, key, null);
  }

  public static <T> int binarySearch(T[] a, int from, int to, T key, Comparator<? super T> order) {
    checkRange(a.length, from, to);
    return bisect(from, to, i -> Collections.orNatural(order).compare(a[i], key));
  }
}
