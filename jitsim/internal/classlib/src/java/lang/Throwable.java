package java.lang;

import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Objects;

/** The interpreter throws its own exceptions by setting message and backtrace, with no constructor. */
public class Throwable implements Serializable {
  private String message;
  private Throwable cause;
  private long[] backtrace;
  private StackTraceElement[] elements;
  private ArrayList<Throwable> suppressed;
  private boolean causeFixed;
  private boolean ignoresSuppressed;
  private boolean ignoresStack;
  public Throwable() { fillInStackTrace(); }

  public Throwable(String message) {
    this.message = message;
    fillInStackTrace();
  }

  public Throwable(Throwable cause) { this(cause == null ? null : cause.toString(), cause); }

  public Throwable(String message, Throwable cause) { this(message, cause, true, true); }

  protected Throwable(String message, Throwable cause, boolean keepSuppressed, boolean keepStack) {
    this.message = message;
    this.cause = cause;
    causeFixed = true;
    ignoresSuppressed = !keepSuppressed;
    ignoresStack = !keepStack;
    if (keepStack) {
      fillInStackTrace();
    }
  }

  private native long[] captureStack();
  private static native StackTraceElement describeFrame(long frame);
  public String getMessage() { return message; }

  public String getLocalizedMessage() { return getMessage(); }

  public Throwable getCause() { return cause; }

  public Throwable initCause(Throwable cause) {
    if (causeFixed) {
      throw new IllegalStateException(
          "Can't overwrite cause with " + Objects.toString(cause, "a null"), this);
    }
    if (cause == this) {
      throw new IllegalArgumentException("Self-causation not permitted", this);
    }
    this.cause = cause;
    causeFixed = true;
    return this;
  }

  public Throwable fillInStackTrace() {
    if (ignoresStack) {
      return this;
    }
    backtrace = captureStack();
    elements = null;
    return this;
  }

  public StackTraceElement[] getStackTrace() {
    if (elements == null) {
      StackTraceElement[] described = new StackTraceElement[backtrace == null ? 0 : backtrace.length];
      for (int i = 0; i < described.length; i++) {
        described[i] = describeFrame(backtrace[i]);
      }
      elements = described;
    }
    return elements.clone();
  }

  public void setStackTrace(StackTraceElement[] trace) {
    for (StackTraceElement element : trace) {
      Objects.requireNonNull(element);
    }
    if (!ignoresStack) {
      elements = trace.clone();
    }
  }

  public final void addSuppressed(Throwable other) {
    if (other == this) {
      throw new IllegalArgumentException("Self-suppression not permitted", other);
    }
    Objects.requireNonNull(other, "Cannot suppress a null exception.");
    if (ignoresSuppressed) {
      return;
    }
    if (suppressed == null) {
      suppressed = new ArrayList<>();
    }
    suppressed.add(other);
  }

  public final Throwable[] getSuppressed() {
    return suppressed == null ? new Throwable[0] : suppressed.toArray(new Throwable[0]);
  }

  public String toString() {
    String text = getLocalizedMessage();
    return text == null ? getClass().getName() : getClass().getName() + ": " + text;
  }

  public void printStackTrace() { printStackTrace(System.err); }

  public void printStackTrace(PrintStream out) { out.print(report()); }

  public void printStackTrace(PrintWriter out) { out.print(report()); }

  private String report() {
    StringBuilder out = new StringBuilder();
    report(out, "", "", new StackTraceElement[0], new ArrayList<>());
    return out.toString();
  }

  private void report(
      StringBuilder out, String indent, String role, StackTraceElement[] outer, ArrayList<Throwable> seen) {
    out.append(indent).append(role);
    for (Throwable earlier : seen) {
      if (earlier == this) {
        out.append("[CIRCULAR REFERENCE: ").append(this).append("]\n");
        return;
      }
    }
    seen.add(this);
    out.append(this).append('\n');
    StackTraceElement[] trace = getStackTrace();
    int shared = 0;
    while (shared < trace.length && shared < outer.length
        && trace[trace.length - 1 - shared].equals(outer[outer.length - 1 - shared])) {
      shared++;
    }
    for (int i = 0; i < trace.length - shared; i++) {
      out.append(indent).append("\tat ").append(trace[i]).append('\n');
    }
    if (shared > 0) {
      out.append(indent).append("\t... ").append(shared).append(" more\n");
    }
    for (Throwable other : getSuppressed()) {
      other.report(out, indent + "\t", "Suppressed: ", trace, seen);
    }
    if (getCause() != null) {
      getCause().report(out, indent, "Caused by: ", trace, seen);
    }
  }
}
