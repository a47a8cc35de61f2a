package java.util;

import java.io.Serializable;

/** There is one for each direction, since programs compare comparators. */
@SuppressWarnings({"rawtypes", "serial", "unchecked"})
final class NaturalOrder implements Comparator<Object>, Serializable {
  static final Comparator ASCENDING = new NaturalOrder();
  static final Comparator DESCENDING = new NaturalOrder();

  public int compare(Object a, Object b) {
    return this == ASCENDING ? ((Comparable) a).compareTo(b) : ((Comparable) b).compareTo(a);
  }

  public Comparator<Object> reversed() { return this == ASCENDING ? DESCENDING : ASCENDING; }

  /** Any other order, backwards. */
  static final class Reversed<T> implements Comparator<T>, Serializable {
    private final Comparator<T> forward;

    Reversed(Comparator<T> forward) { this.forward = forward; }

    public int compare(T a, T b) { return forward.compare(b, a); }
    public Comparator<T> reversed() { return forward; }
    public int hashCode() { return ~forward.hashCode(); }

    public boolean equals(Object other) {
      return other instanceof Reversed && forward.equals(((Reversed<?>) other).forward);
    }
  }
}
