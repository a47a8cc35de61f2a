package java.util.concurrent;

import java.io.Serializable;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Set;

/** A HashMap that refuses nulls and allows changes during a walk. It keeps that map's order, not the JDK's. */
public class ConcurrentHashMap<K, V> extends AbstractMap<K, V> implements ConcurrentMap<K, V>, Serializable {
  private final HashMap<K, V> map;

  public ConcurrentHashMap() { map = new HashMap<>(); }
  public ConcurrentHashMap(int capacity) { map = new HashMap<>(capacity < 0 ? capacity : capacity * 4 / 3 + 1); }

  public int size() { return map.size(); }
  public void clear() { map.clear(); }
  public V get(Object key) { return map.get(Objects.requireNonNull(key)); }
  public boolean containsKey(Object key) { return get(key) != null; }
  public boolean containsValue(Object value) { return map.containsValue(Objects.requireNonNull(value)); }
  public V put(K key, V value) { return map.put(Objects.requireNonNull(key), Objects.requireNonNull(value)); }
  public V putIfAbsent(K key, V value) { return super.putIfAbsent(key, Objects.requireNonNull(value)); }
  public V replace(K key, V value) { return super.replace(key, Objects.requireNonNull(value)); }
  public V remove(Object key) { return map.remove(Objects.requireNonNull(key)); }
  public KeySetView<K, V> keySet() { return new KeySetView<>(this); }

  public Set<Entry<K, V>> entrySet() {
    return new AbstractSet<Entry<K, V>>() {
      public int size() { return map.size(); }
      public Iterator<Entry<K, V>> iterator() { return new Walk(); }
      public boolean add(Entry<K, V> entry) { return put(entry.getKey(), entry.getValue()) == null; }
    };
  }

  /** Visits those of the keys at its start that are still there. */
  private final class Walk implements Iterator<Entry<K, V>> {
    private final Iterator<K> keys = new ArrayList<>(map.keySet()).iterator();
    private Entry<K, V> current;
    private Entry<K, V> upcoming = advance();

    private Entry<K, V> advance() {
      while (keys.hasNext()) {
        K key = keys.next();
        if (map.containsKey(key)) {
          return new Link(key, map.get(key));
        }
      }
      return null;
    }

    public boolean hasNext() { return upcoming != null; }

    public Entry<K, V> next() {
      if (upcoming == null) {
        throw new NoSuchElementException();
      }
      current = upcoming;
      upcoming = advance();
      return current;
    }

    public void remove() {
      if (current == null) {
        throw new IllegalStateException();
      }
      map.remove(current.getKey());
      current = null;
    }
  }

  /** A copy of an entry, which writes through to the map. */
  private final class Link implements Entry<K, V> {
    private final Entry<K, V> copy;

    Link(K key, V value) { copy = new SimpleEntry<>(key, value); }

    public K getKey() { return copy.getKey(); }
    public V getValue() { return copy.getValue(); }
    public boolean equals(Object other) { return copy.equals(other); }
    public int hashCode() { return copy.hashCode(); }
    public String toString() { return copy.toString(); }

    public V setValue(V value) {
      put(getKey(), value);
      return copy.setValue(value);
    }
  }

  private Iterator<K> keyIterator() { return super.keySet().iterator(); }

  public static class KeySetView<K, V> extends AbstractSet<K> implements Serializable {
    private final ConcurrentHashMap<K, V> map;

    KeySetView(ConcurrentHashMap<K, V> map) { this.map = map; }

    public int size() { return map.size(); }
    public Iterator<K> iterator() { return map.keyIterator(); }
    public boolean contains(Object key) { return map.containsKey(key); }
    public boolean addAll(Collection<? extends K> keys) { throw new UnsupportedOperationException(); }
    public boolean remove(Object key) { return map.remove(key) != null; }
  }
}
