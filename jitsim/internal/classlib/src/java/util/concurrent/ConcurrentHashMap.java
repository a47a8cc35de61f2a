package java.util.concurrent;

import java.util.AbstractSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Objects;
import java.util.Set;

/** With one thread, it differs from HashMap only in refusing nulls and in allowing changes during a walk. */
public class ConcurrentHashMap<K, V> extends HashMap<K, V> implements ConcurrentMap<K, V> {
  public ConcurrentHashMap() {}

  public ConcurrentHashMap(int capacity) { super(capacity + capacity / 2 + 1); }

  public V get(Object key) { return super.get(Objects.requireNonNull(key)); }

  public boolean containsKey(Object key) { return get(key) != null; }

  public V put(K key, V value) { return super.put(Objects.requireNonNull(key), Objects.requireNonNull(value)); }

  public KeySetView<K, V> keySet() { return new KeySetView<>(super.keySet()); }

  public Set<Entry<K, V>> entrySet() {
    Set<Entry<K, V>> live = super.entrySet();
    return new AbstractSet<Entry<K, V>>() {
      public int size() { return live.size(); }
      public Iterator<Entry<K, V>> iterator() { return new Snapshot(new ArrayList<>(live)); }
    };
  }

  private final class Snapshot implements Iterator<Entry<K, V>> {
    private final Iterator<Entry<K, V>> entries;
    private K key;
    Snapshot(ArrayList<Entry<K, V>> entries) { this.entries = entries.iterator(); }
    public boolean hasNext() { return entries.hasNext(); }
    public Entry<K, V> next() {
      Entry<K, V> entry = entries.next();
      key = entry.getKey();
      return entry;
    }
    public void remove() { ConcurrentHashMap.this.remove(key); }
  }

  public static class KeySetView<K, V> extends AbstractSet<K> {
    private final Set<K> keys;
    KeySetView(Set<K> keys) { this.keys = keys; }
    public int size() { return keys.size(); }
    public Iterator<K> iterator() { return keys.iterator(); }
    public boolean contains(Object key) { return keys.contains(key); }
    public boolean remove(Object key) { return keys.remove(key); }
  }
}
