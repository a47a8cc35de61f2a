package java.util;

import java.io.Serializable;

/** Kept in a ring buffer: both ends and every index are quick to reach. */
public class LinkedList<E> extends AbstractList<E> implements List<E>, Deque<E>, Cloneable, Serializable {
  private Object[] ring = new Object[8];
  private int head;
  private int size;
  public LinkedList() {}

  public LinkedList(Collection<? extends E> source) { addAll(source); }

  public boolean addAll(Collection<? extends E> source) { return addAll(size, source); }

  public Object clone() {
    LinkedList<E> copy = (LinkedList<E>) twin();
    copy.ring = ring.clone();
    return copy;
  }

  public Iterator<E> iterator() { return listIterator(); }
  final Iterator<E> oneWayIterator() { return super.iterator(); }

  private int slot(int index) { return head + index & ring.length - 1; }

  public int size() { return size; }

  public E get(int index) {
    if (index < 0 || index >= size) {
      throw new IndexOutOfBoundsException("Index: " + index + ", Size: " + size);
    }
    return (E) ring[slot(index)];
  }

  public E set(int index, E item) {
    E old = get(index);
    ring[slot(index)] = item;
    return old;
  }

  public void add(int index, E item) {
    checkPosition(index, size);
    if (size == ring.length) {
      Object[] larger = new Object[2 * size];
      System.arraycopy(ring, head, larger, 0, size - head);
      System.arraycopy(ring, 0, larger, size - head, head);
      ring = larger;
      head = 0;
    }
    if (index == 0) {
      head = slot(-1);
    } else {
      for (int i = size; i > index; i--) {
        ring[slot(i)] = ring[slot(i - 1)];
      }
    }
    ring[slot(index)] = item;
    size++;
    modCount++;
  }

  public E remove(int index) {
    E old = set(index, null);
    size--;
    modCount++;
    if (index == 0) {
      head = slot(1);
      return old;
    }
    for (int i = index; i < size; i++) {
      ring[slot(i)] = ring[slot(i + 1)];
    }
    ring[slot(size)] = null;
    return old;
  }

  public void addFirst(E item) { add(0, item); }

  public void addLast(E item) { add(size, item); }

  public E pollFirst() { return size == 0 ? null : remove(0); }

  public E pollLast() { return size == 0 ? null : remove(size - 1); }

  public E peekFirst() { return size == 0 ? null : get(0); }

  public E peekLast() { return size == 0 ? null : get(size - 1); }

  public Iterator<E> descendingIterator() {
    ListIterator<E> cursor = listIterator(size);
    return new Iterator<E>() {
      public boolean hasNext() { return cursor.hasPrevious(); }
      public E next() { return cursor.previous(); }
      public void remove() { cursor.remove(); }
    };
  }
}
