package java.util;

public interface Set<E> extends Collection<E> {
  static <E> Set<E> copyOf(Collection<? extends E> items) {
    return new CollectionView.OfSet<>(new LinkedHashSet<>(List.copyOf(items)), Access.IMMUTABLE);
  }

  static <E> Set<E> of(E... items) {
    Set<E> set = copyOf(Arrays.asList(items));
    if (set.size() < items.length) {
      throw new IllegalArgumentException("duplicate element");
    }
    return set;
  }

  static <E> Set<E> of() { return copyOf(Collections.emptySet()); }

  static <E> Set<E> of(E a) { return of((E[]) new Object[] {a}); }

  static <E> Set<E> of(E a, E b) { return of((E[]) new Object[] {a, b}); }

  static <E> Set<E> of(E a, E b, E c) { return of((E[]) new Object[] {a, b, c}); }

  static <E> Set<E> of(E a, E b, E c, E d) { return of((E[]) new Object[] {a, b, c, d}); }

  static <E> Set<E> of(E a, E b, E c, E d, E e) { return of((E[]) new Object[] {a, b, c, d, e}); }
}
