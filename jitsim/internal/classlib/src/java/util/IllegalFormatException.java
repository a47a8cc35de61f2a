package java.util;

@SuppressWarnings("serial")
public class IllegalFormatException extends IllegalArgumentException {
  /** Is protected so that the formatter, which is in java.lang, can stand in for the subclasses not here. */
  protected IllegalFormatException(String message) { super(message); }
}
