import java.util.Arrays;

/** Exceptions, monitors, switches and arrays. */
public class Control {
  static class Box {
    int value;
  }

  static class Resource implements AutoCloseable {
    public void close() { throw new IllegalStateException("in close"); }
  }

  static void attempt(Runnable action) {
    try {
      action.run();
      System.out.println("nothing thrown");
    } catch (RuntimeException | Error e) {
      System.out.println(e.getClass().getName());
    }
  }

  static int forever(int depth) { return forever(depth + 1) + 1; }

  static int depth(int left) { return left == 0 ? 0 : depth(left - 1) + 1; }

  @SuppressWarnings("finally")
  static int overruled() {
    try {
      throw new Error();
    } finally {
      return 2;
    }
  }

  static long keepsOldValue(long[] array) {
    long value = 5;
    try {
      value = array[1];
    } catch (IndexOutOfBoundsException e) {
      value++;
    }
    return value;
  }

  static String choose(int key) {
    switch (key) {
      case -1: case 0: return "low";
      case 1: key += 1000; // falls through
      case 2: break;
    }
    switch (key) {
      case Integer.MIN_VALUE: return "min";
      case 1001: return "fell";
      case Integer.MAX_VALUE: return "max";
      default: return "other";
    }
  }

  static void implicitExceptions() {
    Box none = null;
    int[] two = new int[2];
    Object[] strings = new String[1];
    attempt(() -> none.value++);
    attempt(() -> none.hashCode());
    attempt(() -> two[2]++);
    attempt(() -> two[-1] = 0);
    attempt(() -> two[0] = 1 / two[1]);
    attempt(() -> two[0] = (int) (1L % two[1]));
    attempt(() -> strings[0] = 1);
    attempt(() -> System.out.println((Integer[]) strings));
    attempt(() -> System.out.println(new long[1][-1]));
    attempt(() -> System.out.println(new long[Integer.MAX_VALUE]));
    attempt(() -> "abc".charAt(3));
    attempt(() -> "abc".concat(null));
    attempt(() -> System.arraycopy(two, 1, two, 0, 2));
    attempt(() -> System.arraycopy(two, 0, new float[2], 0, 2));
    attempt(() -> System.arraycopy(new Object[] {1}, 0, strings, 0, 1));
    attempt(() -> { throw null; });
    attempt(() -> { synchronized (none) {} });
    attempt(() -> two.notify());
    attempt(() -> forever(0));
  }

  static void arrays() {
    Object[] all = {new boolean[] {true, false}, new byte[] {-1, 127, 3}, new char[] {'a', '\u00e9'}, new short[] {-300, 300},
        new int[] {1, -2, 3}, new long[] {1L << 50, -1}, new float[] {0.5f, -0f}, new double[] {1e100, Double.NaN}, new int[2][1][2], new String[2][]};
    ((boolean[]) all[0])[1] = ((boolean[]) all[0])[0];
    ((byte[]) all[1])[1]++;
    ((char[]) all[2])[0]++;
    ((short[]) all[3])[0] *= 200;
    ((long[]) all[5])[1] >>>= 1;
    int[] shifted = ((int[]) all[4]).clone();
    System.arraycopy(shifted, 0, shifted, 1, 2);
    System.out.println(Arrays.deepToString(all) + Arrays.toString(shifted));
  }

  public static void main(String[] args) {
    implicitExceptions();
    arrays();
    System.out.println(overruled() + " " + keepsOldValue(new long[1]) + " " + depth(5000));
    for (int key : new int[] {-2, -1, 1, 2, 3, Integer.MIN_VALUE, Integer.MAX_VALUE}) System.out.print(choose(key) + ";");
    Object lock = new Object();
    attempt(() -> {
      synchronized (lock) {
        synchronized (lock) { throw new UnsupportedOperationException("held: " + Thread.holdsLock(lock)); }
      }
    });
    System.out.println(Thread.holdsLock(lock));
    try (Resource resource = new Resource()) {
      throw new Exception("outer", new Error("inner"));
    } catch (Exception e) {
      e.printStackTrace(System.out);
    }
  }
}
