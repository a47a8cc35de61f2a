package java.util;

import java.io.Serializable;

public class ArrayDeque<E> extends AbstractCollection<E> implements Deque<E>, Cloneable, Serializable {
  private LinkedList<E> items = new LinkedList<>();
  public ArrayDeque() {}

  public ArrayDeque(int capacity) {}

  public ArrayDeque(Collection<? extends E> source) { addAll(source); }

  public ArrayDeque<E> clone() {
    ArrayDeque<E> copy = (ArrayDeque<E>) twin();
    copy.items = new LinkedList<>(items);
    return copy;
  }

  public int size() { return items.size(); }

  public boolean add(E item) { return offerLast(item); }

  public void addFirst(E item) { items.addFirst(Objects.requireNonNull(item)); }

  public void addLast(E item) { items.addLast(Objects.requireNonNull(item)); }

  public E pollFirst() { return items.pollFirst(); }

  public E pollLast() { return items.pollLast(); }

  public E peekFirst() { return items.peekFirst(); }

  public E peekLast() { return items.peekLast(); }

  public Iterator<E> iterator() { return items.oneWayIterator(); }

  public Iterator<E> descendingIterator() { return items.descendingIterator(); }
}
