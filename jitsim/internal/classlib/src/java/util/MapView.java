package java.util;

import java.io.Serializable;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Passes on to a map the calls that an Access allows. */
@SuppressWarnings({"serial", "unchecked"})
final class MapView<K, V> implements Map<K, V>, Serializable {
  private final Map<K, V> map;
  final Access access;

  MapView(Map<? extends K, ? extends V> map, Access access) {
    this.map = (Map<K, V>) Objects.requireNonNull(map);
    this.access = access;
  }

  public int size() { return map.size(); }
  public boolean isEmpty() { return map.isEmpty(); }
  public boolean containsKey(Object key) { return map.containsKey(access.toFind(key)); }
  public boolean containsValue(Object value) { return map.containsValue(access.toFind(value)); }
  public V get(Object key) { return map.get(access.toFind(key)); }
  public V getOrDefault(Object key, V fallback) { return map.getOrDefault(access.toFind(key), fallback); }
  public void forEach(BiConsumer<? super K, ? super V> action) { map.forEach(action); }
  public boolean equals(Object other) { return other == this || map.equals(other); }
  public int hashCode() { return map.hashCode(); }
  public String toString() { return map.toString(); }

  private Map<K, V> target() { return access.toChange(map); }

  public V put(K key, V value) { return target().put(key, value); }
  public V putIfAbsent(K key, V value) { return target().putIfAbsent(key, value); }
  public void putAll(Map<? extends K, ? extends V> other) { target().putAll(other); }
  public V replace(K key, V value) { return target().replace(key, value); }
  public void replaceAll(BiFunction<? super K, ? super V, ? extends V> change) { target().replaceAll(change); }
  public V remove(Object key) { return target().remove(key); }
  public boolean remove(Object key, Object value) { return target().remove(key, value); }
  public void clear() { target().clear(); }

  public V compute(K key, BiFunction<? super K, ? super V, ? extends V> change) {
    return target().compute(key, change);
  }

  public V computeIfAbsent(K key, Function<? super K, ? extends V> create) {
    return target().computeIfAbsent(key, create);
  }

  public V computeIfPresent(K key, BiFunction<? super K, ? super V, ? extends V> change) {
    return target().computeIfPresent(key, change);
  }

  public V merge(K key, V value, BiFunction<? super V, ? super V, ? extends V> combine) {
    return target().merge(key, value, combine);
  }

  public Set<K> keySet() { return new CollectionView.OfSet<>(map.keySet(), access); }
  public Collection<V> values() { return new CollectionView<>(map.values(), access); }

  public Set<Entry<K, V>> entrySet() {
    return new CollectionView.OfSet<>(access == Access.OPEN ? map.entrySet() : new Entries(), access);
  }

  /** The map's entries, none of which can be set. */
  private final class Entries extends AbstractSet<Entry<K, V>> {
    public int size() { return map.size(); }
    public boolean contains(Object entry) { return map.entrySet().contains(entry); }

    public Iterator<Entry<K, V>> iterator() {
      return new CollectionView.Reader<Entry<K, V>>(map.entrySet().iterator()) {
        public Entry<K, V> next() { return new ReadOnlyEntry<>(source.next()); }
      };
    }
  }

  private static final class ReadOnlyEntry<K, V> implements Entry<K, V> {
    private final Entry<K, V> entry;

    ReadOnlyEntry(Entry<K, V> entry) { this.entry = entry; }

    public K getKey() { return entry.getKey(); }
    public V getValue() { return entry.getValue(); }
    public V setValue(V value) { throw new UnsupportedOperationException(); }
    public boolean equals(Object other) { return entry.equals(other); }
    public int hashCode() { return entry.hashCode(); }
    public String toString() { return entry.toString(); }
  }
}
