package java.util;

import java.io.Serializable;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * The empty, singleton and repeating collections. Unlike the unmodifiable views, they accept most changes
 * that have no effect, such as clearing what is empty.
 */
@SuppressWarnings("serial")
final class Constants {
  private Constants() {}

  static class Copies<E> extends AbstractList<E> implements RandomAccess, Serializable {
    private final int count;
    private final E item;

    Copies(int count, E item) {
      this.count = count;
      this.item = item;
    }

    public int size() { return count; }

    public E get(int index) {
      Objects.checkIndex(index, count);
      return item;
    }
  }

  static final class OneItemList<E> extends Copies<E> {
    OneItemList(E item) { super(1, item); }

    public void sort(Comparator<? super E> order) {}
    public void replaceAll(UnaryOperator<E> change) { throw new UnsupportedOperationException(); }
    public boolean removeIf(Predicate<? super E> unwanted) { throw new UnsupportedOperationException(); }
    public Iterator<E> iterator() { return new CollectionView.Reader<>(super.iterator()); }
  }

  /** Holds one item or none. */
  static final class SmallSet<E> extends AbstractSet<E> implements Serializable {
    private final List<E> items;

    SmallSet(List<E> items) { this.items = items; }

    public int size() { return items.size(); }
    public Iterator<E> iterator() { return items.iterator(); }
    public boolean removeIf(Predicate<? super E> unwanted) { return items.removeIf(unwanted); }
  }

  /** Holds one entry or none. */
  static final class SmallMap<K, V> extends AbstractMap<K, V> implements Serializable {
    private final Set<Entry<K, V>> entries;
    private final Set<K> keys;
    private final Set<V> values;

    SmallMap(Set<Entry<K, V>> entries, Set<K> keys, Set<V> values) {
      this.entries = entries;
      this.keys = keys;
      this.values = values;
    }

    public Set<Entry<K, V>> entrySet() { return entries; }
    public Set<K> keySet() { return keys; }
    public Collection<V> values() { return values; }

    public V putIfAbsent(K key, V value) { throw new UnsupportedOperationException(); }
    public V replace(K key, V value) { throw new UnsupportedOperationException(); }
    public boolean remove(Object key, Object value) { throw new UnsupportedOperationException(); }

    public void replaceAll(BiFunction<? super K, ? super V, ? extends V> change) {
      if (!isEmpty()) {
        throw new UnsupportedOperationException();
      }
      Objects.requireNonNull(change);
    }

    public V compute(K key, BiFunction<? super K, ? super V, ? extends V> change) {
      throw new UnsupportedOperationException();
    }

    public V computeIfAbsent(K key, Function<? super K, ? extends V> create) {
      throw new UnsupportedOperationException();
    }

    public V computeIfPresent(K key, BiFunction<? super K, ? super V, ? extends V> change) {
      throw new UnsupportedOperationException();
    }

    public V merge(K key, V value, BiFunction<? super V, ? super V, ? extends V> combine) {
      throw new UnsupportedOperationException();
    }
  }
}
