package java.util;

public class Stack<E> extends Vector<E> {
  public E push(E item) {
    add(item);
    return item;
  }

  public E pop() {
    peek();
    return remove(size() - 1);
  }

  public E peek() {
    if (isEmpty()) {
      throw new EmptyStackException();
    }
    return get(size() - 1);
  }

  public boolean empty() { return isEmpty(); }
}
