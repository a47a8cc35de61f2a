package java.util;

import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;

public interface Map<K, V> {
  interface Entry<K, V> {
    K getKey();
    V getValue();
    V setValue(V value);
    static <K extends Comparable<? super K>, V> Comparator<Entry<K, V>> comparingByKey() {
      return (a, b) -> a.getKey().compareTo(b.getKey());
    }
    static <K, V extends Comparable<? super V>> Comparator<Entry<K, V>> comparingByValue() {
      return (a, b) -> a.getValue().compareTo(b.getValue());
    }
  }

  int size();
  boolean isEmpty();
  boolean containsKey(Object key);
  boolean containsValue(Object value);
  V get(Object key);
  V put(K key, V value);
  V remove(Object key);
  void putAll(Map<? extends K, ? extends V> other);
  void clear();
  Set<K> keySet();
  Collection<V> values();
  Set<Entry<K, V>> entrySet();
  static <K, V> Entry<K, V> entry(K key, V value) {
    return new Pair.Fixed<>(Objects.requireNonNull(key), Objects.requireNonNull(value));
  }

  default V getOrDefault(Object key, V fallback) {
    V value = get(key);
    return value != null || containsKey(key) ? value : fallback;
  }

  default V putIfAbsent(K key, V value) {
    V old = get(key);
    return old != null ? old : put(key, value);
  }

  default V replace(K key, V value) { return containsKey(key) ? put(key, value) : null; }

  default boolean remove(Object key, Object value) {
    if (!Objects.equals(get(key), value) || !containsKey(key)) {
      return false;
    }
    remove(key);
    return true;
  }

  default void forEach(BiConsumer<? super K, ? super V> action) {
    Objects.requireNonNull(action);
    for (Entry<K, V> entry : entrySet()) {
      action.accept(entry.getKey(), entry.getValue());
    }
  }

  default void replaceAll(BiFunction<? super K, ? super V, ? extends V> change) {
    Objects.requireNonNull(change);
    for (Entry<K, V> entry : entrySet()) {
      entry.setValue(change.apply(entry.getKey(), entry.getValue()));
    }
  }

  default V compute(K key, BiFunction<? super K, ? super V, ? extends V> change) {
    Objects.requireNonNull(change);
    V value = change.apply(key, get(key));
    if (value != null) {
      put(key, value);
    } else if (containsKey(key)) {
      remove(key);
    }
    return value;
  }

  default V computeIfAbsent(K key, Function<? super K, ? extends V> create) {
    Objects.requireNonNull(create);
    V value = get(key);
    if (value == null && (value = create.apply(key)) != null) {
      put(key, value);
    }
    return value;
  }

  default V computeIfPresent(K key, BiFunction<? super K, ? super V, ? extends V> change) {
    Objects.requireNonNull(change);
    return get(key) == null ? null : compute(key, change);
  }

  default V merge(K key, V value, BiFunction<? super V, ? super V, ? extends V> combine) {
    Objects.requireNonNull(value);
    Objects.requireNonNull(combine);
    return compute(key, (same, old) -> old == null ? value : combine.apply(old, value));
  }

  static <K, V> Map<K, V> ofEntries(Entry<? extends K, ? extends V>... entries) {
    Map<K, V> map = new LinkedHashMap<>();
    for (Entry<? extends K, ? extends V> entry : entries) {
      if (map.put(Objects.requireNonNull(entry.getKey()), Objects.requireNonNull(entry.getValue())) != null) {
        throw new IllegalArgumentException("duplicate key: " + entry.getKey());
      }
    }
    return new MapView<>(map, Access.IMMUTABLE);
  }

  static <K, V> Map<K, V> copyOf(Map<? extends K, ? extends V> map) {
    return ofEntries(map.entrySet().toArray(new Entry[0]));
  }

  static <K, V> Map<K, V> of() { return ofEntries(); }

  static <K, V> Map<K, V> of(K k1, V v1) { return ofEntries(entry(k1, v1)); }

  static <K, V> Map<K, V> of(K k1, V v1, K k2, V v2) { return ofEntries(entry(k1, v1), entry(k2, v2)); }

  static <K, V> Map<K, V> of(K k1, V v1, K k2, V v2, K k3, V v3) {
    return ofEntries(entry(k1, v1), entry(k2, v2), entry(k3, v3));
  }

  static <K, V> Map<K, V> of(K k1, V v1, K k2, V v2, K k3, V v3, K k4, V v4) {
    return ofEntries(entry(k1, v1), entry(k2, v2), entry(k3, v3), entry(k4, v4));
  }
}
