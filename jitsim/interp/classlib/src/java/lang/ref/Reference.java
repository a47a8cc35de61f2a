package java.lang.ref;

/** A reference that only clear() clears. */
public abstract class Reference<T> {
  private T referent;
  Reference(T referent) { this.referent = referent; }

  public T get() { return referent; }

  public void clear() { referent = null; }

  public static void reachabilityFence(Object value) {}
}
