package java.util;

import java.util.function.UnaryOperator;

public interface List<E> extends Collection<E> {
  E get(int index);
  E set(int index, E item);
  void add(int index, E item);
  boolean addAll(int index, Collection<? extends E> items);
  E remove(int index);
  int indexOf(Object item);
  int lastIndexOf(Object item);
  ListIterator<E> listIterator();
  ListIterator<E> listIterator(int index);
  List<E> subList(int from, int to);
  default void replaceAll(UnaryOperator<E> change) {
    Objects.requireNonNull(change);
    for (ListIterator<E> it = listIterator(); it.hasNext();) {
      it.set(change.apply(it.next()));
    }
  }

  default void sort(Comparator<? super E> order) {
    E[] items = (E[]) toArray();
    Arrays.sort(items, order);
    for (int i = 0; i < items.length; i++) {
      set(i, items[i]);
    }
  }

  static <E> List<E> copyOf(Collection<? extends E> items) {
    for (E item : items) {
      Objects.requireNonNull(item);
    }
    return ListView.over(new ArrayList<>(items), Access.IMMUTABLE);
  }

  static <E> List<E> of(E... items) { return copyOf(Arrays.asList(items)); }

  static <E> List<E> of() { return copyOf(Collections.emptyList()); }

  static <E> List<E> of(E a) { return copyOf(Collections.singletonList(a)); }

  static <E> List<E> of(E a, E b) { return copyOf(Arrays.asList(a, b)); }

  static <E> List<E> of(E a, E b, E c) { return copyOf(Arrays.asList(a, b, c)); }

  static <E> List<E> of(E a, E b, E c, E d) { return copyOf(Arrays.asList(a, b, c, d)); }

  static <E> List<E> of(E a, E b, E c, E d, E e) { return copyOf(Arrays.asList(a, b, c, d, e)); }

  static <E> List<E> of(E a, E b, E c, E d, E e, E f) { return copyOf(Arrays.asList(a, b, c, d, e, f)); }

  static <E> List<E> of(E a, E b, E c, E d, E e, E f, E g) {
    return copyOf(Arrays.asList(a, b, c, d, e, f, g));
  }

  static <E> List<E> of(E a, E b, E c, E d, E e, E f, E g, E h) {
    return copyOf(Arrays.asList(a, b, c, d, e, f, g, h));
  }

  static <E> List<E> of(E a, E b, E c, E d, E e, E f, E g, E h, E i) {
    return copyOf(Arrays.asList(a, b, c, d, e, f, g, h, i));
  }

  static <E> List<E> of(E a, E b, E c, E d, E e, E f, E g, E h, E i, E j) {
    return copyOf(Arrays.asList(a, b, c, d, e, f, g, h, i, j));
  }
}
