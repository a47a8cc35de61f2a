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

  public boolean containsValue(Object value) { return values().contains(value); }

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
    V old = get(key);
    entrySet().removeIf(entry -> Objects.equals(key, entry.getKey()));
    return old;
  }

  public void clear() { entrySet().clear(); }

  private final class Parts<T> implements Iterator<T> {
    private final Iterator<Entry<K, V>> entries = entrySet().iterator();
    private final boolean keys;
    Parts(boolean keys) { this.keys = keys; }
    public boolean hasNext() { return entries.hasNext(); }
    public T next() { return (T) (keys ? entries.next().getKey() : entries.next().getValue()); }
    public void remove() { entries.remove(); }
  }

  public Set<K> keySet() {
    return new AbstractSet<K>() {
      public int size() { return AbstractMap.this.size(); }
      public Iterator<K> iterator() { return new Parts<>(true); }
      public boolean contains(Object key) { return containsKey(key); }
      public boolean remove(Object key) {
        int before = size();
        AbstractMap.this.remove(key);
        return size() != before;
      }
    };
  }

  public Collection<V> values() {
    return new AbstractCollection<V>() {
      public int size() { return AbstractMap.this.size(); }
      public Iterator<V> iterator() { return new Parts<>(false); }
    };
  }

  public boolean equals(Object other) {
    if (!(other instanceof Map) || ((Map<?, ?>) other).size() != size()) {
      return false;
    }
    Map<?, ?> map = (Map<?, ?>) other;
    for (Entry<K, V> entry : entrySet()) {
      if (!map.containsKey(entry.getKey()) || !Objects.equals(entry.getValue(), map.get(entry.getKey()))) {
        return false;
      }
    }
    return true;
  }

  public int hashCode() { return entrySet().hashCode(); }

  public String toString() {
    StringJoiner text = new StringJoiner(", ", "{", "}");
    for (Entry<K, V> entry : entrySet()) {
      text.add(shown(entry.getKey()) + "=" + shown(entry.getValue()));
    }
    return text.toString();
  }

  private Object shown(Object part) { return part == this ? "(this Map)" : part; }

  public static class SimpleEntry<K, V> implements Entry<K, V>, Serializable {
    final K key;
    V value;
    public SimpleEntry(K key, V value) {
      this.key = key;
      this.value = value;
    }
    public K getKey() { return key; }
    public V getValue() { return value; }
    public V setValue(V next) {
      V old = value;
      value = next;
      return old;
    }
    public boolean equals(Object other) {
      return other instanceof Entry && Objects.equals(key, ((Entry<?, ?>) other).getKey())
          && Objects.equals(value, ((Entry<?, ?>) other).getValue());
    }
    public int hashCode() { return Objects.hashCode(key) ^ Objects.hashCode(value); }
    public String toString() { return key + "=" + value; }
  }

  public static class SimpleImmutableEntry<K, V> extends SimpleEntry<K, V> {
    public SimpleImmutableEntry(K key, V value) { super(key, value); }
    public V setValue(V next) { throw new UnsupportedOperationException(); }
  }
}
