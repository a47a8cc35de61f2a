package java.util.concurrent.atomic;

import java.io.Serializable;
import java.util.function.UnaryOperator;

public class AtomicReference<V> implements Serializable {
  private V value;
  public AtomicReference() {}

  public AtomicReference(V value) { this.value = value; }

  public final V get() { return value; }

  public final void set(V next) { value = next; }

  public final V getAndSet(V next) {
    V old = value;
    value = next;
    return old;
  }

  public final boolean compareAndSet(V expected, V next) {
    if (value != expected) {
      return false;
    }
    value = next;
    return true;
  }

  public String toString() { return String.valueOf(value); }

  public final V updateAndGet(UnaryOperator<V> update) { return value = update.apply(value); }
}
