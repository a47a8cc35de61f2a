package java.util;

import java.util.function.Predicate;

public abstract class AbstractCollection<E> implements Collection<E> {
  protected AbstractCollection() {}

  public boolean isEmpty() { return size() == 0; }

  public boolean contains(Object wanted) {
    for (E item : this) {
      if (Objects.equals(wanted, item)) {
        return true;
      }
    }
    return false;
  }

  public boolean containsAll(Collection<?> items) {
    for (Object item : items) {
      if (!contains(item)) {
        return false;
      }
    }
    return true;
  }

  public boolean add(E item) { throw new UnsupportedOperationException(); }

  public boolean addAll(Collection<? extends E> items) {
    boolean changed = false;
    for (E item : items) {
      changed |= add(item);
    }
    return changed;
  }

  public boolean remove(Object unwanted) {
    for (Iterator<E> it = iterator(); it.hasNext();) {
      if (Objects.equals(unwanted, it.next())) {
        it.remove();
        return true;
      }
    }
    return false;
  }

  public boolean removeAll(Collection<?> items) {
    Objects.requireNonNull(items);
    return discard(item -> items.contains(item));
  }

  public boolean retainAll(Collection<?> items) {
    Objects.requireNonNull(items);
    return discard(item -> !items.contains(item));
  }

  public void clear() { discard(item -> true); }

  /** Is removeIf, where an override in the app cannot see it. */
  boolean discard(Predicate<? super E> unwanted) { return Collections.discard(iterator(), unwanted); }

  public Object[] toArray() { return copyTo(new Object[size()]); }

  public <T> T[] toArray(T[] into) {
    if (into.length > size()) {
      into[size()] = null;
    }
    return copyTo(into.length < size() ? Arrays.copyOf(into, size()) : into);
  }

  private <T> T[] copyTo(T[] array) {
    int i = 0;
    for (E item : this) {
      array[i++] = (T) item;
    }
    return array;
  }

  public String toString() {
    StringJoiner text = new StringJoiner(", ", "[", "]");
    for (E item : this) {
      text.add(item == this ? "(this Collection)" : String.valueOf(item));
    }
    return text.toString();
  }

  /** Copies the fields into a new object of the same class, which may be one of the app's. */
  final Object twin() {
    try {
      return super.clone();
    } catch (CloneNotSupportedException e) {
      throw new InternalError(e);
    }
  }
}
