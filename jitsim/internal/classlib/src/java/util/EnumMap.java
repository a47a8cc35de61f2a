package java.util;

import java.io.Serializable;

public class EnumMap<K extends Enum<K>, V> extends WalkableMap<K, V> implements Cloneable, Serializable {
  final Class<K> type;
  /** By ordinal. */
  private Pair<K, V>[] entries;

  public EnumMap(Class<K> type) {
    this.type = type;
    entries = new Pair[type.getEnumConstants().length];
  }

  public EnumMap(EnumMap<K, ? extends V> source) { this((Map<K, ? extends V>) source); }

  public EnumMap(Map<K, ? extends V> source) {
    this(source instanceof EnumMap ? ((EnumMap<K, ?>) source).type : typeOf(source.keySet()));
    putAll(source);
  }

  static <K extends Enum<K>> Class<K> typeOf(Collection<K> keys) {
    if (keys.isEmpty()) {
      throw new IllegalArgumentException("There is no constant to tell the type by");
    }
    return keys.iterator().next().getDeclaringClass();
  }

  /** Asking for a key of another type, or for null, is no error. */
  Pair<K, V> find(Object key) { return type.isInstance(key) ? entries[((Enum<?>) key).ordinal()] : null; }

  Entry<K, V> after(Entry<K, V> entry) {
    for (int i = entry == null ? 0 : entry.getKey().ordinal() + 1; i < entries.length; i++) {
      if (entries[i] != null) {
        return entries[i];
      }
    }
    return null;
  }

  public V put(K key, V value) {
    int slot = type.cast(key).ordinal();
    if (entries[slot] == null) {
      entries[slot] = new Pair<>(key, null);
      size++;
    }
    return entries[slot].setValue(value);
  }

  V delete(Object key) {
    Pair<K, V> entry = find(key);
    if (entry == null) {
      return null;
    }
    entries[entry.key.ordinal()] = null;
    size--;
    return entry.value;
  }

  public void clear() {
    Arrays.fill(entries, null);
    size = 0;
  }

  public EnumMap<K, V> clone() {
    EnumMap<K, V> copy = (EnumMap<K, V>) twin();
    copy.entries = new Pair[entries.length];
    for (Entry<K, V> entry = after(null); entry != null; entry = after(entry)) {
      copy.entries[entry.getKey().ordinal()] = new Pair<>(entry.getKey(), entry.getValue());
    }
    return copy;
  }

  /** The map may change during a walk, so this one never looks ahead. */
  Iterator<Entry<K, V>> walk() {
    return new Iterator<Entry<K, V>>() {
      private Entry<K, V> current;
      private boolean removable;

      public boolean hasNext() { return after(current) != null; }

      public Entry<K, V> next() {
        if (!hasNext()) {
          throw new NoSuchElementException();
        }
        removable = true;
        return current = after(current);
      }

      public void remove() {
        if (!removable) {
          throw new IllegalStateException();
        }
        removable = false;
        delete(current.getKey());
      }
    };
  }
}
