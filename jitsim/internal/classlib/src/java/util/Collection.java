package java.util;

import java.util.function.IntFunction;
import java.util.function.Predicate;

public interface Collection<E> extends Iterable<E> {
  int size();
  boolean isEmpty();
  boolean contains(Object item);
  boolean containsAll(Collection<?> items);
  boolean add(E item);
  boolean addAll(Collection<? extends E> items);
  boolean remove(Object item);
  boolean removeAll(Collection<?> items);
  boolean retainAll(Collection<?> items);
  void clear();
  Object[] toArray();
  <T> T[] toArray(T[] into);

  default boolean removeIf(Predicate<? super E> unwanted) {
    return Collections.discard(iterator(), Objects.requireNonNull(unwanted));
  }

  default<T> T[] toArray(IntFunction<T[]> create) { return toArray(create.apply(0)); }
}
