package java.util;

import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

public final class Optional<T> {
  private static final Optional<?> EMPTY = new Optional<>(null);
  private final T value;
  private Optional(T value) { this.value = value; }

  public static <T> Optional<T> empty() { return (Optional<T>) EMPTY; }

  public static <T> Optional<T> of(T value) { return new Optional<>(Objects.requireNonNull(value)); }

  public static <T> Optional<T> ofNullable(T value) { return value == null ? empty() : of(value); }

  public boolean isPresent() { return value != null; }

  public boolean isEmpty() { return value == null; }

  public T get() { return orElseThrow(); }

  public T orElse(T fallback) { return value != null ? value : fallback; }

  public T orElseGet(Supplier<? extends T> fallback) { return value != null ? value : fallback.get(); }

  public T orElseThrow() { return orElseThrow(() -> new NoSuchElementException("No value present")); }

  public <X extends Throwable> T orElseThrow(Supplier<? extends X> error) throws X {
    if (value == null) {
      throw error.get();
    }
    return value;
  }

  public void ifPresent(Consumer<? super T> action) {
    if (value != null) {
      action.accept(value);
    }
  }

  public Optional<T> filter(Predicate<? super T> wanted) {
    Objects.requireNonNull(wanted);
    return value == null || wanted.test(value) ? this : empty();
  }

  public <U> Optional<U> map(Function<? super T, ? extends U> change) {
    Objects.requireNonNull(change);
    return value == null ? empty() : ofNullable(change.apply(value));
  }

  public <U> Optional<U> flatMap(Function<? super T, Optional<U>> change) {
    Objects.requireNonNull(change);
    return value == null ? empty() : Objects.requireNonNull(change.apply(value));
  }

  public boolean equals(Object other) {
    return other instanceof Optional && Objects.equals(value, ((Optional<?>) other).value);
  }

  public int hashCode() { return Objects.hashCode(value); }

  public String toString() { return value == null ? "Optional.empty" : "Optional[" + value + "]"; }
}
