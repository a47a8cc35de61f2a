package java.util;

@SuppressWarnings("serial")
public class MissingFormatArgumentException extends IllegalFormatException {
  public MissingFormatArgumentException(String specifier) {
    super("Format specifier '" + Objects.requireNonNull(specifier) + "'");
  }
}
