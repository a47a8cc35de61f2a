package java.lang;

public class Object {
  public Object() {}

  public final native Class<?> getClass();
  public int hashCode() { return System.identityHashCode(this); }

  public boolean equals(Object other) { return this == other; }

  public String toString() { return getClass().getName() + "@" + Integer.toHexString(hashCode()); }

  protected Object clone() throws CloneNotSupportedException {
    if (!(this instanceof Cloneable)) {
      throw new CloneNotSupportedException("Class " + getClass().getName() + " doesn't implement Cloneable");
    }
    return shallowCopy();
  }

  private native Object shallowCopy();
  protected void finalize() throws Throwable {}

  public final void notify() { requireLock("notify()"); }

  public final void notifyAll() { requireLock("notifyAll()"); }

  public final void wait() throws InterruptedException { wait(0); }

  public final void wait(long millis, int nanos) throws InterruptedException {
    if (nanos < 0 || nanos > 999_999) {
      throw new IllegalArgumentException("nanosecond timeout value out of range");
    }
    wait(millis == 0 && nanos > 0 ? 1 : millis);
  }

  public final void wait(long millis) throws InterruptedException {
    requireLock("wait()");
    if (millis == 0) {
      System.unsupported("Object.wait() would never return, since there is one thread");
    }
    Thread.sleep(millis);
  }

  private void requireLock(String action) {
    if (!Thread.holdsLock(this)) {
      throw new IllegalMonitorStateException("object not locked by thread before " + action);
    }
  }
}
