package java.util;

import java.io.Serializable;
import java.util.function.Consumer;
import java.util.function.Predicate;

public class ArrayList<E> extends AbstractList<E> implements List<E>, RandomAccess, Cloneable, Serializable {
  private static final Object[] NONE = {};
  private Object[] items = NONE;
  private int size;
  public ArrayList() {}

  public ArrayList(int capacity) {
    if (capacity < 0) {
      throw new IllegalArgumentException("Illegal Capacity: " + capacity);
    }
    items = new Object[capacity];
  }

  public ArrayList(Collection<? extends E> source) {
    Object[] all = source.toArray();
    items = Arrays.copyOf(all, all.length, Object[].class);
    size = all.length;
  }

  public int size() { return size; }

  public boolean isEmpty() { return size == 0; }

  public void ensureCapacity(int wanted) {
    if (wanted > items.length) {
      items = Arrays.copyOf(items, Math.max(wanted, size + size / 2 + 8));
    }
  }

  public void trimToSize() { items = toArray(); }

  public E get(int index) {
    if (index < 0 || index >= size) {
      Objects.checkIndex(index, size);
    }
    return (E) items[index];
  }

  public E set(int index, E item) {
    E old = (E) items[Objects.checkIndex(index, size)];
    items[index] = item;
    return old;
  }

  public boolean add(E item) {
    if (size == items.length) {
      ensureCapacity(size + 1);
    }
    items[size++] = item;
    modCount++;
    return true;
  }

  public void add(int index, E item) {
    open(index, 1);
    items[index] = item;
  }

  public boolean addAll(Collection<? extends E> source) { return insert(size, source.toArray()); }

  public boolean addAll(int index, Collection<? extends E> source) { return insert(index, source.toArray()); }

  private boolean insert(int index, Object[] added) {
    open(index, added.length);
    System.arraycopy(added, 0, items, index, added.length);
    return added.length > 0;
  }

  private void open(int index, int count) {
    checkPosition(index, size);
    ensureCapacity(size + count);
    System.arraycopy(items, index, items, index + count, size - index);
    size += count;
    modCount++;
  }

  public E remove(int index) {
    E old = (E) items[Objects.checkIndex(index, size)];
    removeRange(index, index + 1);
    return old;
  }

  protected void removeRange(int from, int to) {
    System.arraycopy(items, to, items, from, size - to);
    for (int i = from; i < to; i++) {
      items[--size] = null;
    }
    modCount++;
  }

  public boolean removeIf(Predicate<? super E> unwanted) { return discard(Objects.requireNonNull(unwanted)); }

  boolean discard(Predicate<? super E> unwanted) {
    Object[] kept = new Object[size];
    int count = 0;
    for (int i = 0, seen = modCount; i < size; i++) {
      if (!unwanted.test((E) items[i])) {
        kept[count++] = items[i];
      }
      checkUnchanged(seen);
    }
    if (count == size) {
      return false;
    }
    items = kept;
    size = count;
    modCount++;
    return true;
  }

  public void forEach(Consumer<? super E> action) {
    Objects.requireNonNull(action);
    for (int i = 0, seen = modCount; i < size; i++) {
      action.accept((E) items[i]);
      checkUnchanged(seen);
    }
  }

  public boolean contains(Object item) { return indexOf(item) >= 0; }

  public Object[] toArray() { return Arrays.copyOf(items, size); }

  public void sort(Comparator<? super E> order) {
    Arrays.sort((E[]) items, 0, size, order);
    modCount++;
  }

  public Object clone() {
    ArrayList<E> copy = (ArrayList<E>) twin();
    copy.items = Arrays.copyOf(items, size);
    return copy;
  }
}
