package java.lang.ref;

/** The interpreter clears a WeakReference when it measures the heap, and never a SoftReference. */
public abstract class Reference<T> {
  private T referent;
  Reference(T referent) { this.referent = referent; }

  public T get() { return referent; }

  public final boolean refersTo(T value) { return referent == value; }

  public void clear() { referent = null; }

  public static void reachabilityFence(Object value) {}
}
