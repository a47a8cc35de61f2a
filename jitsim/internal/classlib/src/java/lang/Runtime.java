package java.lang;

public class Runtime {
  private static final Runtime INSTANCE = new Runtime();
  private Runtime() {}

  public static Runtime getRuntime() { return INSTANCE; }

  public native long maxMemory();
  public native long freeMemory();
  public long totalMemory() { return maxMemory(); }

  public int availableProcessors() { return 1; }

  public void gc() { System.gc(); }

  public void runFinalization() {}

  public void exit(int status) { System.exit(status); }
}
