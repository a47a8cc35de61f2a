package java.util;

import java.io.Serializable;

public abstract class AbstractMap<K, V> implements Map<K, V> {
  protected AbstractMap() {}

  /** Returns the entry of a key, or null. The maps of this package do it faster. */
  Entry<K, V> find(Object key) {
    for (Entry<K, V> entry : entrySet()) {
      if (Objects.equals(key, entry.getKey())) {
        return entry;
      }
    }
    return null;
  }

  public int size() { return entrySet().size(); }

  public boolean isEmpty() { return size() == 0; }

  public boolean containsKey(Object key) { return find(key) != null; }

  public boolean containsValue(Object value) {
    for (Entry<K, V> entry : entrySet()) {
      if (Objects.equals(value, entry.getValue())) {
        return true;
      }
    }
    return false;
  }

  public V get(Object key) {
    Entry<K, V> entry = find(key);
    return entry == null ? null : entry.getValue();
  }

  public V put(K key, V value) { throw new UnsupportedOperationException(); }

  public void putAll(Map<? extends K, ? extends V> other) {
    for (Entry<? extends K, ? extends V> entry : other.entrySet()) {
      put(entry.getKey(), entry.getValue());
    }
  }

  public V remove(Object key) {
    for (Iterator<Entry<K, V>> it = entrySet().iterator(); it.hasNext();) {
      Entry<K, V> entry = it.next();
      if (Objects.equals(key, entry.getKey())) {
        V old = entry.getValue();
        it.remove();
        return old;
      }
    }
    return null;
  }

  public void clear() { entrySet().clear(); }

  /** Walks the keys or the values of some entries. */
  static final class Parts<T> implements Iterator<T> {
    private final Iterator<? extends Entry<?, ?>> entries;
    private final boolean keys;

    Parts(Iterator<? extends Entry<?, ?>> entries, boolean keys) {
      this.entries = entries;
      this.keys = keys;
    }

    public boolean hasNext() { return entries.hasNext(); }
    public T next() { return (T) (keys ? entries.next().getKey() : entries.next().getValue()); }
    public void remove() { entries.remove(); }
  }

  public Set<K> keySet() {
    return new AbstractSet<K>() {
      public int size() { return AbstractMap.this.size(); }
      public Iterator<K> iterator() { return new Parts<>(entrySet().iterator(), true); }
      public boolean contains(Object key) { return containsKey(key); }
      public void clear() { AbstractMap.this.clear(); }
    };
  }

  public Collection<V> values() {
    return new AbstractCollection<V>() {
      public int size() { return AbstractMap.this.size(); }
      public Iterator<V> iterator() { return new Parts<>(entrySet().iterator(), false); }
      public boolean contains(Object value) { return containsValue(value); }
      public void clear() { AbstractMap.this.clear(); }
    };
  }

  public boolean equals(Object other) {
    if (other == this || !(other instanceof Map) || ((Map<?, ?>) other).size() != size()) {
      return other == this;
    }
    Map<?, ?> map = (Map<?, ?>) other;
    try {
      for (Entry<K, V> entry : entrySet()) {
        if (!map.containsKey(entry.getKey()) || !Objects.equals(entry.getValue(), map.get(entry.getKey()))) {
          return false;
        }
      }
    } catch (ClassCastException | NullPointerException cannotBeThere) {
      return false;
    }
    return true;
  }

  public int hashCode() {
    int sum = 0;
    for (Entry<K, V> entry : entrySet()) {
      sum += entry.hashCode();
    }
    return sum;
  }

  public String toString() {
    StringJoiner text = new StringJoiner(", ", "{", "}");
    for (Entry<K, V> entry : entrySet()) {
      text.add(shown(entry.getKey()) + "=" + shown(entry.getValue()));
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

  private Object shown(Object part) { return part == this ? "(this Map)" : part; }

  public static class SimpleEntry<K, V> extends Pair<K, V> implements Serializable {
    public SimpleEntry(K key, V value) { super(key, value); }
  }

  public static class SimpleImmutableEntry<K, V> extends Pair.Fixed<K, V> implements Serializable {
    public SimpleImmutableEntry(K key, V value) { super(key, value); }
  }
}
