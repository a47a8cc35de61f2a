package java.lang.invoke;

/** The result of const-method-handle, which invoke-polymorphic calls. */
public final class MethodHandle {
  /** The interpreter's number for the handle. */
  private int id;
  private MethodHandle() {}

  public native MethodType type();
  public String toString() { return "MethodHandle" + type(); }
}
