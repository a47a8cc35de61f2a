package java.util;

public abstract class AbstractSet<E> extends AbstractCollection<E> implements Set<E> {
  protected AbstractSet() {}

  public boolean equals(Object other) {
    try {
      return other instanceof Set && ((Set<?>) other).size() == size() && containsAll((Set<?>) other);
    } catch (ClassCastException | NullPointerException cannotBeHere) {
      return false;
    }
  }

  /** Walks the smaller of the two, so the other one's idea of equality counts. */
  public boolean removeAll(Collection<?> items) {
    int before = size();
    if (items.size() >= before) {
      return super.removeAll(items);
    }
    for (Object item : items) {
      remove(item);
    }
    return size() != before;
  }

  public int hashCode() {
    int sum = 0;
    for (E item : this) {
      sum += Objects.hashCode(item);
    }
    return sum;
  }
}
