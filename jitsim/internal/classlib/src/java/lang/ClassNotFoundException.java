package java.lang;

/** Its cause is fixed from the start. */
@SuppressWarnings("serial")
public class ClassNotFoundException extends ReflectiveOperationException {
  public ClassNotFoundException() { super(null, null); }
  public ClassNotFoundException(String message) { super(message, null); }
  public ClassNotFoundException(String message, Throwable cause) { super(message, cause); }
}
