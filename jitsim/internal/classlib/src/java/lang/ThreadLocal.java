package java.lang;

import java.util.Objects;
import java.util.function.Supplier;

public class ThreadLocal<T> {
  private T value;
  private boolean present;
  protected T initialValue() { return null; }

  public static <S> ThreadLocal<S> withInitial(Supplier<? extends S> supplier) {
    Objects.requireNonNull(supplier);
    return new ThreadLocal<S>() {
      protected S initialValue() { return supplier.get(); }
    };
  }

  public T get() {
    if (!present) {
      set(initialValue());
    }
    return value;
  }

  public void set(T value) {
    this.value = value;
    present = true;
  }

  public void remove() {
    value = null;
    present = false;
  }
}
