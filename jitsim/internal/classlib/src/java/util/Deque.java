package java.util;

public interface Deque<E> extends Queue<E> {
  void addFirst(E item);
  void addLast(E item);
  E pollFirst();
  E pollLast();
  E peekFirst();
  E peekLast();
  Iterator<E> descendingIterator();
  default boolean offer(E item) { return offerLast(item); }

  default boolean offerFirst(E item) {
    addFirst(item);
    return true;
  }

  default boolean offerLast(E item) {
    addLast(item);
    return true;
  }

  default E poll() { return pollFirst(); }

  default E peek() { return peekFirst(); }

  default void push(E item) { addFirst(item); }

  default E pop() { return remove(); }

  default E getFirst() { return element(); }

  default E getLast() {
    element();
    return peekLast();
  }

  default E removeFirst() { return remove(); }

  default E removeLast() {
    element();
    return pollLast();
  }
}
