package java.lang;

import java.util.Objects;

/** The one thread that there is. */
public class Thread implements Runnable {
  private static final Thread MAIN = new Thread("main");
  private static int unnamed;
  private static long created;
  private final long id = ++created;
  private final String name;
  private final Runnable task;
  private boolean interrupted;
  private UncaughtExceptionHandler handler;
  private static UncaughtExceptionHandler defaultHandler;
  public interface UncaughtExceptionHandler {
    void uncaughtException(Thread thread, Throwable error);
  }

  public Thread() { this((Runnable) null); }

  public Thread(Runnable task) { this(task, "Thread-" + unnamed++); }

  public Thread(String name) { this(null, name); }

  public Thread(Runnable task, String name) {
    this.task = task;
    this.name = Objects.requireNonNull(name);
  }

  public static Thread currentThread() { return MAIN; }

  public static native boolean holdsLock(Object value);
  private static native void pass(long millis);
  public static void yield() {}

  public static void sleep(long millis) throws InterruptedException {
    if (millis < 0) {
      throw new IllegalArgumentException("millis < 0: " + millis);
    }
    if (interrupted()) {
      throw new InterruptedException();
    }
    pass(millis);
  }

  public static boolean interrupted() {
    boolean was = MAIN.interrupted;
    MAIN.interrupted = false;
    return was;
  }

  public void interrupt() { interrupted = true; }

  public boolean isInterrupted() { return interrupted; }

  public void run() {
    if (task != null) {
      task.run();
    }
  }

  public void start() { System.unsupported("java.lang.Thread.start(): programs have one thread"); }

  public final String getName() { return name; }

  public String toString() { return "Thread[" + name + ",5,main]"; }
  public long getId() { return id; }

  public StackTraceElement[] getStackTrace() {
    if (this != MAIN) {
      return new StackTraceElement[0];
    }
    // Callers count on ART's two frames above their own.
    StackTraceElement[] below = new Throwable().getStackTrace();
    StackTraceElement[] all = new StackTraceElement[below.length + 1];
    all[0] = new StackTraceElement("dalvik.system.VMStack", "getThreadStackTrace", null, -2);
    System.arraycopy(below, 0, all, 1, below.length);
    return all;
  }

  public void setUncaughtExceptionHandler(UncaughtExceptionHandler handler) { this.handler = handler; }

  public static void setDefaultUncaughtExceptionHandler(UncaughtExceptionHandler handler) {
    defaultHandler = handler;
  }

  /** The interpreter calls this with what main throws. */
  static void reportUncaught(Throwable error) {
    UncaughtExceptionHandler chosen = MAIN.handler != null ? MAIN.handler : defaultHandler;
    if (chosen != null) {
      chosen.uncaughtException(MAIN, error);
      return;
    }
    System.err.print("Exception in thread \"main\" ");
    error.printStackTrace();
  }
}
