package java.util;

import java.io.Serializable;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Passes on to a collection the calls that an Access allows. */
@SuppressWarnings({"serial", "unchecked"})
class CollectionView<E> implements Collection<E>, Serializable {
  final Collection<E> items;
  final Access access;

  CollectionView(Collection<? extends E> items, Access access) {
    this.items = (Collection<E>) Objects.requireNonNull(items);
    this.access = access;
  }

  public int size() { return items.size(); }
  public boolean isEmpty() { return items.isEmpty(); }
  public boolean contains(Object item) { return items.contains(access.toFind(item)); }
  public Object[] toArray() { return items.toArray(); }
  public <T> T[] toArray(T[] into) { return items.toArray(into); }
  public void forEach(Consumer<? super E> action) { items.forEach(action); }
  public String toString() { return items.toString(); }

  public boolean containsAll(Collection<?> others) {
    for (Object other : others) {
      if (!contains(other)) {
        return false;
      }
    }
    return true;
  }

  public boolean add(E item) { return access.toChange(items).add(item); }
  public boolean addAll(Collection<? extends E> others) { return access.toChange(items).addAll(others); }
  public boolean remove(Object item) { return access.toChange(items).remove(item); }
  public boolean removeAll(Collection<?> others) { return access.toChange(items).removeAll(others); }
  public boolean retainAll(Collection<?> others) { return access.toChange(items).retainAll(others); }
  public boolean removeIf(Predicate<? super E> unwanted) { return access.toChange(items).removeIf(unwanted); }
  public void clear() { access.toChange(items).clear(); }

  public Iterator<E> iterator() {
    return access == Access.OPEN ? items.iterator() : new Reader<>(items.iterator());
  }

  static class Reader<E> implements Iterator<E> {
    final Iterator<E> source;

    Reader(Iterator<E> source) { this.source = source; }

    public boolean hasNext() { return source.hasNext(); }
    public E next() { return source.next(); }
  }

  static final class OfSet<E> extends CollectionView<E> implements Set<E> {
    OfSet(Set<? extends E> items, Access access) { super(items, access); }

    public boolean equals(Object other) { return other == this || items.equals(other); }
    public int hashCode() { return items.hashCode(); }
  }
}
