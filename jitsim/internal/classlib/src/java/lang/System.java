package java.lang;

import java.io.OutputStream;
import java.io.PrintStream;
import java.util.HashMap;
import java.util.Objects;

public final class System {
  public static PrintStream out = new PrintStream(new Console(1));
  public static PrintStream err = new PrintStream(new Console(2));
  private System() {}

  private static final class Console extends OutputStream {
    private final int descriptor;
    Console(int descriptor) { this.descriptor = descriptor; }
    public void write(int b) { write(new byte[] {(byte) b}, 0, 1); }
    public void write(byte[] bytes, int offset, int count) { System.write(descriptor, bytes, offset, count); }
  }

  /** Holds what few programs use, so that the others do not build it. */
  private static final class Properties {
    static final HashMap<String, String> VALUES = new HashMap<>();
    static {
      VALUES.put("file.encoding", "UTF-8");
      VALUES.put("file.separator", "/");
      VALUES.put("java.specification.version", "0.9");
      VALUES.put("java.vm.name", "Dalvik");
      VALUES.put("line.separator", "\n");
      VALUES.put("path.separator", ":");
    }
  }

  static native void write(int descriptor, byte[] bytes, int offset, int count);
  /** Ends the run with an error that the program cannot catch. */
  static native void unsupported(String what);
  public static native void arraycopy(Object from, int fromIndex, Object to, int toIndex, int count);
  public static native int identityHashCode(Object value);
  public static native long nanoTime();
  public static native void exit(int status);
  public static long currentTimeMillis() { return 1_700_000_000_000L + nanoTime() / 1_000_000; }

  public static void setOut(PrintStream stream) { out = stream; }

  public static void setErr(PrintStream stream) { err = stream; }

  public static native void gc();

  public static void runFinalization() {}

  public static String lineSeparator() { return "\n"; }

  public static String getenv(String name) {
    Objects.requireNonNull(name);
    return null;
  }

  public static String getProperty(String key) { return Properties.VALUES.get(checked(key)); }

  public static String getProperty(String key, String fallback) {
    return Properties.VALUES.getOrDefault(checked(key), fallback);
  }

  public static String setProperty(String key, String value) {
    return Properties.VALUES.put(checked(key), Objects.requireNonNull(value));
  }

  private static String checked(String key) {
    if (key.isEmpty()) {
      throw new IllegalArgumentException("key can't be empty");
    }
    return key;
  }
}
