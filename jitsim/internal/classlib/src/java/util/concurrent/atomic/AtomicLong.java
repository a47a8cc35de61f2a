package java.util.concurrent.atomic;

public class AtomicLong extends Number {
  private long value;
  public AtomicLong() {}

  public AtomicLong(long value) { this.value = value; }

  public final long get() { return value; }

  public final void set(long next) { value = next; }

  public final long getAndSet(long next) {
    long old = value;
    value = next;
    return old;
  }

  public final boolean compareAndSet(long expected, long next) {
    if (value != expected) {
      return false;
    }
    value = next;
    return true;
  }

  public String toString() { return String.valueOf(value); }

  public final long addAndGet(long delta) { return value += delta; }

  public final long getAndAdd(long delta) { return getAndSet(value + delta); }

  public final long incrementAndGet() { return ++value; }

  public final long decrementAndGet() { return --value; }

  public final long getAndIncrement() { return value++; }

  public final long getAndDecrement() { return value--; }

  public int intValue() { return (int) value; }

  public long longValue() { return value; }

  public float floatValue() { return value; }

  public double doubleValue() { return value; }
}
