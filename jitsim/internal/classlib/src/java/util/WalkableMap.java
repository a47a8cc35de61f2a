package java.util;

import java.util.function.BiConsumer;

/** A map whose entries can be walked one after another. */
abstract class WalkableMap<K, V> extends AbstractMap<K, V> {
  int size;
  int changes;
  /** Returns the entry after the given one, or the first for null. */
  abstract Entry<K, V> after(Entry<K, V> entry);

  /** Is remove, where an override in the app cannot see it. */
  abstract V delete(Object key);

  Iterator<Entry<K, V>> walk() { return new Walk(); }

  final void checkUnchanged(int seen) {
    if (seen != changes) {
      throw new ConcurrentModificationException();
    }
  }

  public V remove(Object key) { return delete(key); }
  public Set<K> keySet() { return new KeySet<>(this); }

  public void forEach(BiConsumer<? super K, ? super V> action) {
    int seen = changes;
    super.forEach(action);
    checkUnchanged(seen);
  }

  public int size() { return size; }

  public Set<Entry<K, V>> entrySet() {
    return new AbstractSet<Entry<K, V>>() {
      public int size() { return size; }
      public Iterator<Entry<K, V>> iterator() { return walk(); }
      public void clear() { WalkableMap.this.clear(); }
      public boolean contains(Object entry) {
        return entry instanceof Entry && entry.equals(find(((Entry<?, ?>) entry).getKey()));
      }
      public boolean remove(Object entry) {
        return contains(entry) && keySet().remove(((Entry<?, ?>) entry).getKey());
      }
    };
  }

  final class Walk implements Iterator<Entry<K, V>> {
    private Entry<K, V> upcoming = after(null);
    private Entry<K, V> current;
    private int seen = changes;
    public boolean hasNext() { return upcoming != null; }
    public Entry<K, V> next() {
      if (seen != changes) {
        throw new ConcurrentModificationException();
      }
      if (upcoming == null) {
        throw new NoSuchElementException();
      }
      current = upcoming;
      upcoming = after(current);
      return current;
    }
    public void remove() {
      if (current == null) {
        throw new IllegalStateException();
      }
      checkUnchanged(seen);
      delete(current.getKey());
      current = null;
      seen = changes;
    }
  }
}
