package java.util;

import java.io.Serializable;

/** Unlike other lists, it answers a bad index with ArrayIndexOutOfBoundsException. */
public class Vector<E> extends AbstractList<E> implements List<E>, RandomAccess, Cloneable, Serializable {
  private ArrayList<E> items;

  public Vector() { this(0); }
  public Vector(int capacity) { items = new ArrayList<>(capacity); }

  private static int checked(int index, int end) {
    if (index < 0 || index >= end) {
      throw new ArrayIndexOutOfBoundsException(index);
    }
    return index;
  }

  public int size() { return items.size(); }
  public E get(int index) { return items.get(checked(index, items.size())); }
  public E set(int index, E item) { return items.set(checked(index, items.size()), item); }
  public void addElement(E item) { add(items.size(), item); }
  public E elementAt(int index) { return get(index); }
  public boolean addAll(Collection<? extends E> source) { return addAll(items.size(), source); }

  public boolean addAll(int index, Collection<? extends E> source) {
    modCount++;
    return items.addAll(checked(index, items.size() + 1), source);
  }

  public void add(int index, E item) {
    items.add(checked(index, items.size() + 1), item);
    modCount++;
  }

  public E remove(int index) {
    E old = items.remove(checked(index, items.size()));
    modCount++;
    return old;
  }

  protected void removeRange(int from, int to) {
    items.removeRange(from, to);
    modCount++;
  }

  public Object clone() {
    Vector<E> copy = (Vector<E>) twin();
    copy.items = new ArrayList<>(items);
    return copy;
  }
}
