package java.util;

import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;

public interface Comparator<T> {
  int compare(T a, T b);
  default Comparator<T> reversed() { return new NaturalOrder.Reversed<>(this); }

  default Comparator<T> thenComparing(Comparator<? super T> next) {
    Objects.requireNonNull(next);
    return (a, b) -> {
      int order = compare(a, b);
      return order != 0 ? order : next.compare(a, b);
    };
  }

  default<U extends Comparable<? super U>> Comparator<T> thenComparing(Function<? super T, ? extends U> key) {
    return thenComparing(comparing(key));
  }

  default<U> Comparator<T> thenComparing(Function<? super T, ? extends U> key, Comparator<? super U> order) {
    return thenComparing(comparing(key, order));
  }

  default Comparator<T> thenComparingInt(ToIntFunction<? super T> key) {
    return thenComparing(comparingInt(key));
  }

  static <T extends Comparable<? super T>> Comparator<T> naturalOrder() { return NaturalOrder.ASCENDING; }

  static <T extends Comparable<? super T>> Comparator<T> reverseOrder() { return NaturalOrder.DESCENDING; }

  static <T, U extends Comparable<? super U>> Comparator<T> comparing(Function<? super T, ? extends U> key) {
    Objects.requireNonNull(key);
    return (a, b) -> key.apply(a).compareTo(key.apply(b));
  }

  static <T, U> Comparator<T> comparing(Function<? super T, ? extends U> key, Comparator<? super U> order) {
    Objects.requireNonNull(key);
    Objects.requireNonNull(order);
    return (a, b) -> order.compare(key.apply(a), key.apply(b));
  }

  static <T> Comparator<T> comparingInt(ToIntFunction<? super T> key) {
    Objects.requireNonNull(key);
    return (a, b) -> Integer.compare(key.applyAsInt(a), key.applyAsInt(b));
  }

  static <T> Comparator<T> comparingLong(ToLongFunction<? super T> key) {
    Objects.requireNonNull(key);
    return (a, b) -> Long.compare(key.applyAsLong(a), key.applyAsLong(b));
  }

  static <T> Comparator<T> comparingDouble(ToDoubleFunction<? super T> key) {
    Objects.requireNonNull(key);
    return (a, b) -> Double.compare(key.applyAsDouble(a), key.applyAsDouble(b));
  }

  default Comparator<T> thenComparingLong(ToLongFunction<? super T> key) {
    return thenComparing(comparingLong(key));
  }

  default Comparator<T> thenComparingDouble(ToDoubleFunction<? super T> key) {
    return thenComparing(comparingDouble(key));
  }

  /** With no order, all that is not null is equal. */
  static <T> Comparator<T> nullsFirst(Comparator<? super T> order) {
    return (a, b) -> a == null || b == null || order == null ? Boolean.compare(a != null, b != null)
                                                             : order.compare(a, b);
  }

  static <T> Comparator<T> nullsLast(Comparator<? super T> order) {
    return (a, b) -> a == null || b == null || order == null ? Boolean.compare(a == null, b == null)
                                                             : order.compare(a, b);
  }
}
