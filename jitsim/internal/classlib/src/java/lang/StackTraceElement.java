package java.lang;

import java.io.Serializable;
import java.util.Objects;

public final class StackTraceElement implements Serializable {
  private static final int NATIVE = -2;
  private final String className;
  private final String methodName;
  private final String fileName;
  private final int line;
  public StackTraceElement(String className, String methodName, String fileName, int line) {
    this.className = Objects.requireNonNull(className);
    this.methodName = Objects.requireNonNull(methodName);
    this.fileName = fileName;
    this.line = line;
  }

  public String getClassName() { return className; }

  public String getMethodName() { return methodName; }

  public String getFileName() { return fileName; }

  public int getLineNumber() { return line; }

  public boolean isNativeMethod() { return line == NATIVE; }

  public boolean equals(Object other) {
    return other instanceof StackTraceElement && line == ((StackTraceElement) other).line
        && Objects.equals(fileName, ((StackTraceElement) other).fileName) && toString().equals(other.toString());
  }

  public int hashCode() { return toString().hashCode(); }

  public String toString() {
    String place = isNativeMethod()
        ? "Native Method"
        : (fileName == null ? "Unknown Source" : fileName) + (line >= 0 ? ":" + line : "");
    return className + "." + methodName + "(" + place + ")";
  }
}
